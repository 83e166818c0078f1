// An input that starts as a recording is one whose inputs are not packed, and whose scenes and keyframes are
// left empty for good ones to be put in: those are saves, which have a fuzzer of their own. Any other input
// is the inputs of one record. Whatever opens must play, and seek, to the hashes of its keyframes.
#include "recording/forge.h"
#include "scene/scene_lines.h"

#include <cstdlib>

namespace scree::test {
namespace {

using recording::Kind;

/// A scene, inputs, a keyframe and the end.
const std::vector<LooseRecord>& good_records() {
    static const std::vector<LooseRecord> records = [] {
        const TempFolder folder;
        Scene scene = ok(Scene::create(small_yard()));
        ok(scene.start_recording(folder / "run.rec"));
        ok(scene.shoot({{12, 5, 12}}, 0.5));
        ok(scene.step(0.02));
        ok(scene.finish_recording());
        return records_in(bytes_of(contents(folder / "run.rec")));
    }();
    return records;
}

std::string sealed(std::span<const std::byte> input) {
    const std::vector<LooseRecord>& good = good_records();
    if (!text_of(input).starts_with(recording::magic))
        return file_of({good[0], inputs_record(input), good[2], good[3]});
    std::vector<LooseRecord> records = records_in(input);
    for (auto& [head, body] : records) {
        if (head.kind == Kind::inputs) {
            body = compressed(body);
        } else if (body.empty() && (head.kind == Kind::scene || head.kind == Kind::keyframe)) {
            const LooseRecord& filling = good[head.kind == Kind::scene ? 0 : 2];
            body = filling.body;
            head.hash = filling.head.hash;
        }
    }
    return file_of(records);
}

/// In steps, roughly. A valid input may take minutes, which is no fault.
double cost_of(const SceneInput& input) {
    const auto of_blast = [](double radius) {
        return radius > ShotDef::max_radius ? 0 : 5 + std::pow(std::max(radius, 0.0), 4);
    };
    if (const auto* shoot = std::get_if<input::Shoot>(&input.what))
        return of_blast(shoot->radius);
    if (const auto* fire = std::get_if<input::Fire>(&input.what)) {
        const Weapon& weapon = fire->weapon;
        return of_blast(weapon.radius) + std::clamp<double>(weapon.depth, 0, 1e3) +
               (weapon.radius == 0 ? std::clamp(weapon.energy / 1e4, 0.0, 1e3) : 0);
    }
    return std::holds_alternative<input::SwitchMethod>(input.what) ? 20 : 0.1 + 60 * input.seconds();
}

/// It is not if it has a record that cannot be read, either.
bool is_quick(Recording& recording) {
    constexpr double most = 200;
    double cost = 0;
    for (std::int64_t position = 0; position < recording.length() && cost < most; ++position) {
        const Recording::Record& next = recording.keyframes()[recording.keyframe_before(position) + 1];
        if (next.is_scene() && next.position == position + 1) {
            cost += 20;
            continue;
        }
        const auto inputs = recording.inputs_after(position);
        if (!inputs)
            return false;
        for (const SceneInput& input : *inputs)
            cost += cost_of(input);
    }
    return cost < most;
}

void require(bool holds) {
    if (!holds)
        std::abort();
}

void use(Replay& replay) {
    std::vector<DebugLine> lines;
    for (const Recording::Record& keyframe : replay.recording().keyframes()) {
        while (replay.position() < keyframe.position) {
            if (replay.position() + 1 == keyframe.position)
                add_debug_lines(replay.scene(), {.center = {32, 0, 34}, .radius = 8, .max_lines = 2000},
                                lines);
            if (!replay.advance())
                return;
        }
        require(replay.scene().world().hash() == keyframe.head.hash);
    }
    const std::int64_t middle = replay.position() / 2;
    require(!replay.seek(middle) || replay.position() == middle);
}

void open(const std::string& bytes) {
    auto recording = recording_of(bytes);
    if (!recording)
        return;
    const auto middle = recording->position_at(recording->seconds() / 2);
    require(!middle || (*middle >= 0 && *middle <= recording->length()));
    if (!is_quick(*recording))
        return;
    if (auto replay = Replay::create(std::move(*recording)))
        use(*replay);
}

} // namespace
} // namespace scree::test

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto bytes = std::as_bytes(std::span(data, size));
    scree::test::open(scree::test::text_of(bytes));
    scree::test::open(scree::test::sealed(bytes));
    return 0;
}
