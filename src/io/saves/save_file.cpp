// The container. Its numbers have fixed sizes and are little-endian, so that other tools can read it easily.
#include <scree/save_file.h>

#include "core/archive.h"
#include "core/compression.h"
#include "core/fail.h"
#include "io/files.h"
#include "io/maps/words.h"
#include "io/saves/save_names.h"

#include <algorithm>
#include <fstream>

namespace scree {
namespace {

namespace fs = std::filesystem;
using Bytes = std::span<const std::byte>;

/// As PNG's does, it fails if the file has been through anything that changes text.
constexpr std::string_view signature = "\x89SCREE\r\n";
constexpr std::size_t header_size = 28;
constexpr std::size_t max_name_size = 64;

enum Packing : std::uint8_t { plain, zstd };

template <class T>
void put_fixed(ByteWriter& out, T value) {
    out.raw(std::array{value});
}

template <class T>
T get_fixed(ByteReader& in) {
    std::array<T, 1> value{};
    in.raw(value);
    return value[0];
}

bool is_chunk_name(std::string_view name) {
    const auto allowed = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '.' ||
               c == '_' || c == '-' || c == '/';
    };
    return !name.empty() && name.size() <= max_name_size && std::ranges::all_of(name, allowed);
}

Bytes as_bytes(std::string_view text) {
    return std::as_bytes(std::span(text));
}

/// Gives the number of chunks. `start` is as much of the header as the file has.
Result<std::uint32_t> read_header(Bytes start, std::uint64_t file_size) {
    if (start.empty())
        return fail(ErrorCode::bad_format, "it is empty");
    const std::size_t compared = std::min(start.size(), signature.size());
    if (!std::ranges::equal(start.first(compared), as_bytes(signature).first(compared)))
        return fail(ErrorCode::bad_format, "it is not a Scree save, or its start is damaged");
    if (start.size() < header_size)
        return fail(ErrorCode::bad_format, "it is cut short (truncated): it has only {} bytes", start.size());

    ByteReader in(start.subspan(signature.size()));
    const auto version = get_fixed<std::uint32_t>(in);
    const auto count = get_fixed<std::uint32_t>(in);
    const auto size = get_fixed<std::uint64_t>(in);
    // Before the checksum, which a later version may keep elsewhere.
    if (version > SaveFile::format_version)
        return fail(ErrorCode::bad_format,
                    "its format version is {}, which needs a newer Scree: this one reads version {}", version,
                    SaveFile::format_version);
    if (get_fixed<std::uint32_t>(in) != crc32_of(start.first(header_size - 4)) || version == 0)
        return fail(ErrorCode::bad_format, "it is damaged (corrupt): its header fails its checksum");
    if (file_size < size)
        return fail(ErrorCode::bad_format, "it is cut short (truncated): it has {} of its {} bytes",
                    file_size, size);
    if (file_size > size)
        return fail(ErrorCode::bad_format, "it is damaged: it has {} bytes after its end", file_size - size);
    if (count > SaveFile::max_chunks)
        return fail(ErrorCode::over_limit, "it has {} chunks, and the limit is {}", count,
                    SaveFile::max_chunks);
    return count;
}

void write_chunk(ByteWriter& out, const SaveChunk& chunk) {
    const std::vector<std::byte> packed = chunk.compress ? compressed(chunk.bytes) : std::vector<std::byte>();
    const Bytes payload = chunk.compress ? packed : chunk.bytes;
    const std::size_t start = out.bytes().size();
    put_fixed(out, static_cast<std::uint8_t>(chunk.name.size()));
    out.raw(chunk.name);
    put_fixed(out, chunk.version);
    put_fixed<std::uint8_t>(out, chunk.compress ? zstd : plain);
    put_fixed<std::uint64_t>(out, payload.size());
    out.append(payload);
    put_fixed(out, crc32_of(out.bytes().subspan(start)));
}

/// Takes one chunk off the front of `rest`. Nothing in it is believed until its checksum has been.
Result<SaveChunk> take_chunk(Bytes& rest, std::size_t max_bytes) {
    ByteReader in(rest);
    SaveChunk chunk{.name = std::string(get_fixed<std::uint8_t>(in), '\0')};
    in.raw(chunk.name);
    chunk.version = get_fixed<std::uint32_t>(in);
    const auto packing = get_fixed<std::uint8_t>(in);
    const Bytes payload = in.take(std::min<std::uint64_t>(get_fixed<std::uint64_t>(in), rest.size()));
    const Bytes checked = rest.first(rest.size() - in.left());
    const auto checksum = get_fixed<std::uint32_t>(in);
    if (!in.ok() || !is_chunk_name(chunk.name))
        return fail(ErrorCode::bad_format, "it is damaged (corrupt): a chunk has an impossible name or size");
    if (checksum != crc32_of(checked))
        return fail(ErrorCode::bad_format, "it is damaged (corrupt): the chunk \"{}\" fails its checksum",
                    chunk.name);
    rest = rest.last(in.left());

    chunk.compress = packing == zstd;
    Result<std::vector<std::byte>> bytes;
    if (packing == zstd)
        bytes = decompressed(payload, max_bytes);
    else if (packing != plain)
        bytes = fail(ErrorCode::bad_format, "it is packed in a way that needs a newer Scree");
    else if (payload.size() > max_bytes)
        bytes =
            fail(ErrorCode::over_limit, "it has {} bytes, and the limit is {}", payload.size(), max_bytes);
    else
        bytes->assign(payload.begin(), payload.end());
    if (!bytes)
        return fail_in_chunk(chunk.name, bytes.error());
    chunk.bytes = std::move(*bytes);
    return chunk;
}

std::string first_bytes(const fs::path& file) {
    std::string bytes(header_size, '\0');
    std::ifstream stream(file, std::ios::binary);
    stream.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    bytes.resize(stream.gcount());
    return bytes;
}

auto place_of(auto& chunks, std::string_view name) {
    return std::ranges::lower_bound(chunks, name, {},
                                    [](const SaveChunk& chunk) { return std::string_view(chunk.name); });
}

} // namespace

bool is_save_file(const fs::path& file) {
    return lower_case(display(file.extension())) == ".scree" ||
           (plain_file_size(file).value_or(0) >= signature.size() &&
            first_bytes(file).starts_with(signature));
}

Result<SaveFile> SaveFile::from_bytes(Bytes bytes, std::size_t max_memory) {
    const auto count = read_header(bytes.first(std::min(bytes.size(), header_size)), bytes.size());
    SCREE_TRY(count);
    SaveFile save;
    Bytes rest = bytes.subspan(header_size);
    for (std::uint32_t i = 0; i < *count; ++i) {
        auto chunk = take_chunk(rest, max_memory);
        SCREE_TRY(chunk);
        if (i > 0 && chunk->name <= save.chunks_.back().name)
            return fail(ErrorCode::bad_format, "it is damaged: the chunk \"{}\" is out of order",
                        chunk->name);
        max_memory -= chunk->bytes.size();
        save.chunks_.push_back(std::move(*chunk));
    }
    if (!rest.empty())
        return fail(ErrorCode::bad_format, "it is damaged: there is more after its last chunk");
    return save;
}

Result<SaveFile> SaveFile::read(const fs::path& file, std::size_t max_memory) {
    const auto size = readable_size(file);
    SCREE_TRY(size);
    // So that a large file of another kind is not read at all.
    if (const auto header = read_header(as_bytes(*size == 0 ? "" : first_bytes(file)), *size); !header)
        return fail_in(display(file), header.error());
    const auto bytes = read_bytes(file, max_memory);
    SCREE_TRY(bytes);
    auto save = from_bytes(as_bytes(*bytes), max_memory);
    if (!save)
        return fail_in(display(file), save.error());
    return save;
}

std::vector<std::byte> SaveFile::to_bytes() const {
    ByteWriter out;
    out.raw(std::array<std::uint8_t, header_size>{});
    for (const SaveChunk& chunk : chunks_)
        write_chunk(out, chunk);
    std::vector<std::byte> bytes = out.take();

    ByteWriter header;
    header.raw(signature);
    put_fixed(header, format_version);
    put_fixed(header, static_cast<std::uint32_t>(chunks_.size()));
    put_fixed<std::uint64_t>(header, bytes.size());
    put_fixed(header, crc32_of(header.bytes()));
    std::ranges::copy(header.bytes(), bytes.begin());
    return bytes;
}

Result<> SaveFile::write(const fs::path& file) const {
    const std::vector<std::byte> bytes = to_bytes();
    return write_whole(file, std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
}

Result<> SaveFile::put(SaveChunk chunk) {
    if (!is_chunk_name(chunk.name))
        return fail(ErrorCode::invalid_value,
                    "a chunk's name must be 1 to {} letters, digits and \"._-/\", not {:?}", max_name_size,
                    chunk.name.substr(0, 80));
    const auto place = place_of(chunks_, chunk.name);
    if (place != chunks_.end() && place->name == chunk.name)
        *place = std::move(chunk);
    else if (chunks_.size() < max_chunks)
        chunks_.insert(place, std::move(chunk));
    else
        return fail(ErrorCode::over_limit, "a save may have at most {} chunks", max_chunks);
    return {};
}

void SaveFile::remove(std::string_view name) {
    if (find(name))
        chunks_.erase(place_of(chunks_, name));
}

const SaveChunk* SaveFile::find(std::string_view name) const {
    const auto place = place_of(chunks_, name);
    return place != chunks_.end() && place->name == name ? &*place : nullptr;
}

Result<const SaveChunk*> SaveFile::require(std::string_view name, std::uint32_t newest_version) const {
    const SaveChunk* chunk = find(name);
    if (!chunk)
        return fail(ErrorCode::not_found, "it has no chunk \"{}\"", name);
    if (chunk->version > newest_version)
        return fail(ErrorCode::bad_format,
                    "the chunk \"{}\" has version {}, which needs a newer release: this one reads version {}",
                    name, chunk->version, newest_version);
    return chunk;
}

} // namespace scree
