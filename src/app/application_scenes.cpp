// Keeping the user's work: scenes, undo, files that change on disk, and the question before any is lost.
#include "app/application.hpp"

#include "raster/input_file.hpp"
#include "scene/scene_file.hpp"

namespace relievo {
namespace {

/// Null if all are there.
std::filesystem::path* first_missing(Sources& sources) {
    for (Paths* files : {&sources.dem, &sources.texture}) {
        for (std::filesystem::path& file : *files) {
            try {
                require_readable(file);
            } catch (const Error&) {
                return &file;
            }
        }
    }
    return nullptr;
}

} // namespace

void Application::open_scene(Scene scene, const std::filesystem::path& file) {
    scene.memory_mib = scene_.memory_mib;
    const std::filesystem::path* missing = first_missing(scene.sources);
    if (missing != nullptr) {
        interface_.ask_where(*missing);
        lost_ = {std::move(scene), file};
        return;
    }
    status_.error.clear();
    opener_.open(file.filename(), [sources = scene.sources](const Progress&) { return sources; });
    arriving_ = {std::move(scene), file};
}

void Application::relocate(const std::filesystem::path& found) {
    auto [scene, file] = std::exchange(lost_, std::nullopt).value();
    if (std::filesystem::path* missing = first_missing(scene.sources)) {
        // Files that lay beside it have probably moved with it.
        const std::filesystem::path old = std::exchange(*missing, found).parent_path();
        for (Paths* files : {&scene.sources.dem, &scene.sources.texture, &scene.inspection.overlays}) {
            for (std::filesystem::path& each : *files) {
                const std::filesystem::path moved =
                    (found.parent_path() / each.lexically_relative(old)).lexically_normal();
                std::error_code unreachable;
                each = !exists(each, unreachable) && exists(moved, unreachable) ? moved : each;
            }
        }
    }
    open_scene(std::move(scene), file);
    if (arriving_) {
        arriving_->relocated = true;
    }
}

void Application::show_arriving(Terrain terrain) {
    const Arrival arrival = std::exchange(arriving_, std::nullopt).value();
    const bool same_ground = terrain_ && terrain_->terrain().sources.dem == terrain.sources.dem;
    scene_ = arrival.scene;
    awaited_overlays_ = arrival.file.empty() ? Paths() : scene_.inspection.overlays;
    interface_.tools().selected.reset();
    if (!arrival.file.empty() || !same_ground) {
        scene_file_ = arrival.file;
        kept_ = arrival.relocated || arrival.file.empty() ? Scene() : scene_;
    }
    put_on_show(std::move(terrain));
    run_panels(); // For the picture's shape.
    if (!arrival.file.empty() || !same_ground) {
        controls_.jump_to(arena().view(arrival.file.empty() ? ViewPreset::Home : scene_.viewpoint));
    }
}

void Application::save_scene(const std::filesystem::path& file) {
    Scene scene = scene_;
    scene.viewpoint = controls_.camera();
    scene.picture.motion = Motion::Still; // So that rendering the scene gives this picture.
    const auto then = std::exchange(after_saving_, nullptr);
    write_scene(scene, file);
    scene_file_ = file;
    kept_ = scene_;
    status_.confirmation = "Saved " + file.string();
    name_window();
    if (then) {
        then();
    }
}

bool Application::has_unsaved_work() const {
    Scene now = scene_;
    now.memory_mib = kept_.memory_mib;
    if (!scene_file_.empty()) {
        return now != kept_;
    }
    const auto marks = [](const Scene& scene) {
        const Inspection& tools = scene.inspection;
        return std::tuple(tools.pins, tools.path, tools.observer, tools.flood_from, scene.viewpoints.size());
    };
    return marks(now) != marks(kept_) && marks(now) != marks(Scene());
}

void Application::unless_work_is_lost(std::function<void()> then) {
    if (has_unsaved_work()) {
        after_saving_ = std::move(then);
        interface_.ask_about_unsaved();
    } else {
        then();
    }
}

void Application::perform_on_scene(ui::Command command) {
    using ui::Command;
    if (command == Command::Discard) {
        if (const auto then = std::exchange(after_saving_, nullptr)) {
            then();
        }
    } else if (command == Command::SaveScene || command == Command::SaveAndGoOn) {
        after_saving_ = command == Command::SaveScene ? nullptr : after_saving_;
        if (scene_file_.empty()) {
            interface_.perform(Command::SaveSceneAs, scene_);
        } else {
            save_scene(scene_file_);
        }
    } else if (!opener_.loading()) {
        history_.record(scene_);
        if (command == Command::Undo ? history_.can_undo() : history_.can_redo()) {
            go_back_to(command == Command::Undo ? history_.undo() : history_.redo());
        }
    }
}

void Application::go_back_to(const Scene& scene) {
    if (scene.sources != scene_.sources) {
        opener_.open(short_name(scene.sources.dem),
                     [sources = scene.sources](const Progress&) { return sources; });
        arriving_ = {scene};
        return;
    }
    const Arena before = arena();
    scene_ = scene;
    interface_.tools().selected.reset();
    terrain_->set_relief(scene_.relief);
    controls_.follow(before, arena());
}

void Application::record_history() {
    // A drag, a held key or a typed name is one step.
    if (terrain_ && !opener_.loading() && !ImGui::IsMouseDown(ImGuiMouseButton_Left) && keys_down_ == 0 &&
        !ImGui::GetIO().WantTextInput) {
        history_.record(scene_);
    }
    status_.can_undo = history_.can_undo();
    status_.can_redo = history_.can_redo();
}

void Application::keep_work() {
    if (!terrain_ || opener_.loading()) {
        return;
    }
    arriving_.reset();
    record_history();
    if (interface_.open_sheet() == nullptr && !interface_.asking_about_unsaved()) {
        after_saving_ = nullptr;
        lost_.reset();
    }

    const bool dem_changed = dem_watcher_->take_change();
    if (texture_watcher_->take_change() || dem_changed) {
        status_.error.clear();
        opener_.reload(dem_changed);
    }
}

void Application::name_window() {
    const Paths& dem = scene_.sources.dem;
    const Paths& texture = scene_.sources.texture;
    std::string title = dem.empty() ? "Sample" : short_name(dem);
    title += texture.empty() ? "" : " + " + short_name(texture);
    window_.set_title((scene_file_.empty() ? title : scene_file_.filename().string()) + " - Relievo");

    Paths files = dem;
    files.insert(files.end(), texture.begin(), texture.end());
    if (!scene_file_.empty() || !dem.empty()) {
        preferences_.remember(scene_file_.empty() ? files : Paths{scene_file_});
    }
    status_.recent = preferences_.recent;
    if (!files.empty()) {
        folder_ = std::filesystem::absolute(files.front()).parent_path();
    }
    const std::filesystem::path named = dem.empty() ? "sample" : short_name({dem.front()});
    std::filesystem::path stem = scene_file_.empty() ? std::filesystem::current_path() / named : scene_file_;
    interface_.suggest_names(stem.replace_extension());
}

} // namespace relievo
