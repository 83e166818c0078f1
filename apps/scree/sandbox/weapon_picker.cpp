#include "sandbox/weapon_picker.h"

#include <fmt/format.h>
#include <imgui.h>

#include <array>

namespace scree {
namespace {

/// In the order of `Pattern`.
constexpr std::array<const char*, WeaponPicker::patterns> names{"ball", "punch", "shatter", "slice", "crack"};

constexpr float least_radius = 0.1f, most_radius = 25;    // m
constexpr float least_energy = 1e3f, most_energy = 1e10f; // J

} // namespace

WeaponPicker::WeaponPicker(const SceneDef& def) : weapon_(def.weapon) {
    if (!def.solids && weapon_.radius == 0)
        weapon_.radius =
            def.shots.empty() ? 2 : std::min(static_cast<float>(def.shots[0].radius), most_radius);
}

void WeaponPicker::choose_next() {
    choose(static_cast<Pattern>((static_cast<int>(weapon_.pattern) + 1) % patterns));
}

void WeaponPicker::scale(float factor) {
    if (weapon_.radius > 0)
        weapon_.radius = std::clamp(weapon_.radius * factor, least_radius, most_radius);
    else
        weapon_.energy = std::clamp(weapon_.energy * factor * factor * factor, least_energy, most_energy);
}

std::string WeaponPicker::description() const {
    const char* const name = names[static_cast<int>(weapon_.pattern)];
    return weapon_.radius > 0 ? fmt::format("{}, radius {:.2g} m", name, weapon_.radius)
                              : fmt::format("{}, {:.0f} kJ", name, weapon_.energy / 1000);
}

void WeaponPicker::draw(bool with_patterns) {
    constexpr ImGuiSliderFlags flags = ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp;
    if (with_patterns) {
        ImGui::SetNextItemWidth(6 * ImGui::GetFontSize());
        if (int pattern = static_cast<int>(weapon_.pattern);
            ImGui::Combo("##pattern", &pattern, names.data(), patterns))
            choose(static_cast<Pattern>(pattern));
        ImGui::SameLine();
    }
    ImGui::SetNextItemWidth(-1);
    if (weapon_.radius > 0)
        ImGui::SliderFloat("##shot", &weapon_.radius, least_radius, most_radius, "shot radius %.1f m", flags);
    else if (float kj = weapon_.energy / 1000; ImGui::SliderFloat(
                 "##shot", &kj, least_energy / 1000, most_energy / 1000, "shot energy %.0f kJ", flags))
        weapon_.energy = 1000 * kj;
}

} // namespace scree
