#include "sandbox/replay_window.h"

#include "core/fail.h"
#include "sandbox/panel.h"
#include "sandbox/scene_view.h"
#include "sandbox/stopwatch.h"
#include "sandbox/timeline.h"

namespace scree {
namespace {

class ReplayWindow {
public:
    ReplayWindow(Replay& replay, const WatchOptions& options, AppWindow& window, SceneLook look)
        : replay_(replay), options_(options), window_(window),
          view_(replay.scene(), std::move(look), window, options.view), panel_(replay.scene().def()),
          transport_(replay), renewals_(replay.renewals()) {
        if (options.seconds) {
            transport_.toggle();
            transport_.go_to_time(*options.seconds);
        }
    }

    Result<> run();

private:
    void obey(Command command);
    Result<> advance();
    Result<> play(double seconds);
    void draw_interface();
    std::string title() const;

    Replay& replay_;
    const WatchOptions& options_;
    AppWindow& window_;
    SceneView view_;
    Controls controls_;
    Panel panel_;
    Transport transport_;
    int renewals_; ///< Of the scene that the view has.
    bool quit_ = false, show_panel_ = true, show_help_ = true;
};

Result<> ReplayWindow::run() {
    Stopwatch frame;
    while (!quit_ && window_.begin_frame()) {
        const double seconds = std::min(frame.lap(), 0.5);
        controls_.update(window_, view_.rig.flying(), static_cast<float>(seconds));
        controls_.consume_taps();
        for (const Command command : controls_.commands())
            obey(command);
        if (const auto digit = controls_.digit(); digit && *digit < std::ssize(debug_layers)) {
            bool& shown = view_.settings.debug.*debug_layers[*digit].flag;
            shown = !shown;
        }
        read_transport_keys(transport_, replay_.recording());
        SCREE_TRY(play(seconds));
        SCREE_TRY(view_.draw(replay_.take_changes(), controls_.camera(), transport_.lag(), seconds));
        draw_interface();
        window_.end_frame();
    }
    return {};
}

void ReplayWindow::obey(Command command) {
    switch (command) {
    case Command::pause: transport_.toggle(); break;
    case Command::smaller_shots: transport_.step_by(-1); break;
    case Command::larger_shots: transport_.step_by(1); break;
    case Command::toggle_panel: show_panel_ = !show_panel_; break;
    case Command::toggle_help: show_help_ = !show_help_; break;
    case Command::quit:
        quit_ = !window_.mouse_captured();
        window_.capture_mouse(false);
        break;
    default: view_.obey(command);
    }
}

Result<> ReplayWindow::advance() {
    view_.remember_poses();
    const Stopwatch step;
    SCREE_TRY(replay_.advance());
    const double step_ms = 1000 * step.seconds();
    panel_.record_step(step_ms);
    if (options_.on_step)
        options_.on_step(step_ms);
    return {};
}

Result<> ReplayWindow::play(double seconds) {
    // s between two pictures. A seek has longer, so that a step back seldom shows the steps that lead to it.
    const double max_busy = transport_.seeking() ? 0.25 : 0.05;
    const Stopwatch busy;
    SCREE_TRY(
        transport_.update(seconds, [&] { return busy.seconds() < max_busy; }, [&] { return advance(); }));
    for (const std::string& warning : replay_.take_warnings())
        view_.notice.warn(warning);
    if (std::exchange(renewals_, replay_.renewals()) == replay_.renewals())
        return {};
    return SceneLook::create(replay_.scene()).map([&](SceneLook look) { view_.restart(std::move(look)); });
}

void ReplayWindow::draw_interface() {
    const bool takes_mouse = !window_.mouse_captured();
    const float footer = timeline_height();
    if (show_panel_)
        panel_.draw_read_only(replay_.scene(), view_.settings, view_.place(), takes_mouse, footer);
    view_.draw_captions(draw_replay_help(replay_.scene(), show_help_, view_.rig, footer), footer);
    draw_timeline(transport_, replay_, takes_mouse);
    window_.set_title(title());
}

std::string ReplayWindow::title() const {
    std::string text = fmt::format("Scree replay: {} - step {} of {}", replay_.scene().def().name,
                                   replay_.position(), replay_.recording().length());
    if (transport_.speed() != 1)
        text += fmt::format(" - speed {:g}", transport_.speed());
    return text + view_.status() + (transport_.playing() ? "" : " - paused");
}

} // namespace

Result<> watch(Replay& replay, const WatchOptions& options) {
    auto look = SceneLook::create(replay.scene());
    SCREE_TRY(look);
    const auto window = AppWindow::open();
    SCREE_TRY(window);
    return ReplayWindow(replay, options, **window, std::move(*look)).run();
}

} // namespace scree
