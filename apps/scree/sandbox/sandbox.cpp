#include "sandbox/sandbox.h"

#include "core/fail.h"
#include "io/files.h"
#include "render/blasts.h"
#include "sandbox/camera_rig.h"
#include "sandbox/live_picture.h"
#include "sandbox/overlays.h"
#include "sandbox/panel.h"
#include "sandbox/reload.h"
#include "sandbox/step_clock.h"

#include <chrono>

namespace scree {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

bool has_autopilot(const SceneDef& def) {
    if (player_of(def) == Player::walker)
        return !def.walkers[0].route.empty() || !def.walkers[0].script.empty();
    if (def.vehicles.empty())
        return false;
    const DriverDef& driver = def.vehicles[0].driver;
    return driver.tour || !driver.route.empty() || !driver.script.empty();
}

class Sandbox {
public:
    Sandbox(Scene& scene, const SandboxOptions& options, AppWindow& window, SceneLook look)
        : scene_(scene), options_(options), window_(window), look_(std::move(look)), sky_(scene.def().sky),
          picture_(scene.world(), scenery_of(scene)), rig_(scene), panel_(scene.def()),
          clock_(scene.def().rate), last_poses_(scene), autopilot_(has_autopilot(scene.def())) {}

    Result<> run();

private:
    void obey(Command command);
    void reload();
    void reset();
    Result<> restart();
    void save_screenshot();
    void shoot(Aim aim);
    void switch_method();
    void bring_vehicle();
    void drop(const std::string& path);
    void drive();
    void walk();
    Result<> simulate(double seconds);
    Result<> draw(double seconds);
    void draw_interface();
    std::string title() const;
    Ray ray_at(Aim aim) const { return ray_through(rig_.camera(), aim.x, aim.y); }
    Player player() const { return player_of(scene_.def()); }
    std::optional<PatchId> fields_round() const {
        return show_fields_ && scene_.world().planet() != nullptr ? std::optional(scene_.focus_patch())
                                                                  : std::nullopt;
    }
    bool finished() const {
        return quit_ || (options_.seconds && scene_.time() + clock_.step() / 2 >= *options_.seconds);
    }

    Scene& scene_;
    const SandboxOptions& options_;
    AppWindow& window_;
    SceneLook look_;
    SkyDef sky_;
    LivePicture picture_;
    Controls controls_;
    CameraRig rig_;
    Panel panel_;
    Notice notice_;
    StepClock clock_;
    ScenePoses last_poses_; ///< Before the latest step.
    bool autopilot_;        ///< Until the player first touches the controls.
    bool paused_ = false, quit_ = false, reload_failed_ = false;
    bool show_panel_ = true, show_help_ = true, show_fields_ = false;
};

Result<> Sandbox::run() {
    auto last_frame = Clock::now();
    while (!finished() && window_.begin_frame()) {
        const double seconds = std::min(seconds_since(std::exchange(last_frame, Clock::now())), 0.5);
        controls_.update(window_, rig_.flying(), static_cast<float>(seconds));
        for (const Command command : controls_.commands())
            obey(command);
        if (const auto pattern = controls_.pattern()) {
            panel_.weapon.choose(*pattern);
            notice_.tell(panel_.weapon.description());
        }
        if (const auto& aim = controls_.click())
            shoot(*aim);
        for (const std::string& path : window_.drops())
            drop(path);
        SCREE_TRY(simulate(seconds));
        SCREE_TRY(draw(seconds));
        draw_interface();
        window_.end_frame();
    }
    return {};
}

void Sandbox::obey(Command command) {
    switch (command) {
    case Command::reload: reload(); break;
    case Command::switch_camera: rig_.set_mode(rig_.next_mode()); break;
    case Command::recover:
        if (player() == Player::vehicle)
            scene_.recover_vehicle(0);
        last_poses_ = ScenePoses(scene_);
        break;
    case Command::reset: reset(); break;
    case Command::pause:
        paused_ = !paused_;
        notice_.tell(paused_ ? "Paused" : "");
        break;
    case Command::screenshot: save_screenshot(); break;
    case Command::toggle_quality:
        picture_.toggle_quality();
        notice_.tell(picture_.is_low_quality() ? "Low quality" : "High quality");
        break;
    case Command::toggle_panel: show_panel_ = !show_panel_; break;
    case Command::toggle_help: show_help_ = !show_help_; break;
    case Command::smaller_shots:
    case Command::larger_shots:
        panel_.weapon.scale(command == Command::larger_shots ? 1.4f : 1 / 1.4f);
        notice_.tell(panel_.weapon.description());
        break;
    case Command::next_pattern:
        panel_.weapon.choose_next();
        notice_.tell(panel_.weapon.description());
        break;
    case Command::next_view:
        panel_.view = static_cast<SolidView>((static_cast<std::size_t>(panel_.view) + 1) % view_names.size());
        notice_.tell(fmt::format("View: {}", view_names[static_cast<int>(panel_.view)]));
        break;
    case Command::switch_method: switch_method(); break;
    case Command::bring_vehicle: bring_vehicle(); break;
    case Command::toggle_fields: show_fields_ = !show_fields_; break;
    case Command::capture_mouse: window_.capture_mouse(!window_.mouse_captured()); break;
    case Command::fire: shoot(rig_.sights()); break;
    case Command::quit:
        quit_ = !window_.mouse_captured();
        window_.capture_mouse(false);
        break;
    }
}

void Sandbox::reset() {
    if (!has_solids(scene_)) {
        scene_.world().reset();
        // A step of no time delivers the events, even while paused.
        (void)scene_.step(0);
        notice_.tell("The ground is as new");
    } else if (const auto restarted = restart(); !restarted) {
        notice_.warn("cannot start again: " + restarted.error().message);
    }
}

Result<> Sandbox::restart() {
    if (!options_.restart)
        return {};
    auto fresh = options_.restart();
    SCREE_TRY(fresh);
    auto look = SceneLook::create(*fresh);
    SCREE_TRY(look);
    const bool same_player = player() == player_of(fresh->def()) && sky_.space == fresh->def().sky.space;
    scene_ = std::move(*fresh);
    look_ = std::move(*look);
    sky_ = scene_.def().sky;
    picture_.restart(scene_.world(), scenery_of(scene_));
    clock_ = StepClock(scene_.def().rate);
    last_poses_ = ScenePoses(scene_);
    if (!same_player)
        rig_ = CameraRig(scene_);
    notice_.tell("Everything is as new");
    return {};
}

void Sandbox::reload() {
    if (!options_.reload)
        return;
    const auto reloaded = options_.reload().and_then(
        [&](const SceneDef& def) { return apply_reload(def, scene_, look_).map([&] { sky_ = def.sky; }); });
    reload_failed_ = !reloaded;
    if (reloaded)
        notice_.tell("Reloaded");
    else
        notice_.warn("reload failed, so nothing has changed: " + reloaded.error().message);
}

void Sandbox::save_screenshot() {
    const std::vector<Instance> instances = look_.instances(ScenePoses(scene_), rig_.first_person());
    const Blasts blasts = blasts_of(scene_, panel_.crumbs);
    const Frame frame{rig_.camera(), sky_, instances,   scene_.time(), blasts.particles,
                      blasts.cubes,  {},   panel_.view, fields_round()};
    if (const auto file = picture_.save(frame, window_.size()))
        notice_.tell("Saved " + display(*file));
    else
        notice_.warn(file.error().message);
}

void Sandbox::shoot(Aim aim) {
    if (const auto hit = scene_.fire(ray_at(aim), panel_.weapon.weapon()); !hit)
        notice_.warn(hit.error().message);
}

void Sandbox::switch_method() {
    if (const auto method = scene_.switch_method(ray_at(rig_.sights())))
        notice_.tell(method->empty() ? "There is no solid under the crosshair" : "Method: " + *method);
    else
        notice_.warn(method.error().message);
}

void Sandbox::bring_vehicle() {
    if (scene_.world().planet() == nullptr || player() != Player::vehicle || !rig_.flying())
        return;
    if (const auto moved = scene_.teleport(0, lat_lon_of(rig_.camera().eye)); !moved) {
        notice_.warn(moved.error().message);
        return;
    }
    autopilot_ = false;
    last_poses_ = ScenePoses(scene_);
    notice_.tell("The vehicle is below you");
}

void Sandbox::drop(const std::string& path) {
    const std::filesystem::path file = std::u8string(path.begin(), path.end());
    const auto dropped = scene_.drop_model(file, ray_at(rig_.sights()));
    std::string news = "Placed " + display(file.filename());
    for (const std::string& warning : scene_.take_warnings())
        news += "\n" + warning;
    if (dropped)
        notice_.tell(news);
    else
        notice_.warn(dropped.error().message);
}

void Sandbox::walk() {
    constexpr double hurry = 1.8;
    const Stride stride = controls_.stride();
    autopilot_ = autopilot_ && stride.right == 0 && stride.forward == 0;
    const DVec2 ahead =
        horizontal(rotate(inverse(scene_.to_world({}).rotation), rig_.camera().target - rig_.camera().eye));
    if (autopilot_ || length(ahead) == 0)
        return;
    const double speed = scene_.def().walkers[0].speed * (stride.hurry ? hurry : 1);
    scene_.walk(
        0, {(ahead * stride.forward + DVec2{-ahead.z, ahead.x} * stride.right) * (speed / length(ahead))});
}

void Sandbox::drive() {
    DriverInput input = controls_.driver();
    autopilot_ =
        autopilot_ && input.throttle == 0 && input.steer == 0 && input.handbrake == 0 && input.blade == 0;
    if (autopilot_)
        return;
    // Left alone, a vehicle that has all but stopped stays put on a slope.
    const bool turning_on_the_spot =
        input.steer != 0 && scene_.def().vehicles[0].def.running_gear == RunningGear::tracks;
    constexpr float crawl = 0.4f; // m/s
    if (input.throttle == 0 && !turning_on_the_spot && std::abs(scene_.vehicle(0).speed) < crawl)
        input.brake = 1;
    scene_.drive(0, input);
}

Result<> Sandbox::simulate(double seconds) {
    constexpr double max_busy = 0.05; // s of stepping between two pictures
    const auto began = Clock::now();
    bool stepped = false;
    clock_.add(paused_ ? 0 : seconds);
    while (!paused_ && !finished() && seconds_since(began) < max_busy && clock_.take_step()) {
        if (player() == Player::vehicle)
            drive();
        if (player() == Player::walker)
            walk();
        last_poses_ = ScenePoses(scene_);
        const auto step_began = Clock::now();
        SCREE_TRY(scene_.step(clock_.step()));
        const double step_ms = 1000 * seconds_since(step_began);
        panel_.record_step(step_ms);
        if (options_.on_step)
            options_.on_step(step_ms);
        stepped = true;
    }
    if (stepped || paused_)
        controls_.consume_taps();
    return {};
}

Result<> Sandbox::draw(double seconds) {
    const SceneChanges changes = scene_.take_changes();
    picture_.notice(
        {.ground_changes = changes.ground, .tiles = changes.tiles, .patch_tiles = changes.patch_tiles});
    look_.gather_dirt(scene_);

    ScenePoses poses(scene_);
    poses.blend_toward(last_poses_, clock_.lag());
    Subject subject = subject_of(scene_);
    if (follows_walker(scene_.def()))
        subject.pose = poses.walkers[0];
    else if (!poses.vehicles.empty())
        subject.pose = poses.vehicles[0].pose;
    rig_.update(scene_.world(), subject, controls_.camera(), seconds);
    const Blasts blasts = blasts_of(scene_, panel_.crumbs);
    return picture_.draw({rig_.camera(), sky_, look_.instances(poses, rig_.first_person()), scene_.time(),
                          blasts.particles, blasts.cubes, poses.solids, panel_.view, fields_round()},
                         window_.size(), seconds);
}

void Sandbox::draw_interface() {
    const DVec3 place = rig_.flying() ? rig_.camera().eye : subject_of(scene_).pose.position;
    if (show_panel_)
        if (const auto edited = panel_.draw(scene_, place, !window_.mouse_captured()); !edited)
            notice_.tell(edited.error().message);
    if (rig_.flying() || rig_.first_person() || window_.mouse_captured() || has_solids(scene_))
        draw_crosshair(rig_.sights());
    if (panel_.view == SolidView::stress)
        draw_stress_legend();
    draw_help(scene_, show_help_, rig_);
    notice_.draw();
    window_.set_title(title());
}

std::string Sandbox::title() const {
    std::string text = "Scree: " + scene_.def().name;
    if (player() == Player::vehicle) {
        const VehicleDef& vehicle = scene_.def().vehicles[0].def;
        text +=
            fmt::format(" - {}, {:g} kg, {:.0f} m driven", vehicle.name, vehicle.mass, scene_.distance(0));
    }
    if (const Planet* planet = scene_.world().planet()) {
        const LatLon at = lat_lon_of(subject_of(scene_).pose.position);
        text += fmt::format(" - at {:.3f}, {:.3f}, seen from {:.0f} m", at.latitude / radians(1.0),
                            at.longitude / radians(1.0), length(rig_.camera().eye) - planet->radius());
    } else if (player() == Player::walker) {
        const DVec3 at = scene_.walker(0).pose.position;
        text += fmt::format(" - walker at {:.0f}, {:.0f}", at.x, at.z);
    }
    if (scene_.edits() > 0)
        text += fmt::format(" - {} edit{}", scene_.edits(), scene_.edits() == 1 ? "" : "s");
    if (const double removed = scene_.world().solid_totals().removed; removed > 0)
        text += fmt::format(" - {:.2f} m³ of solids removed", removed);
    if (panel_.view != SolidView::plain)
        text += fmt::format(" - {} view", view_names[static_cast<int>(panel_.view)]);
    return text + (paused_ ? " - paused" : "") + (reload_failed_ ? " - reload failed" : "");
}

} // namespace

Result<> play(Scene& scene, const SandboxOptions& options) {
    auto look = SceneLook::create(scene);
    SCREE_TRY(look);
    const auto window = AppWindow::open();
    SCREE_TRY(window);
    return Sandbox(scene, options, **window, std::move(*look)).run();
}

} // namespace scree
