// Text over the picture.
#pragma once

#include "io/scene_def.h"

#include <string>

namespace scree {

/// The keys that do something in this scene, or if not `expanded` only how to see them.
void draw_help(const SceneDef& scene, bool expanded, bool flying);
void draw_crosshair();

/// A message at the top of the window. Good news fades; an error stays until the next message.
class Notice {
public:
    void tell(std::string text);
    /// Also writes it to standard error.
    void warn(std::string text);
    void draw() const;

private:
    std::string text_;
    bool is_error_ = false;
    double shown_at_ = 0; ///< s
};

} // namespace scree
