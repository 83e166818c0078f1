#include "sandbox/window.h"

#include "core/fail.h"
#include "sandbox/sandbox.h"
#include "sandbox/theme.h"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cstdlib>

namespace scree {
namespace {

bool is_set(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && *value != '\0';
}

tl::unexpected<Error> cannot_open() {
    const char* reason = nullptr;
    glfwGetError(&reason);
    return fail(ErrorCode::system, "cannot open a window with OpenGL 4.1: {}",
                reason ? reason : "no reason given");
}

AppWindow::Size first_size() {
    AppWindow::Size size{1280, 720};
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor())
        if (const GLFWvidmode* mode = glfwGetVideoMode(monitor))
            size = {std::min(size.width, mode->width), std::min(size.height, mode->height)};
    return size;
}

} // namespace

bool has_display() {
    return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
}

Result<std::unique_ptr<AppWindow>> AppWindow::open() {
    std::unique_ptr<AppWindow> window(new AppWindow);
    // Trying Wayland where there is none makes its library print an error.
    if (is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY"))
        glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
    if (glfwInit() == GLFW_FALSE)
        return cannot_open();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 1);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    const Size size = first_size();
    window->handle_ = glfwCreateWindow(size.width, size.height, "Scree", nullptr, nullptr);
    if (!window->handle_)
        return cannot_open();
    glfwMakeContextCurrent(window->handle_);
    glfwSwapInterval(1);

    // Dear ImGui passes events on to a callback that was there before it.
    glfwSetWindowUserPointer(window->handle_, window.get());
    glfwSetKeyCallback(window->handle_, [](GLFWwindow* handle, int key, int, int action, int) {
        if (action == GLFW_PRESS && !ImGui::GetIO().WantTextInput)
            static_cast<AppWindow*>(glfwGetWindowUserPointer(handle))->presses_.push_back(key);
    });
    glfwSetDropCallback(window->handle_, [](GLFWwindow* handle, int count, const char** paths) {
        auto& drops = static_cast<AppWindow*>(glfwGetWindowUserPointer(handle))->drops_;
        drops.insert(drops.end(), paths, paths + count);
    });
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.Fonts->AddFontDefaultVector();
    ImGui_ImplGlfw_InitForOpenGL(window->handle_, true);
    ImGui_ImplOpenGL3_Init("#version 410 core");
    window->has_imgui_ = true;
    return window;
}

AppWindow::~AppWindow() {
    if (has_imgui_) {
        ImGui_ImplOpenGL3_Shutdown();
        ImGui_ImplGlfw_Shutdown();
        ImGui::DestroyContext();
    }
    glfwTerminate();
}

bool AppWindow::begin_frame() {
    presses_.clear();
    drops_.clear();
    if (size().width == 0 || glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) != 0)
        glfwWaitEventsTimeout(0.1);
    glfwPollEvents();
    if (glfwWindowShouldClose(handle_) != 0)
        return false;
    // The scale changes as the window moves between monitors.
    ImGui::GetStyle() = theme::style(ImGui_ImplGlfw_GetContentScaleForWindow(handle_));
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    return true;
}

void AppWindow::end_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    glfwSwapBuffers(handle_);
}

AppWindow::Size AppWindow::size() const {
    Size size;
    glfwGetFramebufferSize(handle_, &size.width, &size.height);
    return size;
}

void AppWindow::set_title(const std::string& title) {
    if (title == title_)
        return;
    title_ = title;
    glfwSetWindowTitle(handle_, title.c_str());
}

void AppWindow::capture_mouse(bool captured) {
    glfwSetInputMode(handle_, GLFW_CURSOR, captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
}

bool AppWindow::mouse_captured() const {
    return glfwGetInputMode(handle_, GLFW_CURSOR) == GLFW_CURSOR_DISABLED;
}

bool AppWindow::is_down(int key) const {
    return glfwGetKey(handle_, key) == GLFW_PRESS && !ImGui::GetIO().WantTextInput;
}

} // namespace scree
