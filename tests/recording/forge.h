// Takes recordings apart and puts them together with good checksums, to get bad contents past those.
#pragma once

#include "core/compression.h"
#include "io/descriptions/scene_file.h"
#include "scene/recording/replay.h"
#include "support/files.h"
#include "support/ok.h"

#include <sstream>

namespace scree::test {

struct LooseRecord {
    recording::Head head{};
    std::vector<std::byte> body{};
};

inline std::span<const std::byte> bytes_of(const std::string& text) {
    return std::as_bytes(std::span(text));
}

inline std::string text_of(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// As far as the bytes go, whatever their checksums.
inline std::vector<LooseRecord> records_in(std::span<const std::byte> file) {
    std::vector<LooseRecord> records;
    ByteReader in(file.subspan(std::min(file.size(), recording::header_size)));
    while (in.left() >= recording::Head::size) {
        auto& [head, body] = records.emplace_back();
        std::uint32_t kind = 0;
        std::array<std::uint32_t, 2> checksums{};
        [&](auto&... numbers) { (in.raw(std::span(&numbers, 1)), ...); }(kind, head.moments, head.seconds,
                                                                         head.hash, head.body_size);
        in.raw(checksums);
        head.kind = static_cast<recording::Kind>(kind & 0xff);
        const auto taken = in.take(std::min<std::uint64_t>(head.body_size, in.left()));
        body.assign(taken.begin(), taken.end());
    }
    return records;
}

inline std::string file_of(const std::vector<LooseRecord>& records) {
    ByteWriter out;
    out.append(recording::header());
    recording::HeadChain chain;
    for (auto [head, body] : records) {
        head.body_size = body.size();
        head.body_crc = crc32_of(body);
        out.append(chain.write(head));
        out.append(body);
    }
    return text_of(out.bytes());
}

/// Its head counts the moments that can be read from the bytes.
inline LooseRecord inputs_record(std::span<const std::byte> inputs) {
    LooseRecord record{{recording::Kind::inputs}, compressed(inputs)};
    ByteReader in(inputs, 1 << 24);
    while (in.left() > 0 && in.ok()) {
        const auto input = in.read<SceneInput>();
        record.head.moments += in.ok() && input.ends_moment() ? 1 : 0;
        record.head.seconds += in.ok() ? input.seconds() : 0;
    }
    return record;
}

inline Result<Recording> recording_of(const std::string& bytes) {
    return Recording::open(std::make_unique<std::istringstream>(bytes), "forged.rec", std::size_t{64} << 20);
}

inline Result<Replay> replay_of(const std::string& bytes) {
    return recording_of(bytes).and_then(
        [](Recording recording) { return Replay::create(std::move(recording)); });
}

/// A truck, a walker and a wall, on a small field.
inline SceneDef small_yard() {
    const TempFolder folder;
    return ok(read_scene(folder.write("yard.json", R"({
        "terrain": {"kind": "flat", "size": 60},
        "vehicles": [{"base": "truck", "position": [30, 40], "heading": 0}],
        "walkers": [{"position": [22, 36]}],
        "solids": [{"position": [36, 28], "material": "brick", "dice": 1, "cell": 0.25,
                    "blocks": [{"min": [-1.5, 0, -0.25], "max": [1.5, 2, 0.25]}]}]})")));
}

} // namespace scree::test
