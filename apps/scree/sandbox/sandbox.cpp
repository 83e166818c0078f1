#include "sandbox/sandbox.h"

#include "core/fail.h"
#include "io/descriptions/scene_file.h"
#include "io/files.h"
#include "sandbox/panel.h"
#include "sandbox/quick_save.h"
#include "sandbox/reload.h"
#include "sandbox/scene_menu.h"
#include "sandbox/scene_view.h"
#include "sandbox/step_clock.h"
#include "sandbox/stopwatch.h"
#include "scene/player_plan.h"

namespace scree {
namespace {

std::string with_warnings(std::string news, Scene& scene) {
    for (const std::string& warning : scene.take_warnings())
        news += "\n" + warning;
    return news;
}

/// A scene from the menu, ready to be played.
struct Choice {
    Scene scene;
    SceneLook look;
    SandboxOptions options;
};

/// Its options owe nothing to the last scene's, whose overrides and save are not its own.
Result<Choice> built_in_choice(std::string_view name, const SandboxOptions& last, const ViewSettings& view) {
    SandboxOptions options{.on_step = last.on_step, .view = view, .threads = last.threads};
    options.reload = [name] { return read_scene(name); };
    options.restart = [name, threads = last.threads] {
        return read_scene(name).and_then([&](const SceneDef& def) {
            return Scene::create(def, {.threads = threads, .keep_changes = true});
        });
    };
    auto scene = options.restart();
    SCREE_TRY(scene);
    auto look = SceneLook::create(*scene);
    SCREE_TRY(look);
    return Choice{std::move(*scene), std::move(*look), std::move(options)};
}

class Sandbox {
public:
    Sandbox(Scene& scene, const SandboxOptions& options, AppWindow& window, SceneLook look)
        : scene_(scene), options_(options), window_(window),
          view_(scene, std::move(look), window, options.view), panel_(scene.def()), clock_(scene.def().rate),
          quick_save_(options.save, scene.def(), options.threads) {}

    /// Until the player quits, or chooses another scene.
    Result<std::optional<Choice>> run();

private:
    Result<> play_frame(double seconds);
    Result<> menu_frame(double seconds);
    void open_menu();
    void obey(Command command);
    void reload();
    void reset();
    void load();
    Result<> adopt(Result<Scene> fresh);
    void shoot(Aim aim);
    void switch_method();
    void bring_vehicle();
    void drop(const std::string& path);
    void drive();
    void walk();
    Result<> simulate(double seconds);
    void draw_interface();
    std::string title() const;
    Ray ray_at(Aim aim) const { return ray_through(view_.rig.camera(), aim.x, aim.y); }
    Player player() const { return player_of(scene_.def()); }
    bool finished() const {
        return quit_ || choice_ ||
               (options_.seconds && scene_.time() + clock_.step() / 2 >= *options_.seconds);
    }

    Scene& scene_;
    const SandboxOptions& options_;
    AppWindow& window_;
    SceneView view_;
    Controls controls_;
    Panel panel_;
    StepClock clock_;
    QuickSave quick_save_;
    SceneMenu menu_;
    std::optional<Choice> choice_;
    bool autopilot_ = player_follows_plan(scene_); ///< Until the player first touches the controls.
    bool recording_ = scene_.recording_position().has_value();
    bool paused_ = false, quit_ = false, reload_failed_ = false;
    bool show_panel_ = true, show_help_ = true;
};

Result<std::optional<Choice>> Sandbox::run() {
    Stopwatch frame;
    while (!finished() && window_.begin_frame()) {
        const double seconds = std::min(frame.lap(), 0.5);
        SCREE_TRY(menu_.is_open() ? menu_frame(seconds) : play_frame(seconds));
        window_.end_frame();
    }
    SCREE_TRY(quick_save_.finish());
    return std::move(choice_);
}

Result<> Sandbox::play_frame(double seconds) {
    controls_.update(window_, view_.rig.flying(), static_cast<float>(seconds));
    if (const auto digit = controls_.digit(); digit && *digit < WeaponPicker::slots) {
        panel_.weapon.choose(*digit);
        view_.notice.tell(panel_.weapon.description());
    }
    // After the choice of weapon, which a slow frame may bring together with the shot.
    for (const Command command : controls_.commands())
        obey(command);
    if (const auto& aim = controls_.click())
        shoot(*aim);
    for (const std::string& path : window_.drops())
        drop(path);
    SCREE_TRY(simulate(seconds));
    SCREE_TRY(view_.draw(scene_.take_changes(), controls_.camera(), clock_.lag(), seconds));
    quick_save_.update(scene_, view_.notice);
    draw_interface();
    return {};
}

/// The scene stands still behind the menu.
Result<> Sandbox::menu_frame(double seconds) {
    SCREE_TRY(view_.draw(scene_.take_changes(), {}, clock_.lag(), seconds));
    window_.set_title(title() + " - scene menu");
    if (const auto name = menu_.draw(window_.presses())) {
        if (auto choice = built_in_choice(*name, options_, view_.settings))
            choice_ = std::move(*choice);
        else
            view_.notice.warn("not opened, so nothing has changed: " + choice.error().message);
    }
    return {};
}

void Sandbox::open_menu() {
    if (options_.has_outputs) {
        view_.notice.tell("This run is to write files of this scene, so it cannot open another");
        return;
    }
    window_.capture_mouse(false);
    menu_.open(scene_.def().name);
}

void Sandbox::obey(Command command) {
    switch (command) {
    case Command::reload: reload(); break;
    case Command::recover:
        if (player() == Player::vehicle)
            scene_.recover_vehicle(0);
        view_.remember_poses();
        break;
    case Command::reset: reset(); break;
    case Command::save: quick_save_.save(scene_, view_.notice); break;
    case Command::load: load(); break;
    case Command::choose_scene: open_menu(); break;
    case Command::pause:
        paused_ = !paused_;
        view_.notice.tell(paused_ ? "Paused" : "");
        break;
    case Command::toggle_panel: show_panel_ = !show_panel_; break;
    case Command::toggle_help: show_help_ = !show_help_; break;
    case Command::smaller_shots:
    case Command::larger_shots:
        panel_.weapon.scale(command == Command::larger_shots ? 1.4f : 1 / 1.4f);
        view_.notice.tell(panel_.weapon.description());
        break;
    case Command::next_pattern:
        panel_.weapon.choose_next();
        view_.notice.tell(panel_.weapon.description());
        break;
    case Command::switch_method: switch_method(); break;
    case Command::bring_vehicle: bring_vehicle(); break;
    case Command::fire: shoot(view_.rig.sights()); break;
    case Command::quit:
        quit_ = !window_.mouse_captured();
        window_.capture_mouse(false);
        break;
    default: view_.obey(command);
    }
}

void Sandbox::reset() {
    if (!has_solids(scene_)) {
        scene_.reset_ground();
        // A step of no time delivers the events, even while paused.
        (void)scene_.step(0);
        view_.notice.tell("The ground is as new");
    } else if (options_.restart) {
        if (const auto restarted = adopt(options_.restart()))
            view_.notice.tell("Everything is as new");
        else
            view_.notice.warn("cannot start again: " + restarted.error().message);
    }
}

void Sandbox::load() {
    if (const auto loaded = adopt(quick_save_.load()))
        view_.notice.tell(with_warnings("Loaded " + display(quick_save_.file()), scene_));
    else
        view_.notice.warn("not loaded, so nothing has changed: " + loaded.error().message);
}

/// Another scene takes the place of the running one, unless it cannot be made or drawn.
Result<> Sandbox::adopt(Result<Scene> fresh) {
    SCREE_TRY(fresh);
    auto look = SceneLook::create(*fresh);
    SCREE_TRY(look);
    scene_ = std::move(*fresh);
    view_.restart(std::move(*look));
    clock_ = StepClock(scene_.def().rate);
    autopilot_ = player_follows_plan(scene_);
    return {};
}

void Sandbox::reload() {
    if (!options_.reload)
        return;
    const auto reloaded = options_.reload().and_then([&](const SceneDef& def) {
        return apply_reload(def, scene_, view_.look).map([&] { view_.sky = def.sky; });
    });
    reload_failed_ = !reloaded;
    if (reloaded)
        view_.notice.tell("Reloaded");
    else
        view_.notice.warn("reload failed, so nothing has changed: " + reloaded.error().message);
}

void Sandbox::shoot(Aim aim) {
    if (const auto hit = scene_.fire(ray_at(aim), panel_.weapon.weapon()); !hit)
        view_.notice.warn(hit.error().message);
}

void Sandbox::switch_method() {
    if (const auto method = scene_.switch_method(ray_at(view_.rig.sights())))
        view_.notice.tell(method->empty() ? "There is no solid under the crosshair" : "Method: " + *method);
    else
        view_.notice.warn(method.error().message);
}

void Sandbox::bring_vehicle() {
    if (scene_.world().planet() == nullptr || player() != Player::vehicle || !view_.rig.flying())
        return;
    if (const auto moved = scene_.teleport(0, lat_lon_of(view_.rig.camera().eye)); !moved) {
        view_.notice.warn(moved.error().message);
        return;
    }
    autopilot_ = false;
    view_.remember_poses();
    view_.notice.tell("The vehicle is below you");
}

void Sandbox::drop(const std::string& path) {
    const std::filesystem::path file = std::u8string(path.begin(), path.end());
    const auto dropped = scene_.drop_model(file, ray_at(view_.rig.sights()));
    const std::string news = with_warnings("Placed " + display(file.filename()), scene_);
    if (dropped)
        view_.notice.tell(news);
    else
        view_.notice.warn(dropped.error().message);
}

void Sandbox::walk() {
    constexpr double hurry = 1.8;
    const Stride stride = controls_.stride();
    autopilot_ = autopilot_ && stride.right == 0 && stride.forward == 0;
    const DVec2 ahead = horizontal(
        rotate(inverse(scene_.to_world({}).rotation), view_.rig.camera().target - view_.rig.camera().eye));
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
    const Stopwatch busy;
    bool stepped = false;
    clock_.add(paused_ ? 0 : seconds);
    while (!paused_ && !finished() && busy.seconds() < max_busy && clock_.take_step()) {
        if (player() == Player::vehicle)
            drive();
        if (player() == Player::walker)
            walk();
        view_.remember_poses();
        const Stopwatch step;
        SCREE_TRY(scene_.step(clock_.step()));
        const double step_ms = 1000 * step.seconds();
        panel_.record_step(step_ms);
        if (options_.on_step)
            options_.on_step(step_ms);
        stepped = true;
    }
    if (stepped || paused_)
        controls_.consume_taps();
    const auto position = scene_.recording_position();
    if (std::exchange(recording_, position.has_value()) && !recording_)
        view_.notice.warn("the recording is lost: " + position.error().message);
    return {};
}

void Sandbox::draw_interface() {
    if (show_panel_)
        if (const auto edited = panel_.draw(scene_, view_.settings, view_.place(), !window_.mouse_captured());
            !edited)
            view_.notice.tell(edited.error().message);
    draw_crosshair(view_.rig.sights());
    if (show_help_)
        draw_hint(scene_, autopilot_);
    view_.draw_captions(draw_help(scene_, show_help_, view_.rig), 0);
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
                            at.longitude / radians(1.0), length(view_.rig.camera().eye) - planet->radius());
    } else if (player() == Player::walker) {
        const DVec3 at = scene_.walker(0).pose.position;
        text += fmt::format(" - walker at {:.0f}, {:.0f}", at.x, at.z);
    }
    if (scene_.edits() > 0)
        text += fmt::format(" - {} edit{}", scene_.edits(), scene_.edits() == 1 ? "" : "s");
    if (const double removed = scene_.world().solid_totals().removed; removed > 0)
        text += fmt::format(" - {:.2f} m³ of solids removed", removed);
    return text + view_.status() + (recording_ ? " - recording" : "") + (paused_ ? " - paused" : "") +
           (reload_failed_ ? " - reload failed" : "");
}

} // namespace

Result<> play(Scene& scene, const SandboxOptions& options) {
    auto look = SceneLook::create(scene);
    SCREE_TRY(look);
    const auto window = AppWindow::open();
    SCREE_TRY(window);
    auto choice = Sandbox(scene, options, **window, std::move(*look)).run();
    while (choice && *choice) {
        Choice next = std::move(**choice);
        scene = std::move(next.scene);
        choice = Sandbox(scene, next.options, **window, std::move(next.look)).run();
    }
    SCREE_TRY(choice);
    return {};
}

} // namespace scree
