#pragma once

#include <scree/events.h>
#include <scree/scree.h>

#include <tuple>
#include <vector>

namespace scree::c {

/// One step's events as C sees them. It reuses its memory.
class EventArrays {
public:
    const ScreeEvents* assign(const Events& events);

private:
    ScreeEvents view_{};
    std::tuple<std::vector<ScreeGroundChange>, std::vector<ScreeTileId>, std::vector<ScreePatchTile>,
               std::vector<ScreeCaveId>, std::vector<ScreeMovedVolume>, std::vector<ScreePiece>,
               std::vector<ScreePartChange>, std::vector<ScreeImpact>, std::vector<ScreeCrumb>,
               std::vector<ScreeError>>
        lists_;
    std::vector<ScreeSolidId> added_, removed_;
    std::vector<Error> refusals_; ///< Keeps the messages.
};

} // namespace scree::c
