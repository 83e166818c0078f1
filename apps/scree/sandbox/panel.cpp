#include "sandbox/panel.h"

#include "render/framing.h"
#include "sandbox/debug_panel.h"
#include "sandbox/overlays.h"
#include "sandbox/soil_editor.h"
#include "sandbox/theme.h"

#include <fmt/format.h>

#include <numeric>

namespace scree {
namespace {

void bar(float share, const std::string& text) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float em = ImGui::GetFontSize();
    ImGui::ProgressBar(std::clamp(share, 0.0f, 1.0f), {-1, 1.15f * em}, "");
    ImGui::GetWindowDrawList()->AddText({corner.x + 0.35f * em, corner.y + 0.07f * em},
                                        ImGui::GetColorU32(ImGuiCol_Text), text.c_str());
}

void fact(const char* name, const std::string& value) {
    ImGui::TextDisabled("%s", name);
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x -
                         ImGui::CalcTextSize(value.c_str()).x);
    ImGui::TextUnformatted(value.c_str());
}

void draw_dashboard(const VehicleDef& def, const VehicleState& state) {
    std::string gear = std::to_string(state.gear);
    if (state.gear <= 0)
        gear = state.gear < 0 ? "R" : "N";
    ImGui::PushFont(nullptr, 2.2f * ImGui::GetStyle().FontSizeBase);
    ImGui::Text("%3.0f km/h", std::abs(state.speed) * 3.6);
    ImGui::PushStyleColor(ImGuiCol_Text, theme::accent);
    ImGui::SameLine();
    fact("", def.running_gear == RunningGear::wheels ? gear : "");
    ImGui::PopStyleColor();
    ImGui::PopFont();
    if (def.running_gear == RunningGear::wheels)
        bar(state.rpm / def.engine.max_rpm, fmt::format("{:.0f} rpm", state.rpm));
    fact(def.name.c_str(), fmt::format("{:g} kg", def.mass));
    if (state.blade) {
        const DVec3 edge = rotate(inverse(state.pose.rotation), state.blade->position - state.pose.position);
        fact("blade", fmt::format("{:+.0f} cm", edge.y * 100));
    }
}

void draw_wheels(const Scene& scene) {
    if (!ImGui::BeginTable("wheels", 4, ImGuiTableFlags_SizingStretchSame))
        return;
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed);
    for (const char* heading : {"", "slip m/s", "load kN", "sunk cm"}) {
        ImGui::TableNextColumn();
        ImGui::TextDisabled("%s", heading);
    }
    const VehicleDef& def = scene.def().vehicles[0].def;
    const auto& wheels = scene.vehicle(0).wheels;
    const float even_load =
        def.mass * static_cast<float>(std::max(scene.def().gravity, 0.1)) / static_cast<float>(wheels.size());
    for (std::size_t i = 0; i < wheels.size(); ++i) {
        const WheelState& wheel = wheels[i];
        const float slip = std::hypot(wheel.longitudinal_slip, wheel.lateral_slip);
        ImGui::TableNextColumn();
        ImGui::TextDisabled("%zu%c", i / 2 + 1, i % 2 == 0 ? 'L' : 'R');
        ImGui::TableNextColumn();
        bar(slip / 6, fmt::format("{:.1f}", slip));
        ImGui::TableNextColumn();
        bar(wheel.load / (2 * even_load), fmt::format("{:.2f}", wheel.load / 1000));
        ImGui::TableNextColumn();
        bar(wheel.sinkage / def.axles[i / 2].wheel.radius, fmt::format("{:.1f}", wheel.sinkage * 100));
    }
    ImGui::EndTable();
    const auto grounded = std::ranges::find_if(wheels, &WheelState::on_ground);
    fact("driving on",
         grounded != wheels.end() ? scene.world().ground().material(grounded->material).name : "-");
}

void draw_volumes(const Ground& ground) {
    const SoilVolumes volumes = ground.volumes();
    fact("removed", fmt::format("{:.3f} m³", volumes.removed));
    fact("added", fmt::format("{:.3f} m³", volumes.added));
    fact("heaped", fmt::format("{:.3f} m³", volumes.heaped));
    fact("compacted", fmt::format("{:.3f} m³", volumes.compacted));
    fact("carried", fmt::format("{:.3f} m³", volumes.carried));
    fact("memory", fmt::format("{:.2f} MB", static_cast<double>(ground.bytes()) / 1e6));
}

void draw_walker(const Scene& scene) {
    const WalkerState walker = scene.walker(0);
    fact("walker",
         fmt::format("{:g} kg, {:.1f} km/h", scene.def().walkers[0].mass, length(walker.velocity) * 3.6));
    const Ground& ground = scene.world().ground();
    const auto surface = ground.surface_at(walker.pose.position);
    fact("walking on", surface ? ground.material(surface->material).name : "-");
}

void draw_place(const Planet& planet, DVec3 place) {
    const auto angle = [](double value, char positive, char negative) {
        return fmt::format("{:.5f}° {}", std::abs(value) / radians(1.0), value < 0 ? negative : positive);
    };
    const LatLon at = lat_lon_of(place);
    const double height = length(place) - planet.radius();
    fact("latitude", angle(at.latitude, 'N', 'S'));
    fact("longitude", angle(at.longitude, 'E', 'W'));
    fact("height", height < 1e4 ? fmt::format("{:.1f} m", height) : fmt::format("{:.1f} km", height / 1000));
}

int soil_under_player(const Scene& scene) {
    const auto surface = scene.world().ground().surface_at(subject_of(scene).pose.position);
    return surface ? surface->material / Ground::max_layers : 0;
}

void draw_solids(const World& world, ViewSettings& view) {
    const SolidTotals totals = world.solid_totals();
    fact("standing", std::to_string(std::ssize(world.solids()) - totals.loose));
    fact("loose pieces", std::to_string(totals.loose));
    fact("retired debris", fmt::format("{}, {:.2f} m³", totals.pieces_retired, totals.retired));
    fact("hits waiting", std::to_string(totals.hits_waiting));
    fact("bonds overloaded", std::to_string(totals.bonds_broken));
    fact("removed", fmt::format("{:.2f} m³", totals.removed));
    ImGui::SetNextItemWidth(6 * ImGui::GetFontSize());
    if (int chosen = static_cast<int>(view.solids);
        ImGui::Combo("##view", &chosen, view_names.data(), view_names.size()))
        view.solids = static_cast<SolidView>(chosen);
    ImGui::SameLine();
    if (bool sprites = view.crumbs == CrumbStyle::sprites; ImGui::Checkbox("crumbs as sprites", &sprites))
        view.crumbs = sprites ? CrumbStyle::sprites : CrumbStyle::cubes;
}

ImGuiTreeNodeFlags open_for_soil(const Scene& scene) {
    return has_solids(scene) ? 0 : ImGuiTreeNodeFlags_DefaultOpen;
}

void begin_panel(bool takes_mouse, float footer) {
    const float em = ImGui::GetFontSize();
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x - 0.8f * em, 0.8f * em}, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSizeConstraints({21 * em, 0}, {21 * em, std::max(em, screen.y - footer - 1.6f * em)});
    ImGui::Begin("panel", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                     ImGuiWindowFlags_AlwaysAutoResize | (takes_mouse ? 0 : ImGuiWindowFlags_NoMouseInputs));
}

void draw_player(const Scene& scene, DVec3 place) {
    if (player_of(scene.def()) == Player::walker) {
        draw_walker(scene);
    } else if (!scene.def().vehicles.empty()) {
        draw_dashboard(scene.def().vehicles[0].def, scene.vehicle(0));
        if (ImGui::CollapsingHeader("Wheels", open_for_soil(scene)))
            draw_wheels(scene);
    }
    if (const Planet* planet = scene.world().planet())
        draw_place(*planet, place);
}

} // namespace

void Panel::record_step(double milliseconds) {
    step_ms_[steps_++ % step_ms_.size()] = static_cast<float>(milliseconds);
}

Result<> Panel::draw(Scene& scene, ViewSettings& view, DVec3 place, bool takes_mouse) {
    begin_panel(takes_mouse, 0);
    draw_player(scene, place);
    weapon.draw(true);
    draw_world(scene, view);
    Result<> edited;
    if (ImGui::CollapsingHeader("Soil"))
        edited = draw_soil_editor(scene);
    ImGui::End();
    return edited;
}

void Panel::draw_read_only(const Scene& scene, ViewSettings& view, DVec3 place, bool takes_mouse,
                           float footer) {
    begin_panel(takes_mouse, footer);
    draw_player(scene, place);
    draw_world(scene, view);
    ImGui::End();
}

void Panel::draw_world(const Scene& scene, ViewSettings& view) const {
    if (has_solids(scene) && ImGui::CollapsingHeader("Solids", ImGuiTreeNodeFlags_DefaultOpen))
        draw_solids(scene.world(), view);
    if (ImGui::CollapsingHeader("Debugger", ImGuiTreeNodeFlags_DefaultOpen))
        draw_debug_switches(view, scene.world().planet() != nullptr);
    if (ImGui::CollapsingHeader("Step times", ImGuiTreeNodeFlags_DefaultOpen))
        draw_timing();
    if (ImGui::CollapsingHeader("Soil moved", open_for_soil(scene)))
        draw_volumes(scene.world().ground());
}

void Panel::draw_timing() const {
    const auto count = static_cast<float>(std::clamp<std::size_t>(steps_, 1, step_ms_.size()));
    const float mean = std::accumulate(step_ms_.begin(), step_ms_.end(), 0.0f) / count;
    const float worst = std::ranges::max(step_ms_);
    ImGui::PlotLines("##steps", step_ms_.data(), static_cast<int>(step_ms_.size()),
                     static_cast<int>(steps_ % step_ms_.size()), nullptr, 0, 4 * mean,
                     {-1, 2.2f * ImGui::GetFontSize()});
    fact("mean, worst", fmt::format("{:.2f}, {:.2f} ms", mean, worst));
    fact("frames a second", fmt::format("{:.0f}", ImGui::GetIO().Framerate));
}

Result<> Panel::draw_soil_editor(Scene& scene) {
    const auto soils = scene.world().soils();
    if (soil_ < 0 || soil_ >= std::ssize(soils)) // Another scene may have been loaded.
        soil_ = soil_under_player(scene);
    ImGui::SetNextItemWidth(-1);
    if (ImGui::BeginCombo("##soil", soils[soil_].name.c_str())) {
        for (int i = 0; std::cmp_less(i, soils.size()); ++i) {
            ImGui::PushID(i);
            if (ImGui::Selectable(soils[i].name.c_str(), i == soil_))
                soil_ = i;
            ImGui::PopID();
        }
        ImGui::EndCombo();
    }
    Soil soil = soils[soil_];
    return edit_soil(soil) ? scene.set_soil(soil_, soil) : Result<>{};
}

} // namespace scree
