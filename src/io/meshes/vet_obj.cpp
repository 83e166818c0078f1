#include "core/fail.h"
#include "io/files.h"
#include "io/maps/words.h"
#include "io/meshes/sidecar_files.h"
#include "io/meshes/vetted.h"

#include <charconv>
#include <utility>

namespace scree::meshes {
namespace {

/// The three lists that a face's corners point into.
struct List {
    std::string_view noun;
    std::int64_t count = 0;
    std::int64_t highest = 0; ///< That a face has used. It may come before what it uses.
    std::size_t highest_line = 0;
};

std::optional<float> take_finite(std::string_view& words) {
    const auto value = to_number(take_word(words));
    return value && std::abs(*value) < max_coordinate ? std::optional(static_cast<float>(*value))
                                                      : std::nullopt;
}

/// A line with capitals in its keyword, typeset spaces or a spreadsheet's separators, as OBJ spells it. Left
/// as it was, it would be passed over as a statement of some other kind.
std::string respelled(std::string_view line) {
    std::string text(trimmed(plain_text(std::string(line))));
    const std::size_t end = std::min(text.find_first_of(" \t;,"), text.size());
    if (end < text.size() && (text[end] == ';' || text[end] == ','))
        std::ranges::replace(text, char{text[end]}, ' ');
    return lower_case(text.substr(0, end)) + text.substr(end);
}

class ObjVetter {
public:
    explicit ObjVetter(std::filesystem::path folder) : folder_(std::move(folder)) {}

    Result<Vetted> vet(std::string_view text) {
        const bool ends_in_a_line = !text.ends_with('\n') && !text.ends_with('\r');
        std::string joined;
        while (!text.empty()) {
            std::string_view line = take_line(text);
            ++line_;
            if (line.ends_with('\\') && !line.starts_with('#')) {
                (joined += line).back() = ' ';
                continue;
            }
            if (const auto read = statement(joined.empty() ? line : std::string_view(joined += line)); !read)
                return fail_in(fmt::format("line {}", line_), read.error());
            joined.clear();
        }
        for (const List& list : lists_)
            if (list.highest > list.count)
                return fail(ErrorCode::bad_format, "line {}: index {} is out of range: there are {} {}",
                            list.highest_line, list.highest, list.count, list.noun);
        // Nothing marks the end of the file, but one that was cut among its faces leaves vertices over.
        const auto unused = lists_[0].count - std::ranges::count(used_, true);
        if (ends_in_a_line && out_.triangles > 0 && unused > 8)
            return fail(ErrorCode::bad_format,
                        "is truncated: it stops within line {}, and {} vertices are in no face (if it is "
                        "whole, end it with a line break)",
                        line_, unused);
        restated_.finish(Restatement::Encoding::text, out_);
        return std::move(out_);
    }

private:
    Result<> statement(std::string_view words) {
        const std::string_view line = words;
        std::string_view keyword = take_word(words);
        std::string usual;
        if (std::ranges::any_of(keyword, [](char c) { return c < 'a' || c > 'z'; })) {
            words = usual = respelled(line);
            keyword = take_word(words);
        }
        if (keyword == "v")
            return vertex(words);
        if (keyword == "f")
            return face(words.substr(0, words.find('#')));
        if (keyword == "vt")
            return attribute(keyword, words, lists_[1], 2);
        if (keyword == "vn")
            return attribute(keyword, words, lists_[2], 3);
        const std::string_view name = trimmed(words);
        if (keyword == "mtllib")
            library(name);
        else if ((keyword == "o" || keyword == "g" || keyword == "usemtl") && !name.empty())
            restated_.add(fmt::format("{} {}\n", keyword, name));
        else if (keyword == "surf" && !std::exchange(has_curved_surface_, true))
            out_.warnings.emplace_back("curved surfaces are left out: export them as polygons");
        return {};
    }

    Result<> vertex(std::string_view words) {
        const auto position = take_position(words);
        SCREE_TRY(position);
        SCREE_TRY(check_vertex_count(restated_.position_count() + 1));
        const std::array color{take_finite(words), take_finite(words), take_finite(words)};
        const bool colored = color[0] && color[1] && color[2];
        if (lists_[0].count++ == 0)
            has_colors_ = colored;
        restated_.add("v ");
        restated_.add(*position);
        if (has_colors_) {
            const Vec3 given = colored ? Vec3{*color[0], *color[1], *color[2]} : Vec3{1, 1, 1};
            const Vec3 rgb = std::max({given.x, given.y, given.z}) > 1.5f ? given / 255 : given;
            restated_.add(fmt::format(" {} {} {}", rgb.x, rgb.y, rgb.z));
        }
        restated_.add("\n");
        return {};
    }

    /// Exporters write NaN for the normals and UVs of degenerate faces, so that counts as none.
    Result<> attribute(std::string_view keyword, std::string_view words, List& list, int numbers) {
        SCREE_TRY(check_vertex_count(++list.count));
        restated_.add(keyword);
        for (int i = 0; i < numbers; ++i)
            restated_.add(fmt::format(" {}", take_finite(words).value_or(0.0f)));
        restated_.add("\n");
        return {};
    }

    Result<> face(std::string_view words) {
        restated_.add("f");
        std::size_t corners = 0;
        int first_form = 0;
        for (auto word = take_word(words); !word.empty(); word = take_word(words)) {
            const auto form = corner(word);
            SCREE_TRY(form);
            if (corners++ == 0)
                first_form = *form;
            if (*form != first_form)
                return fail(ErrorCode::bad_format, "a face's corners differ in form: is the file truncated?");
        }
        restated_.add("\n");
        if (corners < 3)
            return fail(ErrorCode::bad_format, "a face has fewer than 3 corners: is the file truncated?");
        return check_triangle_count(out_.triangles += corners - 2);
    }

    /// Returns a bit for each list that it uses.
    Result<int> corner(std::string_view word) {
        std::string_view rest = word;
        int form = 0;
        for (int i = 0; i < 3 && !rest.empty(); ++i) {
            const std::string_view digits = rest.substr(0, rest.find('/'));
            rest.remove_prefix(std::min(digits.size() + 1, rest.size()));
            restated_.add(i == 0 ? " " : "/");
            if (digits.empty() && i > 0)
                continue;
            std::int64_t index = 0;
            const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), index);
            if (error != std::errc() || end != digits.data() + digits.size())
                return fail(ErrorCode::bad_format, "{} is not a corner of a face", quoted_word(word));
            SCREE_TRY(use(lists_[i], index));
            form |= 1 << i;
        }
        return form;
    }

    Result<> use(List& list, std::int64_t given) {
        const std::int64_t index = given < 0 ? list.count + 1 + given : given;
        if (index < 1)
            return fail(ErrorCode::bad_format, "index {} is out of range: there are {} {}, counted from 1",
                        given, list.count, list.noun);
        if (index > list.highest) {
            list.highest = index;
            list.highest_line = line_;
        }
        if (&list == lists_.data() && index <= list.count) {
            used_.resize(list.count);
            used_[index - 1] = true;
        }
        restated_.add(fmt::format_int(index).c_str());
        return {};
    }

    /// The line names one file with spaces in its name, or several files.
    void library(std::string_view names) {
        for (bool whole = true; !names.empty(); whole = false) {
            const std::string_view name = whole ? names : take_word(names);
            const bool found = readable_size(find_sidecar(folder_, name)).has_value();
            if (found)
                restated_.add(fmt::format("mtllib {}\n", name));
            else if (!whole && lower_case(name).ends_with(".mtl"))
                out_.warnings.push_back(fmt::format("its materials are left out: {}: no such file", name));
            if (found && whole)
                return;
        }
    }

    std::filesystem::path folder_;
    std::array<List, 3> lists_{{{"vertices"}, {"texture coordinates"}, {"normals"}}};
    std::vector<bool> used_;
    std::size_t line_ = 0;
    bool has_colors_ = false, has_curved_surface_ = false;
    Restatement restated_;
    Vetted out_;
};

} // namespace

Result<Vetted> vet_obj(std::string_view text, const std::filesystem::path& folder) {
    return ObjVetter(folder).vet(text);
}

} // namespace scree::meshes
