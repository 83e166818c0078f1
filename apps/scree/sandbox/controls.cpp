#include "sandbox/controls.h"

#include <GLFW/glfw3.h>
#include <imgui.h>

#include <utility>

namespace scree {
namespace {

struct Binding {
    Command command;
    int key;
    int button = -1;
};

constexpr std::array<Binding, 24> bindings{{
    {Command::reload, GLFW_KEY_R},
    {Command::switch_camera, GLFW_KEY_C, GLFW_GAMEPAD_BUTTON_X},
    {Command::recover, GLFW_KEY_T, GLFW_GAMEPAD_BUTTON_Y},
    {Command::reset, GLFW_KEY_G},
    {Command::save, GLFW_KEY_F5},
    {Command::load, GLFW_KEY_F9},
    {Command::choose_scene, GLFW_KEY_O},
    {Command::pause, GLFW_KEY_P, GLFW_GAMEPAD_BUTTON_START},
    {Command::screenshot, GLFW_KEY_F12},
    {Command::toggle_quality, GLFW_KEY_F2},
    {Command::toggle_panel, GLFW_KEY_TAB},
    {Command::toggle_help, GLFW_KEY_H, GLFW_GAMEPAD_BUTTON_BACK},
    {Command::toggle_help, GLFW_KEY_F1},
    {Command::smaller_shots, GLFW_KEY_LEFT_BRACKET, GLFW_GAMEPAD_BUTTON_DPAD_LEFT},
    {Command::larger_shots, GLFW_KEY_RIGHT_BRACKET, GLFW_GAMEPAD_BUTTON_DPAD_RIGHT},
    {Command::next_pattern, GLFW_KEY_X, GLFW_GAMEPAD_BUTTON_LEFT_BUMPER},
    {Command::next_view, GLFW_KEY_V, GLFW_GAMEPAD_BUTTON_B},
    {Command::switch_method, GLFW_KEY_M, GLFW_GAMEPAD_BUTTON_RIGHT_THUMB},
    {Command::bring_vehicle, GLFW_KEY_B, GLFW_GAMEPAD_BUTTON_LEFT_THUMB},
    {Command::toggle_fields, GLFW_KEY_N},
    {Command::toggle_debugger, GLFW_KEY_K},
    {Command::capture_mouse, GLFW_KEY_L},
    {Command::fire, GLFW_KEY_F, GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER},
    {Command::quit, GLFW_KEY_ESCAPE},
}};

/// No stick comes to rest at exactly zero.
float past_dead_zone(float value) {
    constexpr float dead_zone = 0.15f;
    return std::copysign(std::max(0.0f, std::abs(value) - dead_zone) / (1 - dead_zone), value);
}

} // namespace

void Controls::update(const AppWindow& window, bool flying, float seconds) {
    commands_.clear();
    camera_ = {};
    click_.reset();
    digit_.reset();
    read_keyboard(window, flying);
    captured_frames_ = window.mouse_captured() ? captured_frames_ + 1 : 0;
    if (captured_frames_ > 0)
        read_captured_mouse();
    else
        read_mouse();
    read_gamepad(flying, seconds);
}

Stride Controls::stride() const {
    const float size = std::max(1.0f, std::hypot(stride_.right, stride_.forward));
    return {stride_.right / size, stride_.forward / size, stride_.hurry};
}

void Controls::read_keyboard(const AppWindow& window, bool flying) {
    for (const int key : window.presses()) {
        taps_.push_back(key);
        if (key >= GLFW_KEY_1 && key <= GLFW_KEY_9)
            digit_ = key - GLFW_KEY_1;
        if (const auto* bound = std::ranges::find(bindings, key, &Binding::key); bound != bindings.end())
            commands_.push_back(bound->command);
    }
    const auto held = [&](int key) {
        return window.is_down(key) || std::ranges::count(taps_, key) > 0 ? 1.0f : 0.0f;
    };
    const auto driving = [&](int arrow, int letter) {
        return std::max(held(arrow), flying ? 0 : held(letter));
    };
    driver_ = {.throttle = driving(GLFW_KEY_UP, GLFW_KEY_W) - driving(GLFW_KEY_DOWN, GLFW_KEY_S),
               .steer = driving(GLFW_KEY_RIGHT, GLFW_KEY_D) - driving(GLFW_KEY_LEFT, GLFW_KEY_A),
               .handbrake = held(GLFW_KEY_SPACE),
               .blade = driving(GLFW_KEY_PAGE_UP, GLFW_KEY_E) - driving(GLFW_KEY_PAGE_DOWN, GLFW_KEY_Q)};
    stride_ = {driver_.steer, driver_.throttle, held(GLFW_KEY_LEFT_SHIFT) > 0};
    if (flying)
        camera_.fly = Vec3{held(GLFW_KEY_D) - held(GLFW_KEY_A), held(GLFW_KEY_E) - held(GLFW_KEY_Q),
                           held(GLFW_KEY_W) - held(GLFW_KEY_S)} *
                      (1 + 4 * held(GLFW_KEY_LEFT_SHIFT));
}

void Controls::read_mouse() {
    constexpr float turn_per_pixel = 0.005f; // rad
    const ImGuiIO& io = ImGui::GetIO();
    const ImVec2 at = io.MouseClickedPos[ImGuiMouseButton_Left];
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left))
        clicking_ = !io.WantCaptureMouse;
    else if (std::hypot(io.MousePos.x - at.x, io.MousePos.y - at.y) > io.MouseDragThreshold)
        clicking_ = false;
    if (ImGui::IsMouseReleased(ImGuiMouseButton_Left) && std::exchange(clicking_, false) &&
        io.DisplaySize.y > 0)
        click_ = Aim{(2 * at.x - io.DisplaySize.x) / io.DisplaySize.y, 1 - 2 * at.y / io.DisplaySize.y};
    if (io.WantCaptureMouse)
        return;
    camera_.zoom = io.MouseWheel;
    // In the frame of the click, the mouse's movement is mostly from before it.
    const auto dragging = [](int button) {
        return ImGui::IsMouseDown(button) && !ImGui::IsMouseClicked(button);
    };
    if (dragging(ImGuiMouseButton_Left) || dragging(ImGuiMouseButton_Right)) {
        camera_.yaw = io.MouseDelta.x * turn_per_pixel;
        camera_.pitch = io.MouseDelta.y * turn_per_pixel;
    }
}

void Controls::read_captured_mouse() {
    constexpr float turn_per_pixel = 0.0025f; // rad
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left))
        commands_.push_back(Command::fire);
    // The cursor jumps as it is captured.
    if (captured_frames_ > 2) {
        camera_.yaw = ImGui::GetIO().MouseDelta.x * turn_per_pixel;
        camera_.pitch = ImGui::GetIO().MouseDelta.y * turn_per_pixel;
    }
}

void Controls::read_gamepad(bool flying, float seconds) {
    constexpr float turn_rate = 2.5f; // rad/s
    GLFWgamepadstate pad{};
    int joystick = GLFW_JOYSTICK_1;
    while (joystick <= GLFW_JOYSTICK_LAST && glfwGetGamepadState(joystick, &pad) == GLFW_FALSE)
        ++joystick;
    if (joystick > GLFW_JOYSTICK_LAST)
        return;

    const auto stick = [&](int axis) { return past_dead_zone(pad.axes[axis]); };
    const auto trigger = [&](int axis) { return past_dead_zone((pad.axes[axis] + 1) / 2); };
    const float pedals = trigger(GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER) - trigger(GLFW_GAMEPAD_AXIS_LEFT_TRIGGER);
    const auto down = [&](int button) { return pad.buttons[button] == GLFW_PRESS ? 1.0f : 0.0f; };
    const auto pressed = [&](int button) {
        return !std::exchange(buttons_down_[button], down(button) > 0) && down(button) > 0;
    };
    const auto add = [](float& value, float more) { value = std::clamp(value + more, -1.0f, 1.0f); };
    const float right = stick(GLFW_GAMEPAD_AXIS_LEFT_X);
    const float forward = -stick(GLFW_GAMEPAD_AXIS_LEFT_Y);
    if (flying) {
        camera_.fly = camera_.fly + Vec3{right, pedals, forward} * (1 + 4 * down(GLFW_GAMEPAD_BUTTON_A));
    } else {
        add(driver_.throttle, pedals);
        add(driver_.steer, right);
        add(driver_.handbrake, down(GLFW_GAMEPAD_BUTTON_A));
        stride_ = {stride_.right + right, stride_.forward + forward,
                   stride_.hurry || down(GLFW_GAMEPAD_BUTTON_A) > 0};
    }
    add(driver_.blade, down(GLFW_GAMEPAD_BUTTON_DPAD_UP) - down(GLFW_GAMEPAD_BUTTON_DPAD_DOWN));
    camera_.yaw += stick(GLFW_GAMEPAD_AXIS_RIGHT_X) * turn_rate * seconds;
    camera_.pitch += stick(GLFW_GAMEPAD_AXIS_RIGHT_Y) * turn_rate * seconds;

    for (const Binding& binding : bindings)
        if (binding.button >= 0 && pressed(binding.button))
            commands_.push_back(binding.command);
}

} // namespace scree
