// A solid of any kind, from bytes. Whatever loads must be stored and load again, and stand any use.
#include "solid/matter.h"
#include "world/snapshot/stored_solid.h"

#include <cstdlib>

namespace scree {
namespace {

constexpr std::size_t max_memory = 1 << 23;

std::optional<Solid> load(std::span<const std::byte> bytes, std::size_t memory) {
    ByteReader in(bytes, memory);
    const auto solid = in.read<Solid>();
    return in.ok() ? std::optional(solid) : std::nullopt;
}

/// The bounds of one of its lumps. It must have one.
Box some_lump(const Solid& solid, Hasher& dice) {
    const Structure& structure = matter_of(solid)->structure;
    auto id = static_cast<LumpId>(dice.add(1).value() % structure.lump_end());
    while (!structure.alive(id))
        id = (id + 1) % structure.lump_end();
    return structure.lump(id).bounds;
}

void look_at(const Solid& solid) {
    Hulls hulls;
    for (PartId part = 0; part < std::min<std::size_t>(solid.parts().size(), 4); ++part)
        solid.append_hulls(part, hulls);
    const Box box = solid.bounds();
    solid.cast_ray({box.min, to_float(box.max - box.min)});
    solid.contains((box.min + box.max) / 2);
    solid.mass_properties();
    solid.hash();
}

void change(Solid& solid, Hasher& dice) {
    const auto pick = [&](unsigned count) { return static_cast<unsigned>(dice.add(1).value() % count); };
    const Box box = some_lump(solid, dice);
    const DVec3 side = box.max - box.min;
    // Quarters, so that cuts often run through edges and along faces.
    const DVec3 point = box.min + DVec3{side.x * pick(5), side.y * pick(5), side.z * pick(5)} / 4;
    const double most = solid.method() <= Method::csg ? 1e3 : 4.0 * matter_of(solid)->kerf();
    const auto size =
        static_cast<float>(std::min(std::max({side.x, side.y, side.z}) * (1 + pick(2)) / 4, most));
    const Vec3 way = pick(2) == 0 ? Vec3{0, 0, 1} : Vec3{0.3f, -0.5f, 0.8f};
    const std::array<Shape, 2> shapes{Cuboid{{size, size, size}}, Cylinder{size, size}};
    const Result<Damage> done = pick(2) == 0 ? solid.apply(Hit{.position = point,
                                                               .direction = way,
                                                               .pattern = static_cast<Pattern>(pick(5)),
                                                               .radius = size})
                                             : solid.apply(Edit{shapes[pick(4) / 3],
                                                                {point},
                                                                static_cast<Operation>(pick(3)),
                                                                static_cast<MaterialId>(pick(3))});
    if (!done)
        return;
    const std::vector<Solid> pieces = solid.split();
    if (!pieces.empty())
        look_at(pieces.back());
}

void use(Solid solid, Hasher dice) {
    ByteWriter out;
    out(solid);
    const std::optional<Solid> again = load(out.bytes(), 4 * max_memory);
    if (!again || again->hash() != solid.hash())
        std::abort();
    look_at(solid);
    for (int i = 0; i < 3 && !solid.empty(); ++i)
        change(solid, dice);
    solid.surface();
}

} // namespace
} // namespace scree

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    scree::Hasher dice;
    for (const std::uint8_t byte : std::span(data, size))
        dice.add(byte);
    if (const auto solid = scree::load(std::as_bytes(std::span(data, size)), scree::max_memory))
        scree::use(*solid, dice);
    return 0;
}
