#include "app/file_commands.hpp"

#include "app/preferences.hpp"
#include "raster/input_file.hpp"
#include "raster/vector_file.hpp"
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

/// Points each file that is missing at one that lies as far from `to` as it lay from `from`, if there is one.
void follow_move(Scene& scene, const std::filesystem::path& from, const std::filesystem::path& to) {
    for (Paths* files : {&scene.sources.dem, &scene.sources.texture, &scene.inspection.overlays}) {
        for (std::filesystem::path& file : *files) {
            const std::filesystem::path moved = (to / file.lexically_relative(from)).lexically_normal();
            std::error_code unreachable;
            file = !exists(file, unreachable) && exists(moved, unreachable) ? moved : file;
        }
    }
}

} // namespace

FileCommands::FileCommands(Workspace& workspace, Toolbox& toolbox, ui::Interface& interface,
                           ui::Status& status, const Wake& wake)
    : workspace_(&workspace), toolbox_(&toolbox), interface_(&interface), status_(&status), dialog_(wake),
      sheet_dialog_(wake) {}

void FileCommands::open(Paths files, ui::Role role) {
    status_->error.clear();
    if (const auto scene =
            role == ui::Role::Scene ? files.begin() : std::ranges::find_if(files, is_scene_file);
        scene != files.end()) {
        unless_work_is_lost([this, document = SceneDocument(read_scene(*scene), *scene)] { open(document); });
        return;
    }
    const Paths added = role == ui::Role::Overlay ? std::exchange(files, {}) : take_overlays(files);
    Paths& overlays = workspace_->scene().inspection.overlays;
    for (const std::filesystem::path& file : added) {
        if (std::ranges::count(overlays, file) == 0) {
            overlays.push_back(file);
        }
    }
    toolbox_->await(added);
    if (!files.empty()) {
        workspace_->opener().open(std::move(files), role);
    }
}

void FileCommands::open(SceneDocument document) {
    if (const std::filesystem::path* missing = first_missing(document.scene.sources)) {
        interface_->ask_where(*missing);
        lost_ = std::move(document);
        return;
    }
    document.scene.memory_mib = workspace_->scene().memory_mib;
    toolbox_->await(document.scene.inspection.overlays);
    workspace_->open(std::move(document));
}

void FileCommands::relocate(const std::filesystem::path& found) {
    SceneDocument document = std::exchange(lost_, std::nullopt).value();
    if (std::filesystem::path* missing = first_missing(document.scene.sources)) {
        const std::filesystem::path old = std::exchange(*missing, std::filesystem::absolute(found));
        follow_move(document.scene, old.parent_path(), missing->parent_path());
    }
    open(std::move(document));
}

void FileCommands::ask_for_files(ui::Role role) {
    dialog_.start(
        [role, folder = folder_](const Progress& progress) { return choose_files(role, folder, progress); });
}

void FileCommands::browse() {
    if (const ui::FileSheet* sheet = interface_->open_sheet()) {
        sheet_dialog_.start([file = sheet->file(), to_open = lost_.has_value()](const Progress& progress) {
            return choose_file(file, to_open, progress);
        });
    }
}

void FileCommands::save_scene() {
    if (const std::filesystem::path file = workspace_->document().file(); !file.empty()) {
        save_scene(file);
    } else {
        interface_->ask_to_save(ui::Document::Scene);
    }
}

void FileCommands::save_scene(const std::filesystem::path& file) {
    const auto then = std::exchange(after_saving_, nullptr);
    workspace_->save_as(file);
    status_->error.clear();
    status_->confirmation = "Saved " + file.string();
    note_open_files();
    if (then) {
        then();
    }
}

void FileCommands::unless_work_is_lost(std::function<void()> then) {
    if (workspace_->document().has_unsaved_work()) {
        after_saving_ = std::move(then);
        interface_->ask_about_unsaved();
    } else {
        then();
    }
}

void FileCommands::discard() {
    if (const auto then = std::exchange(after_saving_, nullptr)) {
        then();
    }
}

bool FileCommands::poll() {
    ui::FileSheet* sheet = interface_->open_sheet();
    if (sheet == nullptr && !interface_->asking_about_unsaved()) { // Any question has been cancelled.
        after_saving_ = nullptr;
        lost_.reset();
        sheet_dialog_.cancel();
    }
    if (workspace_->has_terrain() && !workspace_->dem().sketch()) {
        note_open_files();
    }
    const auto file = sheet_dialog_.take();
    if (file && sheet != nullptr) {
        sheet->name(*file);
    }
    auto choice = dialog_.take();
    if (choice && !choice->shown) {
        interface_->ask_for_path(choice->role);
    } else if (choice && !choice->files.empty()) {
        open(std::move(choice->files), choice->role);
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
    std::filesystem::path stem = sources.dem.empty() ? "sample" : short_name({sources.dem.front()});
    stem = scene_file.empty() ? stem : scene_file;
    interface_->suggest_names(std::filesystem::absolute(stem).replace_extension());
    if (!scene_file.empty() || !sources.dem.empty()) {
        status_->recent = remember_recent(std::move(files));
    }
}

std::string FileCommands::title() const {
    const SceneDocument& document = workspace_->document();
    if (!document.file().empty()) {
        return document.file().filename().string() + (document.has_unsaved_work() ? "*" : "");
    }
    const Sources& sources = workspace_->terrain().terrain().sources;
    return (sources.dem.empty() ? "Sample" : short_name(sources.dem)) +
           (sources.texture.empty() ? "" : " + " + short_name(sources.texture));
}

} // namespace relievo
