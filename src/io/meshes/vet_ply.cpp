// Any PLY file is restated as a little-endian one with only vertices and faces.
#include "core/fail.h"
#include "io/maps/words.h"
#include "io/meshes/little_endian.h"
#include "io/meshes/vetted.h"

#include <utility>

namespace scree::meshes {
namespace {

struct Type {
    std::string_view name, sized_name;
    std::size_t bytes;
    enum class Kind : std::uint8_t { signed_whole, whole, real } kind;
};
constexpr std::array<Type, 8> types{{{"char", "int8", 1, Type::Kind::signed_whole},
                                     {"uchar", "uint8", 1, Type::Kind::whole},
                                     {"short", "int16", 2, Type::Kind::signed_whole},
                                     {"ushort", "uint16", 2, Type::Kind::whole},
                                     {"int", "int32", 4, Type::Kind::signed_whole},
                                     {"uint", "uint32", 4, Type::Kind::whole},
                                     {"float", "float32", 4, Type::Kind::real},
                                     {"double", "float64", 8, Type::Kind::real}}};

/// The properties of a vertex that are kept, each with its other spellings.
constexpr std::array<std::array<std::string_view, 3>, 11> kept{{{"x"},
                                                                {"y"},
                                                                {"z"},
                                                                {"nx"},
                                                                {"ny"},
                                                                {"nz"},
                                                                {"s", "u", "texture_u"},
                                                                {"t", "v", "texture_v"},
                                                                {"red", "r", "diffuse_red"},
                                                                {"green", "g", "diffuse_green"},
                                                                {"blue", "b", "diffuse_blue"}}};
constexpr std::size_t first_color = 8;

struct Property {
    std::string name{};
    const Type* type = nullptr;
    const Type* count_type = nullptr; ///< Null unless it is a list.
    std::size_t slot = 0;             ///< In `kept`, or past its end.
};

struct Element {
    std::string name{};
    std::size_t count = 0;
    std::vector<Property> properties{};
};

enum class Format : std::uint8_t { unknown, text, little_endian, big_endian };

struct Header {
    Format format = Format::unknown;
    std::vector<Element> elements{};
    std::string texture{};
};

const Type* type_named(std::string_view name) {
    const auto* found = std::find_if(types.data(), types.data() + types.size(),
                                     [&](const Type& t) { return t.name == name || t.sized_name == name; });
    return found == types.data() + types.size() ? nullptr : found;
}

bool add_property(std::string_view words, Header& header) {
    Property property;
    std::string_view type = take_word(words);
    if (type == "list") {
        property.count_type = type_named(take_word(words));
        type = property.count_type ? take_word(words) : "";
    }
    property.type = type_named(type);
    property.name = lower_case(take_word(words));
    if (property.type == nullptr || property.name.empty() || header.elements.empty())
        return false;
    const auto names_it = [&](const auto& names) { return std::ranges::count(names, property.name) > 0; };
    property.slot = property.count_type ? kept.size() : std::ranges::find_if(kept, names_it) - kept.begin();
    header.elements.back().properties.push_back(std::move(property));
    return true;
}

bool add_header_line(std::string_view words, Header& header) {
    const std::string_view keyword = take_word(words);
    if (keyword == "property")
        return add_property(words, header);
    const std::string name = lower_case(take_word(words));
    if (keyword == "element") {
        const double count = to_number(take_word(words)).value_or(-1);
        if (!(count >= 0 && count < 1e15))
            return false;
        header.elements.push_back({name, static_cast<std::size_t>(count)});
    } else if (keyword == "format") {
        constexpr std::array<std::string_view, 4> names{"", "ascii", "binary_little_endian",
                                                        "binary_big_endian"};
        header.format = static_cast<Format>((std::ranges::find(names, name) - names.begin()) % 4);
    } else if (keyword == "comment" && name == "texturefile" && header.texture.empty()) {
        header.texture = trimmed(words);
    }
    return true;
}

Result<Header> take_header(std::string_view& bytes) {
    const bool lines_end_in_return = bytes.starts_with("ply\r") && !bytes.starts_with("ply\r\n");
    if (lower_case(trimmed(take_line(bytes))) != "ply")
        return fail(ErrorCode::bad_format, R"(is not a PLY file: it does not begin with "ply")");
    Header header;
    while (!bytes.empty()) {
        // The first byte of a binary body may look like the end of a line.
        const std::string_view line = bytes.substr(0, bytes.find(lines_end_in_return ? '\r' : '\n'));
        bytes.remove_prefix(std::min(line.size() + 1, bytes.size()));
        if (trimmed(line) == "end_header" && header.format != Format::unknown)
            return header;
        if (!bytes.empty() && (trimmed(line) == "end_header" || !add_header_line(line, header)))
            return fail(ErrorCode::bad_format, "its header is malformed at {}", quoted_word(line));
    }
    return fail(ErrorCode::bad_format, "is truncated: it ends within its header");
}

class Values {
public:
    Values(std::string_view body, Format format) : body_(body), format_(format) {}

    Result<double> take(const Type& type) {
        if (format_ == Format::text) {
            const std::string_view word = take_word(body_);
            if (const auto value = to_number(word))
                return *value;
            if (!word.empty())
                return fail(ErrorCode::bad_format, "{} is not a number", quoted_word(word));
        }
        if (body_.size() < type.bytes)
            return fail(ErrorCode::bad_format, "the file is truncated");
        std::uint64_t bits = 0;
        for (std::size_t i = 0; i < type.bytes; ++i)
            bits = bits << 8 |
                   static_cast<unsigned char>(body_[format_ == Format::big_endian ? i : type.bytes - 1 - i]);
        body_.remove_prefix(type.bytes);
        if (type.kind == Type::Kind::real)
            return type.bytes == 8 ? std::bit_cast<double>(bits)
                                   : std::bit_cast<float>(static_cast<std::uint32_t>(bits));
        const std::uint64_t sign =
            type.kind == Type::Kind::whole ? 0 : std::uint64_t{1} << (8 * type.bytes - 1);
        return static_cast<double>(bits ^ sign) - static_cast<double>(sign);
    }

    /// One value, or a list's.
    Result<> take(const Property& property, std::vector<double>& out) {
        out.clear();
        const Result<double> count = property.count_type ? take(*property.count_type) : 1.0;
        SCREE_TRY(count);
        while (static_cast<double>(out.size()) < *count) {
            const auto value = take(*property.type);
            SCREE_TRY(value);
            out.push_back(*value);
        }
        return {};
    }

    bool finished() const { return format_ != Format::text || trimmed(body_).empty(); }

private:
    std::string_view body_;
    Format format_;
};

class PlyVetter {
public:
    PlyVetter(Header header, std::string_view body)
        : header_(std::move(header)), values_(body, header_.format) {}

    Result<Vetted> vet() {
        for (const Element& element : header_.elements)
            survey(element);
        SCREE_TRY(check_triangle_count(face_count_));
        if (face_count_ == 0)
            return Vetted();
        if (!has_[0] || !has_[1] || !has_[2])
            return fail(ErrorCode::bad_format, "its vertices have no x, y and z");
        restated_.add(restated_header());
        for (const Element& element : header_.elements)
            for (std::size_t i = 0; i < element.count && !element.properties.empty(); ++i)
                if (const auto read = element.name == "vertex" ? vertex(element) : other(element); !read)
                    return fail_in(fmt::format("{} {} of {}", element.name, i + 1, element.count),
                                   read.error());
        if (!values_.finished())
            return fail(ErrorCode::bad_format, "has more numbers than its header gives");
        restated_.add(faces_);
        restated_.finish(Restatement::Encoding::floats, out_);
        if (out_.corner_uvs.size() != corner_count_)
            out_.corner_uvs.clear();
        out_.texture = header_.texture;
        return std::move(out_);
    }

private:
    void survey(const Element& element) {
        if (element.name == "face")
            face_count_ += element.count;
        if (element.name != "vertex")
            return;
        vertex_count_ += element.count;
        for (const Property& property : element.properties)
            has_[property.slot] = true;
    }

    std::string restated_header() const {
        // Assimp would take a first byte of 10 or 13 for part of the header's last line.
        std::string text = fmt::format(
            "ply\nformat binary_little_endian 1.0\nelement vertex {}\nproperty uchar pad\n", vertex_count_);
        for (std::size_t slot = 0; slot < kept.size(); ++slot)
            if (has_[slot])
                text += fmt::format("property float {}\n", kept[slot][0]);
        return text + fmt::format("element face {}\nproperty list uint uint vertex_indices\nend_header\n",
                                  face_count_);
    }

    Result<> vertex(const Element& element) {
        std::array<double, kept.size()> slots{};
        for (const Property& property : element.properties) {
            SCREE_TRY(values_.take(property, list_));
            if (property.slot == kept.size())
                continue;
            const bool whole_color = property.slot >= first_color && property.type->kind != Type::Kind::real;
            const double full = property.type->bytes == 2 ? 65535 : 255;
            slots[property.slot] = whole_color ? list_[0] / full : list_[0];
        }
        const DVec3 position{slots[0], slots[1], slots[2]};
        SCREE_TRY(check_position(position));
        restated_.add("p");
        restated_.add(position);
        std::string rest;
        for (std::size_t slot = 3; slot < kept.size(); ++slot)
            if (has_[slot])
                put_floats(rest, {static_cast<float>(slots[slot])});
        restated_.add(rest);
        return {};
    }

    Result<> other(const Element& element) {
        bool has_corners = false;
        for (const Property& property : element.properties) {
            SCREE_TRY(values_.take(property, list_));
            if (element.name != "face")
                continue;
            if (property.name.starts_with("vertex_ind") && !std::exchange(has_corners, true))
                SCREE_TRY(corners());
            for (std::size_t i = 0; i + 1 < list_.size() && property.name == "texcoord"; i += 2)
                out_.corner_uvs.push_back({static_cast<float>(list_[i]), static_cast<float>(list_[i + 1])});
        }
        if (element.name == "face" && !has_corners)
            return fail(ErrorCode::bad_format, "it has no vertex_indices");
        return {};
    }

    Result<> corners() {
        if (list_.size() < 3)
            return fail(ErrorCode::bad_format, "it has fewer than 3 corners");
        put_word(faces_, list_.size());
        for (const double index : list_) {
            if (!(index >= 0 && index < static_cast<double>(vertex_count_)) || index != std::floor(index))
                return fail(ErrorCode::bad_format, "index {} is out of range: there are {} vertices", index,
                            vertex_count_);
            put_word(faces_, static_cast<std::size_t>(index));
        }
        corner_count_ += list_.size();
        return check_triangle_count(out_.triangles += list_.size() - 2);
    }

    Header header_;
    Values values_;
    std::array<bool, kept.size() + 1> has_{};
    std::size_t vertex_count_ = 0, face_count_ = 0, corner_count_ = 0;
    std::vector<double> list_;
    std::string faces_;
    Restatement restated_;
    Vetted out_;
};

} // namespace

Result<Vetted> vet_ply(std::string_view bytes) {
    auto header = take_header(bytes);
    SCREE_TRY(header);
    return PlyVetter(std::move(*header), bytes).vet();
}

} // namespace scree::meshes
