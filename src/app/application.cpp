#include "app/application.hpp"

#include "cli/commands.hpp"
#include "core/error.hpp"
#include "gl/context.hpp"
#include "io/remote/http_client.hpp"
#include "platform/process.hpp"
#include "scene/layers/presets.hpp"
#include "ui/widgets/widget_map.hpp"
#include "workspace/tools/export.hpp"

#include <fmt/format.h>

#include <utility>

namespace relievo {
namespace {

using namespace std::chrono_literals;

constexpr auto kTick = 80ms;          ///< Between redraws for progress bars, tooltips and key repeat.
constexpr auto kWatchfulTime = 900ms; ///< After input, for a tooltip to appear.

Preferences preferences_for(const ParsedArguments& arguments) {
    Preferences preferences = Preferences::load();
    preferences.memory_mib =
        arguments.flags.contains("memory") ? arguments.scene.memory_mib : preferences.memory_mib;
    preferences.units = arguments.flags.contains("units") ? arguments.scene.look.units : preferences.units;
    return preferences;
}

/// A scene file's settings come later, with its terrain.
Scene first_scene(const ParsedArguments& arguments, const Preferences& preferences) {
    Scene scene = arguments.scene_file.empty() ? arguments.scene : window_defaults();
    scene.memory_mib = preferences.memory_mib;
    scene.look.units = preferences.units;
    return scene;
}

} // namespace

Application::Application(const ParsedArguments& arguments)
    : at_start_(preferences_for(arguments)),
      workspace_(first_scene(arguments, at_start_), DesktopWindow::wake) {
    model_.tools = &tools_;
    model_.places = &places_;
    model_.renderer = gl::renderer_name();
    model_.recent = at_start_.recent;
    model_.chosen_language =
        arguments.language != nullptr ? arguments.language : find_language(at_start_.language);
    if (arguments.scene_failure) {
        reporting_errors([&] { std::rethrow_exception(arguments.scene_failure); });
    }
    if (!arguments.scene_file.empty()) {
        const OnlineArguments& online = arguments.online;
        files_.open(SceneDocument(arguments.scene, arguments.scene_file),
                    online.consent || online.offline || online.from_scene.empty());
        return;
    }
    workspace_.open_first(arguments.files.empty() ? tr("the sample") : short_name(arguments.files),
                          [arguments](const Progress& progress) { return roles_of(arguments, progress); });
}

void Application::run() {
    Clock::time_point presented;
    std::optional<Milliseconds> sleep = 0ms;
    const auto turn = [&] {
        const auto woken = Clock::now();
        const bool input = window_.has_events();
        take_input();
        take_gamepad();
        finish_jobs();
        Viewport::Step step;
        reporting_errors([&] { step = advance_terrain(); });

        const bool moving = workspace_.controller().moving() || workspace_.playing() == Motion::Day;
        sleep = moving ? 0ms : step.resume_in;
        if (watchful() || gamepad_) {
            sleep = std::min<Milliseconds>(sleep.value_or(kTick), kTick);
        }
        // Between steps of refinement there is nothing new to see, and on a CPU a redraw is not free.
        const bool polling = gamepad_ && presented > last_input_ + kWatchfulTime && !model_.refining;
        if (input || step.new_picture || (!moving && !model_.refining && !watchful() && !polling) ||
            (watchful() && Clock::now() >= presented + kTick)) {
            present();
            presented = Clock::now();
            if (step.new_picture && !page_) {
                viewport_.record_turn(presented - woken);
            }
        } else if (moving && step.resume_in != 0ms) {
            sleep = 5ms; // A key is held, but the camera has nowhere to go.
        }
    };
    while (!window_.closing()) {
        window_.wait(sleep, turn);
        turn();
    }
    reporting_errors([&] {
        files_.finish();
        save_preferences();
    });
}

bool Application::watchful() const {
    return workspace_.expecting_files() || model_.saving || model_.rebuilding || tools_.busy() ||
           places_.busy() || (page_ && page_->busy()) || keys_down_ > 0 ||
           Clock::now() < last_input_ + kWatchfulTime;
}

void Application::finish_jobs() {
    reporting_errors([&] {
        if (const auto saved = saver_.advance()) {
            model_.confirmation = tr("Saved {}", *saved);
            last_input_ = Clock::now();
        }
    });
    reporting_errors([&] { last_input_ = files_.poll() ? Clock::now() : last_input_; });
    // With no terrain, the workspace would open the sample before the first scene had been looked at.
    if (!saver_.recording() && (workspace_.has_terrain() || !files_.reading_scene())) {
        reporting_errors([&] {
            if (const auto change = workspace_.poll()) {
                take_new_terrain(*change);
            }
        });
        record_step();
    }
    files_.note_open_files();
    follow_places();
    model_.saving = saver_.saving();
}

void Application::take_new_terrain(const Workspace::Change& change) {
    release_free_memory(); // That of the last terrain.
    model_.hovered.reset();
    model_.warnings_dismissed &= change.reloaded || !(change.new_notes || change.new_scene);
    if (change.reloaded) {
        model_.error.clear(); // Of the file when it was half written.
    }
    if (change.new_scene) {
        tool_controller_.let_go();
    }
    if (change.left_unsaved_work) {
        model_.confirmation = tr("The last scene had unsaved work. Ctrl+Z goes back to it.");
    }
    advance_tools();
    if (!change.error.empty()) {
        throw Error(change.error);
    }
}

void Application::advance_tools() {
    const CameraController& controller = workspace_.controller();
    TerrainModule& terrain = workspace_.terrain();
    const bool pointing =
        cursor_inside_ && !ImGui::GetIO().WantCaptureMouse && !controller.dragging() && !controller.moving();
    const ToolInteraction use{.active = interface_.tools().active,
                              .hovered = pointing ? tool_controller_.cell_under_cursor() : std::nullopt,
                              .dragging = ImGui::IsMouseDown(ImGuiMouseButton_Left),
                              .timeout = 10ms,
                              .drawing = interface_.tools().drawing,
                              .preview_turn = interface_.tools().preview_turn,
                              .preview_pixels =
                                  glm::vec2(interface_.tools().preview_size) * window_.density()};
    model_.hovered = readout_.follow(terrain.terrain().dem, controller.collider(), use.hovered);
    tools_.follow(terrain.terrain(), workspace_.scene(), use);
    model_.annotations = tools_.annotations(page_ ? std::nullopt : use.active);
    terrain.annotate(model_.annotations);
    // The Export card says why a cut is not on show. With no card, a message does.
    if (std::exchange(model_.cut_error, terrain.cut_error()) != terrain.cut_error() &&
        !terrain.cut_error().empty() && use.active != tool_of<ExportTool>() && !workspace_.loading()) {
        model_.error = terrain.cut_error();
    }

    const auto* exporter = static_cast<const Task<ExportTool>*>(tools_.task(tool_of<ExportTool>()));
    model_.print_preview =
        print_texture_.follow(std::array{exporter != nullptr ? exporter->preview() : nullptr}).front();
}

/// Only an overlay that has just been added is worth a message: not one that stays from another DEM.
void Application::report_new_overlays() {
    const std::vector<LoadedVectors>& all = workspace_.terrain().terrain().vectors;
    std::erase_if(known_overlays_, [&](const std::filesystem::path& file) {
        return std::ranges::count(all, file, &LoadedVectors::input) == 0;
    });
    for (const LoadedVectors& vectors : all) {
        if (!vectors.loading && std::ranges::count(known_overlays_, vectors.input) == 0) {
            known_overlays_.push_back(vectors.input);
            if (!vectors.error.empty()) {
                throw Error(vectors.error);
            }
        }
    }
}

void Application::follow_thumbnails() {
    std::vector<std::shared_ptr<const Image>> images;
    if (interface_.showing_layers()) {
        images = thumbnails_.follow(workspace_.terrain().terrain(), workspace_.scene(),
                                    workspace_.terrain().placement());
    } else {
        thumbnails_.clear(); // They hold on to the terrain.
    }
    const std::vector<GLuint> textures = thumbnail_textures_.follow(images);
    model_.thumbnails.clear();
    for (std::size_t i = 0; i < images.size(); ++i) {
        model_.thumbnails.push_back({textures[i], images[i] ? images[i]->size() : glm::ivec2(0)});
    }
}

void Application::follow_flight() {
    const Tour* tour = interface_.showing_viewpoints() && model_.touring == Motion::Still
                           ? flight_.follow(workspace_.scene(), workspace_.controller())
                           : nullptr;
    model_.flight_path = tour != nullptr ? flight_.path() : std::vector<glm::dvec3>();
    model_.flight_stops = tour != nullptr ? tour->stops() : std::vector<Camera>();
}

void Application::follow_places() {
    const bool was_busy = places_.busy();
    places_.follow(interface_.place_queries());
    const auto& map = places_.map().value;
    model_.place_map = place_map_texture_.follow(std::array{map ? map->picture : nullptr}).front();
    model_.offline = HttpClient::shared().offline();
    last_input_ = was_busy ? Clock::now() : last_input_; // An answer may lead the sheet to its next question.
}

void Application::record_step() {
    // A drag, a held key or a typed name is one step.
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) && keys_down_ == 0 && !ImGui::GetIO().WantTextInput) {
        workspace_.record_step();
    }
    model_.can_undo = workspace_.can_undo();
    model_.can_redo = workspace_.can_redo();
}

Viewport::Step Application::advance_terrain() {
    if (saver_.recording()) {
        viewport_.interrupt();
        return {.resume_in = 0ms};
    }
    const glm::ivec2 pixels = picture_rect().size();
    if (!workspace_.has_terrain() || pixels.x < 1 || pixels.y < 1) {
        return {};
    }
    const std::optional<ImVec2> page_room = interface_.page_room();
    if (page_room && !page_) {
        page_.emplace(DesktopWindow::wake);
    } else if (!page_room) {
        page_.reset();
        model_.page = {};
    }
    reporting_errors([&] { workspace_.advance(); });
    reporting_errors([&] {
        advance_tools();
        report_new_overlays();
    });

    TerrainModule& terrain = workspace_.terrain();

    model_.touring = workspace_.playing();
    model_.rebuilding = terrain.rebuilding();
    model_.refining = false;
    if (page_room) {
        return advance_page(*page_room);
    }
    const Viewport::Step step =
        viewport_.advance(terrain, Viewport::Content::of(terrain, workspace_.scene(),
                                                         workspace_.controller().camera(), pixels));
    if (std::exchange(model_.read_failures, viewport_.failures()).empty() && !model_.read_failures.empty()) {
        reporting_errors(
            [&] { throw_if_any(model_.read_failures); }); // Once. The status bar keeps it on show.
        read_error_ = model_.error;
    } else if (model_.read_failures.empty() && !model_.error.empty() &&
               std::exchange(read_error_, "") == model_.error) {
        model_.error.clear();
    }
    model_.frame = viewport_.stats();
    model_.refining = viewport_.refining();
    return step;
}

/// The view stays as it is meanwhile, under the sheet.
Viewport::Step Application::advance_page(ImVec2 room) {
    TerrainModule& terrain = workspace_.terrain();
    const CameraController& controller = workspace_.controller();
    viewport_.interrupt();
    model_.picture_camera = controller.refitted(picture_framing(workspace_.scene()));
    const bool changed = page_->advance(
        terrain,
        ShotSetup::of(terrain, workspace_.scene(), model_.picture_camera, tools_.overlays().placed()),
        glm::max(glm::vec2(room.x, room.y) * window_.density(), 8.0F),
        ImGui::IsAnyMouseDown() || controller.moving());
    model_.page = page_->shown();
    model_.page_texture = page_texture_.follow(std::array{model_.page.picture}).front();
    model_.refining = page_->drawing();
    return {.new_picture = changed,
            .resume_in = changed || page_->drawing() ? std::optional(0ms) : std::nullopt};
}

void Application::present() {
    if (workspace_.has_terrain()) {
        window_.set_title(files_.title() + " - Relievo");
        reporting_errors([&] {
            const CameraController& controller = workspace_.controller();
            model_.markers = place_markers(tools_.overlays().placed(), controller.collider(),
                                           controller.view(), ui::label_size);
            follow_thumbnails();
            follow_flight();
        });
    }
    imgui_.prepare_glyphs(interface_.users_text(workspace_.scene(), model_));
    run_panels();
    run_panels_and_map_widgets(); // A card takes a frame to find its size.

    // The previews change with no change of their triangles.
    const bool busy = !page_ && (model_.print_preview == 0 || !ImGui::IsAnyItemActive()) &&
                      (workspace_.controller().moving() || ImGui::IsAnyMouseDown());
    reporting_errors([&] {
        const CellRect view = picture_rect();
        panel_cache_.draw_around(view, window_.pixels(), busy);
        viewport_.present(0, view);
    });
    panel_cache_.draw_rest();
    window_.swap_buffers(!model_.saving);
}

void Application::run_panels_and_map_widgets() {
    if (widget_map_file_.empty()) {
        run_panels();
        return;
    }
    const ui::WidgetMap map;
    run_panels();
    if (std::exchange(widget_map_, map.text()) != map.text()) {
        reporting_errors([&] { write_whole(widget_map_file_, widget_map_); });
    }
}

void Application::save_preferences() {
    // Only what was changed in this window, since another may have stored its own meanwhile.
    Preferences stored = Preferences::load();
    const Scene& scene = workspace_.scene();
    stored.memory_mib = scene.memory_mib != at_start_.memory_mib ? scene.memory_mib : stored.memory_mib;
    stored.units = chosen_units_.value_or(stored.units);
    stored.language = chosen_language_.value_or(stored.language);
    stored.window = window_.size().x > 0 && !window_.full_screen() ? window_.size() : stored.window;
    stored.save();
}

void Application::reporting_errors(const std::function<void()>& work) {
    try {
        work();
    } catch (const std::exception& error) {
        if (const std::string message = describe(error); std::exchange(model_.error, message) != message) {
            fmt::print(stderr, "relievo: {}\n", message);
        }
        if (const auto* failed_import = dynamic_cast<const ImportError*>(&error)) {
            model_.import_error = *failed_import;
        }
        last_input_ = std::max(last_input_, Clock::now() - kWatchfulTime + kTick);
    }
}

CellRect Application::picture_rect() const {
    const float density = window_.density();
    const glm::ivec2 pixels = window_.pixels();
    const glm::ivec2 top_left(glm::vec2(view_area_.origin.x, view_area_.origin.y) * density);
    const glm::ivec2 size(glm::vec2(view_area_.size.x, view_area_.size.y) * density);
    const glm::ivec2 bottom_left(top_left.x, pixels.y - top_left.y - size.y);
    return CellRect{bottom_left, bottom_left + size}.clipped(full_rect(pixels));
}

} // namespace relievo
