// C++ values into C structs: results, and the defaults of definitions. mirrors.h pairs their fields.
#pragma once

#include "c/codes.h"
#include "c/handles.h"

#include <algorithm>
#include <cstring>

namespace scree::c {

template <class C>
concept Definition = requires(C c) { c.struct_size; };

template <class C>
concept IsHandle = requires { C::tag; };

/// Keeps objects of any type where they are, for as long as it lives.
class Keeper {
public:
    template <class T>
    T& make() {
        auto object = std::make_shared<T>();
        kept_.push_back(object);
        return *object;
    }

private:
    std::vector<std::shared_ptr<void>> kept_;
};

/// What it writes may point into the C++ value, and into the writer.
class Writer {
public:
    template <class C, class X>
    void write(C& c, const X& x) {
        if constexpr (std::is_enum_v<X>) {
            const auto& values = by_code(x);
            c = static_cast<C>(std::ranges::find(values, x) - values.begin());
        } else if constexpr (std::is_arithmetic_v<X>) {
            c = x;
        } else {
            if constexpr (Definition<C>)
                c.struct_size = sizeof(C);
            mirror(*this, c, x);
        }
    }
    template <class C, class X>
    void write(const C*& c, const X& x) {
        if constexpr (!IsHandle<C> && !std::is_same_v<C, ScreeExecutor>) {
            C& copy = keeper_.make<C>();
            write(copy, x);
            c = &copy;
        }
    }
    template <class C, class X>
    void write(const C*& c, const std::optional<X>& x) {
        if (x)
            write(c, *x);
    }
    static void write(const char*& c, const std::string& x) { c = x.c_str(); }
    static void write(ScreeStatus& c, ErrorCode x) { c = status_of(x); }
    static void write(ScreeBytes& c, std::span<const std::byte> x) { c = view_of(x); }
    /// Only a definition's default is ever written, so it has no points and no mesh.
    static void write(ScreeShape& c, const Shape& x);
    /// It points into the mesh.
    static void write(ScreeMesh& c, const Mesh& x);

    // What a mirror calls.

    void operator()(const char* /*name*/, auto& c, const auto& x) { write(c, x); }

    template <class C>
    void list(const char* /*name*/, const C*& data, std::size_t& count, const auto& values) {
        if (values.empty())
            return;
        auto& copies = keeper_.make<std::vector<C>>();
        for (const auto& value : values)
            write(copies.emplace_back(), value);
        data = copies.data();
        count = copies.size();
    }
    void flagged(const char* /*name*/, ScreeBool& has, auto& c, const auto& x) {
        write(has, x.has_value());
        if (x)
            write(c, *x);
    }
    template <class T>
    void unless(const char* /*name*/, T& c, const std::optional<T>& x, T unset) {
        c = x.value_or(unset);
    }

private:
    Keeper keeper_;
};

/// For a result that needs no arrays of its own.
template <class C>
void write(C& c, const auto& x) {
    c = {};
    Writer().write(c, x);
}

/// False, with nothing written, if a query has no answer.
template <class C, class X>
bool write_if_any(C& c, const std::optional<X>& x) {
    if (x)
        write(c, *x);
    return x.has_value();
}

template <class C>
void write_list(const auto& values, std::vector<C>& storage, const C*& data, std::size_t& count) {
    storage.clear();
    for (const auto& value : values)
        write(storage.emplace_back(), value);
    data = storage.data();
    count = storage.size();
}

/// A definition with the values of `X{}`, so that the two languages cannot disagree.
template <class C, class X>
const C& defaults() {
    static const struct Kept {
        Kept() { writer.write(c, x); }

        X x{};
        Writer writer;
        C c{};
    } kept;
    return kept.c;
}

/// What is wrong with the size of a caller's definition, where ours has `known` bytes, or nothing.
std::string fault_of_size(std::size_t size, std::size_t known);

/// Writes no more than the caller's version of the struct has room for.
template <class C>
void write_sized(C* to, std::size_t size, const C& from) {
    if (const std::string fault = fault_of_size(size, sizeof(C)); !fault.empty())
        refuse("the size", fault);
    std::memcpy(to, &from, size);
    std::memcpy(to, &size, sizeof size);
}

/// The body of each `_init` function.
template <class X, class C>
ScreeStatus init(const char* function, C* definition, std::size_t size) {
    return guard(function, [&] { write_sized(&required(definition, "the struct"), size, defaults<C, X>()); });
}

} // namespace scree::c
