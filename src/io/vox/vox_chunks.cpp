#include "io/vox/vox_chunks.h"

#include <scree/vox_file.h>

#include "core/fail.h"

#include <charconv>

namespace scree::vox {
namespace {

constexpr std::size_t max_nodes = 1 << 20;

/// Reads from the front of some bytes. Past their end it gives zeros, and remembers.
class Reader {
public:
    explicit Reader(std::string_view bytes) : rest_(bytes) {}

    bool ran_out() const { return ran_out_; }
    std::size_t left() const { return rest_.size(); }

    std::string_view bytes(std::uint64_t count) {
        if (count > rest_.size()) {
            ran_out_ = true;
            rest_ = {};
            return {};
        }
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }
    std::uint32_t size() {
        std::uint32_t value = 0;
        int shift = 0;
        for (const char byte : bytes(4))
            value |= std::uint32_t{static_cast<std::uint8_t>(byte)} << 8 * shift++;
        return value;
    }
    std::int32_t integer() { return static_cast<std::int32_t>(size()); }

private:
    std::string_view rest_;
    bool ran_out_ = false;
};

/// The keys of a dictionary that matter here.
struct Attributes {
    bool hidden = false;
    std::string_view rotation, translation;
};

Attributes read_attributes(Reader& reader) {
    Attributes attributes;
    for (std::uint32_t pairs = reader.size(); pairs > 0 && !reader.ran_out(); --pairs) {
        const std::string_view key = reader.bytes(reader.size());
        const std::string_view value = reader.bytes(reader.size());
        if (key == "_hidden")
            attributes.hidden = value == "1";
        else if (key == "_r")
            attributes.rotation = value;
        else if (key == "_t")
            attributes.translation = value;
    }
    return attributes;
}

std::optional<std::int32_t> take_number(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    std::int32_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    text.remove_prefix(end - text.data());
    return error == std::errc() ? std::optional(value) : std::nullopt;
}

Result<Transform> transform_of(Attributes frame) {
    Transform transform;
    if (!frame.rotation.empty()) {
        const std::int32_t bits = take_number(frame.rotation).value_or(0);
        const int first = bits & 3;
        const int second = bits >> 2 & 3;
        if (first == second || first == 3 || second == 3)
            return fail(ErrorCode::bad_format, "_r is not a rotation");
        transform.column = {first, second, 3 - first - second};
        for (int row = 0; row < 3; ++row)
            transform.sign[row] = (bits >> (4 + row) & 1) != 0 ? -1 : 1;
    }
    if (frame.translation.empty())
        return transform;
    for (std::int64_t& move : transform.move) {
        const std::optional<std::int32_t> number = take_number(frame.translation);
        if (!number)
            return fail(ErrorCode::bad_format, "_t is not three whole numbers");
        move = *number;
    }
    return transform;
}

class Parser {
public:
    /// A chunk of any other kind is skipped.
    Result<> read(std::string_view id, Reader& reader) {
        if (id == "SIZE")
            size_ = Point{reader.integer(), reader.integer(), reader.integer()};
        else if (id == "XYZI")
            return read_model(reader);
        else if (id == "RGBA")
            read_palette(reader);
        else if (id == "LAYR")
            read_layer(reader);
        else if (id == "nTRN" || id == "nGRP" || id == "nSHP")
            return read_node(id, reader);
        return {};
    }

    Contents contents;

private:
    Result<> read_model(Reader& reader) {
        if (!size_)
            return fail(ErrorCode::bad_format, "no SIZE comes before it");
        if (std::ranges::min(*size_) < 0 || std::ranges::max(*size_) > max_model_side)
            return fail(ErrorCode::bad_format, "its SIZE must be from 0 to {} a side", max_model_side);
        contents.models.push_back({*size_, reader.bytes(std::uint64_t{4} * reader.size())});
        contents.voxels += contents.models.back().voxels.size() / 4;
        size_.reset();
        if (contents.voxels > max_vox_voxels)
            return fail(ErrorCode::over_limit, "there are more than {} voxels", max_vox_voxels);
        return {};
    }

    /// The file's first colour has index 1.
    void read_palette(Reader& reader) {
        for (std::size_t index = 1; index < contents.palette.size(); ++index) {
            const std::uint32_t rgba = reader.size();
            contents.palette[index] = {static_cast<std::uint8_t>(rgba), static_cast<std::uint8_t>(rgba >> 8),
                                       static_cast<std::uint8_t>(rgba >> 16)};
        }
    }

    void read_layer(Reader& reader) {
        const std::int32_t layer = reader.integer();
        if (read_attributes(reader).hidden)
            contents.hidden_layers.insert(layer);
    }

    /// Of an animated transform or shape, it keeps the first frame.
    Result<> read_node(std::string_view id, Reader& reader) {
        const std::int32_t number = reader.integer();
        Node node{.hidden = read_attributes(reader).hidden};
        if (id == "nTRN") {
            node.children = {reader.integer()};
            reader.integer(); // Reserved.
            node.layer = reader.integer();
            const Result<Transform> transform =
                transform_of(reader.size() > 0 ? read_attributes(reader) : Attributes{});
            SCREE_TRY(transform);
            node.transform = *transform;
        } else if (id == "nGRP") {
            for (Reader ids(reader.bytes(std::uint64_t{4} * reader.size())); ids.left() > 0;)
                node.children.push_back(ids.integer());
        } else if (reader.size() > 0) {
            node.model = reader.integer();
        }
        if (contents.nodes.size() == max_nodes)
            return fail(ErrorCode::over_limit, "there are more than {} nodes", max_nodes);
        if (!contents.nodes.try_emplace(number, std::move(node)).second)
            return fail(ErrorCode::bad_format, "there is already a node {}", number);
        return {};
    }

    std::optional<Point> size_;
};

std::string printable(std::string_view id) {
    std::string text(id);
    std::ranges::replace_if(text, [](char c) { return c < ' ' || c > '~'; }, '?');
    return text;
}

} // namespace

Result<Contents> parse_chunks(std::string_view bytes) {
    Reader file(bytes);
    if (const std::string_view magic = file.bytes(4); !file.ran_out() && magic != "VOX ")
        return fail(ErrorCode::bad_format, "not a MagicaVoxel file: it does not begin with \"VOX \"");
    file.integer(); // The version. Later ones only add chunks.
    if (const std::string_view id = file.bytes(4); !file.ran_out() && id != "MAIN")
        return fail(ErrorCode::bad_format, "its first chunk is {}, not MAIN", printable(id));
    const std::uint32_t own_size = file.size();
    const std::uint32_t children_size = file.size();
    file.bytes(own_size);
    Reader chunks(file.bytes(children_size));
    if (file.ran_out())
        return fail(ErrorCode::bad_format, "truncated: it ends at byte {}, before its MAIN chunk does",
                    bytes.size());

    Parser parser;
    while (chunks.left() > 0) {
        const std::size_t offset = bytes.size() - file.left() - chunks.left();
        const std::string_view id = chunks.bytes(4);
        const std::uint32_t size = chunks.size();
        const std::uint32_t nested_size = chunks.size();
        Reader content(chunks.bytes(size));
        chunks.bytes(nested_size);
        const Result<> done = parser.read(id, content);
        if (chunks.ran_out() || content.ran_out())
            return fail(ErrorCode::bad_format, "chunk {} at byte {} is truncated", printable(id), offset);
        if (!done)
            return fail_in(fmt::format("chunk {} at byte {}", id, offset), done.error());
    }
    if (parser.contents.models.empty())
        return fail(ErrorCode::bad_format, "it has no models");
    return std::move(parser.contents);
}

} // namespace scree::vox
