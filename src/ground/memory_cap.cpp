#include "ground/memory_cap.h"

#include "ground/region_edits.h"

namespace scree {
namespace {

constexpr int tiles_fading = 4;
constexpr double fade_per_step = 0.004; // m

} // namespace

void keep_within(HeightField& field, std::size_t cap) {
    TileLevel& ruts = field.levels[0];

    // Unpacked tiles are the cheapest thing to give up.
    while (field.hot_tiles.bytes() > cap / 2 && field.hot_tiles.cool_oldest())
        field.hot_tiles.release_spares();

    // Starting short of the cap leaves time for a rut to fill in gradually.
    if (field.bytes() > cap - cap / 8) {
        Tile* next = ruts.oldest_cold();
        for (int i = 0; i < tiles_fading && next; ++i)
            fade_tile(field, *std::exchange(next, next->newer), to_height(fade_per_step));
    }
    while (field.bytes() > cap && ruts.oldest_cold())
        fade_tile(field, *ruts.oldest_cold(), std::numeric_limits<Height>::max());
    ++ruts.clock;
}

} // namespace scree
