#include "app/file_commands.hpp"

#include "io/input_file.hpp"
#include "io/vectors/vector_file.hpp"
#include "platform/file_dialog.hpp"
#include "scene/options/parse.hpp"
#include "scene/scene_file.hpp"
#include "workspace/preferences.hpp"

#include <tuple>

namespace relievo {
namespace {

struct Missing {
    Paths* list;
    Paths::iterator file;
};

std::optional<Missing> first_missing(Scene& scene) {
    for (Paths* files : {&scene.sources.dem, &scene.sources.texture, &scene.tools.overlays}) {
        for (auto file = files->begin(); file != files->end(); ++file) {
            try {
                require_readable(*file);
            } catch (const Error&) {
                return Missing{files, file};
            }
        }
    }
    return std::nullopt;
}

/// The dialog's title and filter.
std::pair<std::string, std::optional<FileFilter>> dialog_for(ui::FileRole role) {
    const std::string images = "png jpg jpeg bmp tga tif tiff jp2 webp img vrt gpkg pgm ppm exr zip";
    switch (role) {
    case ui::FileRole::Scene:
        return {"Open Scene", {{"Relievo scenes", "relievo"}}};
    case ui::FileRole::Overlay:
        return {"Add Overlay", {{"Tracks, places and outlines", "gpx geojson json kml kmz gpkg shp zip"}}};
    case ui::FileRole::Texture:
        return {"Open Texture", {{"Images", images}}};
    case ui::FileRole::Dem:
        return {"Open DEM",
                {{"Heightmaps and DEMs", images + " hgt asc txt xyz csv dem dt0 dt1 dt2 bil flt bin dat nc "
                                                  "grd raw r16 r32 bt ter bag sdat adf"}}};
    default:
        return {"Open a Folder of Tiles", std::nullopt};
    }
}

std::string name_of(const SceneDocument& document) {
    if (!document.file().empty()) {
        return document.file().filename();
    }
    const Sources& sources = document.scene.sources;
    return (sources.dem.empty() ? "Sample" : short_name(sources.dem)) +
           (sources.texture.empty() ? "" : " + " + short_name(sources.texture));
}

/// What the names of its outputs start with, in the working folder unless it has a file.
std::filesystem::path stem_of(const SceneDocument& document) {
    const Paths& dem = document.scene.sources.dem;
    const std::filesystem::path plain = dem.empty() ? "sample" : short_name({dem.front()});
    return std::filesystem::absolute(document.file().empty() ? plain : document.file()).replace_extension();
}

} // namespace

FileCommands::FileCommands(Workspace& workspace, ToolController& tool_controller, ui::Interface& interface,
                           ui::ViewModel& model, const WakeCallback& wake)
    : workspace_(&workspace), tool_controller_(&tool_controller), interface_(&interface), model_(&model),
      dialog_(Priority::Blocking, wake), sheet_dialog_(Priority::Blocking, wake) {}

void FileCommands::open(Paths files, ui::FileRole role) {
    model_->error.clear();
    if (const auto scene =
            role == ui::FileRole::Scene ? files.begin() : std::ranges::find_if(files, is_scene_file);
        scene != files.end()) {
        std::ignore =
            read_scene(*scene); // A damaged one is refused before the question, whose answer may write it.
        ask_about(workspace_->unsaved_here(),
                  [this, file = *scene] { open(SceneDocument(read_scene(file), file)); });
        return;
    }
    const Paths added = role == ui::FileRole::Overlay ? std::exchange(files, {}) : take_overlays(files);
    Paths& overlays = workspace_->scene().tools.overlays;
    for (const std::filesystem::path& file : added) {
        if (std::ranges::count(overlays, file) == 0) {
            overlays.push_back(file);
        }
    }
    tool_controller_->await(added);
    if (!files.empty()) {
        workspace_->opener().open(std::move(files), role);
    }
}

void FileCommands::open(SceneDocument document) {
    if (const auto missing = first_missing(document.scene)) {
        const Paths& dem = document.scene.sources.dem;
        interface_->ask_where(*missing->file, missing->list != &dem || dem.size() > 1);
        lost_ = std::move(document);
        return;
    }
    document.scene.memory_mib = workspace_->scene().memory_mib;
    tool_controller_->await(document.scene.tools.overlays);
    workspace_->open(std::move(document));
}

void FileCommands::relocate(const std::filesystem::path& found) {
    SceneDocument document = std::exchange(lost_, std::nullopt).value();
    if (const auto missing = first_missing(document.scene); missing && found.empty()) {
        missing->list->erase(missing->file);
    } else if (missing) {
        const std::filesystem::path old = std::exchange(*missing->file, std::filesystem::absolute(found));
        follow_move(document.scene, old.parent_path(), missing->file->parent_path());
    }
    open(std::move(document));
}

void FileCommands::ask_for_files(ui::FileRole role) {
    dialog_.start([role, folder = folder_](const Progress& progress) {
        const auto [title, filter] = dialog_for(role);
        return DialogResult{role, choose_files(title, filter, folder, progress)};
    });
}

void FileCommands::browse() {
    if (const ui::FileSheet* sheet = interface_->open_sheet()) {
        sheet_dialog_.start([file = sheet->file(), to_open = lost_.has_value()](const Progress& progress) {
            return choose_file(file, to_open, progress);
        });
    }
}

const SceneDocument& FileCommands::scene_to_save() const {
    return question_ ? question_->scenes.front().document : workspace_->document();
}

void FileCommands::save_scene() {
    const std::filesystem::path file = scene_to_save().file();
    if (file.empty()) {
        ask_for_name();
    } else if (scene_to_save().file_has_changed()) {
        ask_for_name();
        model_->error = file.filename().string() + " has changed since this scene was opened or saved.";
    } else {
        save_scene(file);
    }
}

void FileCommands::ask_for_name() {
    named_ = scene_to_save();
    interface_->ask_to_save(ui::Document::Scene);
    interface_->open_sheet()->name(stem_of(named_) += ".relievo");
}

void FileCommands::save_scene(const std::filesystem::path& file) {
    if (question_) {
        auto& [document, camera] = question_->scenes.front();
        document.save_as(file, camera);
        model_->recent = remember_recent({file});
    } else {
        workspace_->save_as(file);
    }
    model_->error.clear();
    model_->confirmation = "Saved " + file.string();
    note_open_files();
    discard();
}

void FileCommands::ask_about(std::vector<Workspace::Unsaved> scenes, std::function<void()> then) {
    if (scenes.empty()) {
        then();
        return;
    }
    interface_->ask_about_unsaved(name_of(scenes.front().document));
    question_ = {std::move(scenes), std::move(then)};
}

void FileCommands::discard() {
    if (auto answered = std::exchange(question_, std::nullopt)) {
        interface_->close_sheets();
        answered->scenes.erase(answered->scenes.begin());
        ask_about(std::move(answered->scenes), std::move(answered->then));
    }
}

void FileCommands::forget_cancelled() {
    if (!interface_->asking_to_save(ui::Document::Scene)) {
        if (!interface_->asking_about_unsaved()) {
            question_.reset();
        }
    } else if (!named_.is_version_of(scene_to_save())) { // Another has arrived, and the name is not for it.
        interface_->close_sheets();
    }
    if (!interface_->asking_where()) {
        lost_.reset();
    }
    if (interface_->open_sheet() == nullptr) {
        sheet_dialog_.cancel();
    }
}

bool FileCommands::poll() {
    forget_cancelled();
    ui::FileSheet* sheet = interface_->open_sheet();
    if (workspace_->has_terrain() && !workspace_->dem().preview()) {
        note_open_files();
    }
    const auto file = sheet_dialog_.take();
    if (file && sheet != nullptr) {
        sheet->name(*file);
    }
    auto choice = dialog_.take();
    if (choice && !choice->files) {
        interface_->ask_for_path(choice->role);
    } else if (choice && !choice->files->empty()) {
        open(std::move(*choice->files), choice->role);
    }
    return file || choice;
}

void FileCommands::note_open_files() {
    const Sources& sources = workspace_->terrain().terrain().sources;
    const std::filesystem::path& scene_file = workspace_->document().file();
    Paths files = sources.dem;
    files.insert(files.end(), sources.texture.begin(), sources.texture.end());
    files = scene_file.empty() ? files : Paths{scene_file};
    if (std::exchange(noted_, files) == files) {
        return;
    }

    folder_ = files.empty() ? folder_ : std::filesystem::absolute(files.front()).parent_path();
    interface_->suggest_names(stem_of(workspace_->document()));
    if (!scene_file.empty() || !sources.dem.empty()) {
        model_->recent = remember_recent(std::move(files));
    }
}

std::string FileCommands::title() const {
    const SceneDocument& document = workspace_->document();
    return name_of(document) + (document.has_unsaved_work() ? "*" : "");
}

} // namespace relievo
