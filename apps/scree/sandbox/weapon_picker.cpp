#include "sandbox/weapon_picker.h"

#include <fmt/format.h>
#include <imgui.h>

#include <array>
#include <utility>

namespace scree {
namespace {

constexpr std::array<const char*, WeaponPicker::slots> names{"ball",  "punch", "shatter",
                                                             "slice", "crack", "dig"};

constexpr float least_radius = 0.1f, most_radius = 25;                  // m
constexpr float least_energy = 1e3f, most_energy = 1e10f;               // J
constexpr float least_bore = 0.5f, most_bore = TunnelDef::max_size / 2; // m to each side

} // namespace

WeaponPicker::WeaponPicker(const SceneDef& def) : weapon_(def.weapon), digging_(def.weapon.digs) {
    if (std::exchange(weapon_.digs, false) && weapon_.radius > 0)
        digger_ = def.weapon;
    if (!def.solids && weapon_.radius == 0)
        weapon_.radius =
            def.shots.empty() ? 2 : std::min(static_cast<float>(def.shots[0].radius), most_radius);
}

void WeaponPicker::choose(int slot) {
    digging_ = slot == slots - 1;
    if (!digging_)
        weapon_.pattern = static_cast<Pattern>(slot);
}

void WeaponPicker::choose_next() {
    choose((slot() + 1) % slots);
}

void WeaponPicker::scale(float factor) {
    if (digging_)
        digger_.radius = std::clamp(digger_.radius * factor, least_bore, most_bore);
    else if (weapon_.radius > 0)
        weapon_.radius = std::clamp(weapon_.radius * factor, least_radius, most_radius);
    else
        weapon_.energy = std::clamp(weapon_.energy * factor * factor * factor, least_energy, most_energy);
}

std::string WeaponPicker::description() const {
    if (digging_)
        return fmt::format("dig a tunnel {:.2g} m wide", 2 * digger_.radius);
    const char* const name = names[slot()];
    return weapon_.radius > 0 ? fmt::format("{}, radius {:.2g} m", name, weapon_.radius)
                              : fmt::format("{}, {:.0f} kJ", name, weapon_.energy / 1000);
}

void WeaponPicker::draw(bool with_patterns) {
    constexpr ImGuiSliderFlags flags = ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp;
    if (with_patterns) {
        ImGui::SetNextItemWidth(6 * ImGui::GetFontSize());
        if (int chosen = slot(); ImGui::Combo("##pattern", &chosen, names.data(), slots))
            choose(chosen);
        ImGui::SameLine();
    }
    ImGui::SetNextItemWidth(-1);
    if (digging_)
        ImGui::SliderFloat("##shot", &digger_.radius, least_bore, most_bore, "tunnel radius %.1f m", flags);
    else if (weapon_.radius > 0)
        ImGui::SliderFloat("##shot", &weapon_.radius, least_radius, most_radius, "shot radius %.1f m", flags);
    else if (float kj = weapon_.energy / 1000; ImGui::SliderFloat(
                 "##shot", &kj, least_energy / 1000, most_energy / 1000, "shot energy %.0f kJ", flags))
        weapon_.energy = 1000 * kj;
}

} // namespace scree
