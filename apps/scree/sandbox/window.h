// The desktop window, its OpenGL context, Dear ImGui, and the keys that were pressed.
#pragma once

#include <scree/result.h>

#include <memory>
#include <string>
#include <vector>

struct GLFWwindow;

namespace scree {

class AppWindow {
public:
    struct Size {
        int width = 0, height = 0;
    };

    /// At most one may be open at a time.
    static Result<std::unique_ptr<AppWindow>> open();
    AppWindow(const AppWindow&) = delete;
    AppWindow& operator=(const AppWindow&) = delete;
    ~AppWindow();

    /// Gathers input and begins a frame of Dear ImGui. False once the user has closed the window.
    bool begin_frame();
    /// Draws Dear ImGui over the picture and shows it.
    void end_frame();

    /// In pixels. Zero while it is minimised.
    Size size() const;
    void set_title(const std::string& title);

    // Keys are GLFW's, named by their place on a US keyboard.
    bool is_down(int key) const;
    /// The keys that went down since the last frame, even those that have come up again.
    const std::vector<int>& presses() const { return presses_; }
    /// The files that were dropped on it since the last frame, in UTF-8.
    const std::vector<std::string>& drops() const { return drops_; }

    /// A captured mouse has no cursor, and moves without limit.
    void capture_mouse(bool captured);
    bool mouse_captured() const;

private:
    AppWindow() = default;

    GLFWwindow* handle_ = nullptr;
    bool has_imgui_ = false;
    std::string title_;
    std::vector<int> presses_;
    std::vector<std::string> drops_;
};

} // namespace scree
