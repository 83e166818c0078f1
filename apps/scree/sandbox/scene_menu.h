// The menu of built-in scenes.
#pragma once

#include "io/descriptions/built_in.h"

#include <cstdint>
#include <optional>
#include <span>

namespace scree {

class SceneMenu {
public:
    /// With the scene of that name marked, if there is one.
    void open(std::string_view current);
    bool is_open() const { return state_ != State::shut; }

    /// Call it in each frame while it is open, with the keys that were pressed. It gives the player's choice
    /// a frame late, so that the window says what is being built, and then shuts.
    std::optional<std::string_view> draw(std::span<const int> presses);

private:
    enum class State : std::uint8_t { shut, choosing, chosen };

    void obey(int key);
    void draw_rows();

    std::vector<BuiltIn> scenes_ = built_ins_of("scene");
    State state_ = State::shut;
    std::size_t marked_ = 0;
    bool scroll_to_mark_ = false;
};

} // namespace scree
