// What a scene knows of its solids that its world does not.
#pragma once

#include "scene/scene_solids.h"

namespace scree {

/// For a list whose items cannot be made from bytes alone, and are read into those of the living scene.
template <class List>
void transfer_each(auto& io, List& list, std::string_view what) {
    std::size_t count = list.size();
    io(count);
    if (io.require(count == list.size(), what))
        for (auto& item : list)
            io(item);
}

struct SceneSolids::Memory {
    /// One from the scene's file.
    struct Own {
        Method method{};
        double next_refresh = 0;
        std::optional<Liquid> liquid{};

        friend void transfer(auto& io, Is<Own> auto& entry) {
            io(entry.method, entry.next_refresh);
            if (entry.liquid)
                io(*entry.liquid);
        }
    };
    struct Dropped {
        Method method{};
        std::optional<float> scale{};

        friend void transfer(auto& io, Is<Dropped> auto& entry) { io(entry.method, entry.scale); }
    };

    std::vector<Own> own{};
    std::vector<Dropped> dropped{};
    std::vector<Copy> copies{};
    std::vector<MaterialId> later_materials{};
    Scars scars{};

    friend void transfer(auto& io, Is<Memory> auto& m) {
        transfer_each(io, m.own, "it has other solids than the scene");
        io(m.dropped, m.copies, m.later_materials, m.scars);
    }
};

} // namespace scree
