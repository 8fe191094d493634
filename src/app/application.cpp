#include "app/application.hpp"

#include "app/commands.hpp"
#include "core/error.hpp"
#include "gl/context.hpp"

#include <fmt/format.h>

#include <utility>

namespace relievo {
namespace {

using namespace std::chrono_literals;

constexpr auto kTick = 80ms;          ///< Between redraws for progress bars, tooltips and key repeat.
constexpr auto kWatchfulTime = 900ms; ///< After input, for a tooltip to appear.
constexpr auto kGridPatience = 12ms;

} // namespace

Application::Application(const Call& call) : scene_(call.scene) {
    status_.findings = &inspector_.findings();
    status_.preview = &preview_.finding();
    status_.renderer = gl::renderer_name();
    status_.recent = preferences_.recent;
    scene_.memory_mib = scene_.memory_mib == Scene().memory_mib ? preferences_.memory_mib : scene_.memory_mib;
    if (call.scene_file.empty() && scene_.inspection.units == Inspection().units) {
        scene_.inspection.units = preferences_.units;
    }
    start_ = kept_ = scene_;
    awaited_overlays_ = scene_.inspection.overlays;
    opener_.set_memory(scene_.memory_mib);
    if (!call.scene_file.empty()) {
        kept_ = scene_ = {.memory_mib = scene_.memory_mib};
        open_scene(call.scene, call.scene_file);
        return;
    }
    opener_.open(call.files.empty() ? "the sample" : short_name(call.files),
                 [call](const Progress& progress) { return sources_of(call, progress); });
}

void Application::save_preferences() {
    // Only what was changed in the window: a flag is for one run.
    preferences_.memory_mib =
        scene_.memory_mib != start_.memory_mib ? scene_.memory_mib : preferences_.memory_mib;
    preferences_.units =
        scene_.inspection.units != start_.inspection.units ? scene_.inspection.units : preferences_.units;
    preferences_.window = window_.size().x > 0 ? window_.size() : preferences_.window;
    reporting_errors([&] { preferences_.save(); });
}

void Application::run() {
    Clock::time_point presented;
    std::optional<Milliseconds> sleep = 0ms;
    while (!window_.closing()) {
        DesktopWindow::wait(sleep);
        const bool input = window_.has_events();
        take_input();
        Viewport::Step step;
        if (recorder_) {
            advance_recording();
            step.resume_in = 0ms;
        } else {
            finish_jobs();
            reporting_errors([&] { keep_work(); });
            reporting_errors([&] { step = advance_terrain(); });
        }

        const bool reloading = terrain_ && (dem_watcher_->pending() || texture_watcher_->pending());
        const bool watchful = reloading || opener_.loading() || status_.loading || status_.saving ||
                              status_.rebuilding || inspector_.busy() || preview_.finding().progress ||
                              keys_down_ > 0 || Clock::now() < last_input_ + kWatchfulTime;
        sleep = controls_.moving() ? 0ms : step.resume_in;
        if (watchful) {
            sleep = std::min<Milliseconds>(sleep.value_or(kTick), kTick);
        }
        // Between steps of refinement there is nothing new to see, and on a CPU a redraw is not free.
        if (input || step.new_picture || !sleep || (watchful && Clock::now() >= presented + kTick)) {
            present();
            presented = Clock::now();
        } else if (controls_.moving() && step.resume_in != 0ms) {
            sleep = 5ms; // A key is held, but the camera has nowhere to go.
        }
    }
    save_preferences();
}

void Application::finish_jobs() {
    reporting_errors([&] {
        if (auto choice = dialog_.take()) {
            if (!choice->shown) {
                interface_.ask_for_path(choice->role);
                last_input_ = Clock::now();
            } else if (!choice->files.empty()) {
                open(std::move(choice->files), choice->role);
            }
        }
        if (const auto file = save_dialog_.take(); file && interface_.open_sheet() != nullptr) {
            interface_.open_sheet()->name(*file);
        }
        if (auto done = saver_.take()) {
            status_.confirmation = std::move(*done);
        }
        if (auto news = opener_.poll()) {
            show(std::move(*news));
        }
    });
    if (!opener_.loading() && (retreat_ || !terrain_)) {
        retreat();
    }
    status_.loading = opener_.loading();
    if (saver_.running()) {
        status_.saving->progress = saver_.progress();
    } else {
        status_.saving.reset();
    }
    if (terrain_ && !status_.loading) {
        scene_.sources = terrain_->terrain().sources; // An override that failed goes back.
    }
}

void Application::show(Opener::News news) {
    if (arriving_ && arriving_->scene.sources == news.terrain.sources) {
        if (!news.sketch) {
            show_arriving(std::move(news.terrain));
        }
        return;
    }
    const Terrain* old = terrain_ ? &terrain_->terrain() : nullptr;
    const bool was_sketch = retreat_.has_value();
    if (news.sketch && !was_sketch) {
        retreat_ = {old != nullptr ? std::optional(*old) : std::nullopt, scene_, controls_.camera(),
                    scene_file_};
    } else if (!news.sketch) {
        retreat_.reset();
    }

    if (news.reread) {
        const Arena before = arena();
        put_on_show(std::move(news.terrain));
        controls_.follow(before, arena());
        carry_viewpoints(before, arena());
        return;
    }
    // Another texture, or a better look at the same file: the view stays.
    if (old != nullptr && (old->dem == news.terrain.dem || news.reloaded ||
                           (was_sketch && old->sources == news.terrain.sources))) {
        const Placement before = terrain_->placement();
        put_on_show(std::move(news.terrain));
        Camera camera = controls_.camera();
        camera.position.y += terrain_->placement().y_of(before.datum);
        if (camera != controls_.camera()) {
            controls_.jump_to(camera);
        }
        return;
    }

    // The command line's relief and camera are for the first terrain. After that, only one heightmap of the
    // user's passes its relief on to the next.
    const Viewpoint viewpoint = old == nullptr ? scene_.viewpoint : ViewPreset::Home;
    const auto own_heightmap = [](const Terrain& terrain) {
        return terrain.dem->kind == HeightKind::Heightmap && !terrain.sources.dem.empty();
    };
    if (old != nullptr && (!own_heightmap(*old) || !own_heightmap(news.terrain))) {
        scene_.relief = {};
    }
    if (old != nullptr) { // These were of the other ground.
        scene_file_.clear();
        kept_ = {};
        scene_.viewpoints.clear();
        scene_.inspection = {.units = scene_.inspection.units, .overlays = scene_.inspection.overlays};
        scene_.exporting.max_error.reset();
        interface_.tools().selected.reset();
        scene_.look.ramp_range.reset();
        scene_.look.contour_interval.reset();
        scene_.look.water_level.reset();
    }
    put_on_show(std::move(news.terrain));
    run_panels(); // For the picture's shape.
    controls_.jump_to(arena().view(viewpoint));
}

void Application::retreat() {
    const std::optional<Retreat> back = std::exchange(retreat_, std::nullopt);
    if (back && back->terrain) {
        scene_ = back->scene;
        scene_file_ = back->scene_file;
        put_on_show(*back->terrain);
        controls_.jump_to(back->camera);
    } else {
        opener_.open_sample();
    }
}

void Application::put_on_show(Terrain terrain) {
    const bool same_files = terrain_ && terrain_->terrain().sources == terrain.sources;
    scene_.sources = terrain.sources;
    if (terrain_) {
        terrain_->open(std::move(terrain));
    } else {
        terrain_.emplace(std::move(terrain), scene_, DesktopWindow::wake);
    }
    terrain_->update(scene_, kGridPatience);
    status_.terrain = &terrain_->terrain();
    status_.warnings_dismissed = false;

    // Kept through a reload, so that a change in the middle of it is not missed.
    if (!same_files) {
        dem_watcher_.emplace(scene_.sources.dem, DesktopWindow::wake);
        texture_watcher_.emplace(scene_.sources.texture, DesktopWindow::wake);
    }
    name_window();
    press_.reset();
    status_.hovered.reset();
    reporting_errors([&] { advance_tools(); });
}

Viewport::Step Application::advance_terrain() {
    const glm::ivec2 pixels = picture_window().size();
    if (!terrain_ || pixels.x < 1 || pixels.y < 1) {
        return {};
    }
    opener_.set_memory(scene_.memory_mib);
    terrain_->update(scene_, kGridPatience);
    controls_.advance(arena());
    reporting_errors([&] { advance_tools(); });

    const Viewport::Step step =
        viewport_.advance(*terrain_, Viewport::Content::of(*terrain_, scene_, controls_.camera(), pixels));
    reporting_errors([&] { terrain_->rethrow_failure(); });
    status_.camera = controls_.camera();
    status_.touring = controls_.touring();
    status_.frame = viewport_.stats();
    status_.rebuilding = terrain_->rebuilding();
    status_.refining = step.resume_in.has_value();
    return step;
}

void Application::present() {
    update_readouts();
    imgui_.prepare_glyphs(interface_.users_text(scene_, status_));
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

Arena Application::arena() const {
    return {.land = terrain_->landscape(),
            .origin = {view_area_.origin.x, view_area_.origin.y},
            .size = {view_area_.size.x, view_area_.size.y},
            .orthographic = scene_.orthographic};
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
