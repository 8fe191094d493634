#include "app/application.hpp"

#include "app/commands.hpp"
#include "core/error.hpp"
#include "gl/context.hpp"

#include <fmt/format.h>
#include <malloc.h>

#include <utility>

namespace relievo {
namespace {

using namespace std::chrono_literals;

constexpr auto kTick = 80ms;          ///< Between redraws for progress bars, tooltips and key repeat.
constexpr auto kWatchfulTime = 900ms; ///< After input, for a tooltip to appear.

Preferences preferences_for(const Call& call) {
    Preferences preferences = Preferences::load();
    preferences.memory_mib = call.flags.contains("memory") ? call.scene.memory_mib : preferences.memory_mib;
    preferences.units = call.flags.contains("units") ? call.scene.look.units : preferences.units;
    return preferences;
}

/// A scene file's settings come later, with its terrain.
Scene first_scene(const Call& call, const Preferences& preferences) {
    Scene scene = call.scene_file.empty() ? call.scene : Scene();
    scene.memory_mib = preferences.memory_mib;
    scene.look.units = preferences.units;
    return scene;
}

} // namespace

Application::Application(const Call& call)
    : at_start_(preferences_for(call)), workspace_(first_scene(call, at_start_), DesktopWindow::wake) {
    status_.findings = &toolbox_.findings();
    status_.preview = &toolbox_.preview();
    status_.renderer = gl::renderer_name();
    status_.recent = at_start_.recent;
    if (call.scene_failure) {
        reporting_errors([&] { std::rethrow_exception(call.scene_failure); });
    }
    if (!call.scene_file.empty()) {
        files_.open(SceneDocument(call.scene, call.scene_file));
        return;
    }
    toolbox_.await(call.scene.inspection.overlays);
    workspace_.opener().open(call.files.empty() ? "the sample" : short_name(call.files),
                             [call](const Progress& progress) { return sources_of(call, progress); });
}

void Application::run() {
    Clock::time_point presented;
    std::optional<Milliseconds> sleep = 0ms;
    while (!window_.closing()) {
        DesktopWindow::wait(sleep);
        const bool input = window_.has_events();
        take_input();
        finish_jobs();
        Viewport::Step step;
        reporting_errors([&] { step = advance_terrain(); });

        const bool moving = workspace_.controls().moving();
        sleep = moving ? 0ms : step.resume_in;
        if (watchful()) {
            sleep = std::min<Milliseconds>(sleep.value_or(kTick), kTick);
        }
        // Between steps of refinement there is nothing new to see, and on a CPU a redraw is not free.
        if (input || step.new_picture || !sleep || (watchful() && Clock::now() >= presented + kTick)) {
            present();
            presented = Clock::now();
        } else if (moving && step.resume_in != 0ms) {
            sleep = 5ms; // A key is held, but the camera has nowhere to go.
        }
    }
    reporting_errors([&] { save_preferences(); });
}

bool Application::watchful() const {
    return workspace_.expecting_files() || status_.saving || status_.rebuilding || toolbox_.busy() ||
           keys_down_ > 0 || Clock::now() < last_input_ + kWatchfulTime;
}

void Application::finish_jobs() {
    reporting_errors([&] {
        if (const auto saved = saver_.advance()) {
            status_.confirmation = "Saved " + *saved;
            last_input_ = Clock::now();
        }
    });
    if (!saver_.recording()) {
        reporting_errors([&] {
            if (const auto change = workspace_.poll()) {
                take_new_terrain(*change);
            }
        });
        record_step();
    }
    reporting_errors([&] { last_input_ = files_.poll() ? Clock::now() : last_input_; });
    status_.saving = saver_.saving();
}

void Application::take_new_terrain(const Workspace::Change& change) {
    malloc_trim(0); // The last terrain's memory goes back to the system.
    status_.hovered.reset();
    if (change.reloaded) {
        status_.error.clear(); // Of the file when it was half written.
    } else {
        status_.warnings_dismissed = false;
        toolbox_.let_go();
    }
    if (change.left_unsaved_work) {
        status_.confirmation = "The last scene had unsaved work. Ctrl+Z goes back to it.";
    }
    toolbox_.advance(false);
}

void Application::record_step() {
    // A drag, a held key or a typed name is one step.
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) && keys_down_ == 0 && !ImGui::GetIO().WantTextInput) {
        workspace_.record_step();
    }
    status_.can_undo = workspace_.can_undo();
    status_.can_redo = workspace_.can_redo();
}

Viewport::Step Application::advance_terrain() {
    if (saver_.recording()) {
        viewport_.interrupt();
        return {.resume_in = 0ms};
    }
    const glm::ivec2 pixels = picture_window().size();
    if (!workspace_.has_terrain() || pixels.x < 1 || pixels.y < 1) {
        return {};
    }
    reporting_errors([&] { workspace_.advance(); });
    reporting_errors([&] { toolbox_.advance(ImGui::IsMouseDown(ImGuiMouseButton_Left)); });

    TerrainModule& terrain = workspace_.terrain();
    status_.camera = workspace_.controls().camera();
    status_.touring = workspace_.controls().touring();
    status_.rebuilding = terrain.rebuilding();
    status_.refining = false;
    const Viewport::Step step = viewport_.advance(
        terrain, Viewport::Content::of(terrain, workspace_.scene(), status_.camera, pixels));
    reporting_errors([&] { terrain.rethrow_failure(); });
    status_.frame = viewport_.stats();
    status_.refining = step.resume_in.has_value();
    return step;
}

void Application::present() {
    status_.hovered.reset();
    if (workspace_.has_terrain()) {
        window_.set_title(files_.title() + " - Relievo");
        reporting_errors([&] {
            status_.markers =
                place_markers(toolbox_.findings().placed_overlays(), toolbox_.prospect(), ui::label_size);
            const CameraControls& controls = workspace_.controls();
            if (cursor_inside_ && !ImGui::GetIO().WantCaptureMouse && !controls.dragging() &&
                !controls.moving()) {
                status_.hovered = toolbox_.cell_under_cursor();
            }
        });
    }
    imgui_.prepare_glyphs(interface_.users_text(workspace_.scene(), status_));
    run_panels();
    run_panels(); // A card takes a frame to find its size.

    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    const ImVec4 panel = ImGui::ColorConvertU32ToFloat4(ui::kPanel);
    glClearColor(panel.x, panel.y, panel.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    viewport_.present(0, picture_window());
    ImGuiHost::draw();
    window_.swap_buffers();
}

void Application::save_preferences() {
    // Only what was changed in this window, since another may have stored its own meanwhile.
    Preferences stored = Preferences::load();
    const Scene& scene = workspace_.scene();
    stored.memory_mib = scene.memory_mib != at_start_.memory_mib ? scene.memory_mib : stored.memory_mib;
    stored.units = chosen_units_.value_or(stored.units);
    stored.window = window_.size().x > 0 ? window_.size() : stored.window;
    stored.save();
}

void Application::reporting_errors(const std::function<void()>& work) {
    try {
        work();
    } catch (const std::exception& error) {
        if (const std::string message = describe(error); std::exchange(status_.error, message) != message) {
            fmt::print(stderr, "relievo: {}\n", message);
        }
        last_input_ = std::max(last_input_, Clock::now() - kWatchfulTime + kTick);
    }
}

Window Application::picture_window() const {
    const float density = window_.density();
    const glm::ivec2 pixels = window_.pixels();
    const glm::ivec2 top_left(glm::vec2(view_area_.origin.x, view_area_.origin.y) * density);
    const glm::ivec2 size(glm::vec2(view_area_.size.x, view_area_.size.y) * density);
    const glm::ivec2 bottom_left(top_left.x, pixels.y - top_left.y - size.y);
    return Window{bottom_left, bottom_left + size}.clipped(whole(pixels));
}

} // namespace relievo
