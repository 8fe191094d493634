#include "app/file_commands.hpp"

#include "io/input_file.hpp"
#include "io/remote/http_client.hpp"
#include "io/vectors/vector_file.hpp"
#include "platform/disk_cache.hpp"
#include "platform/file_dialog.hpp"
#include "scene/options/parse.hpp"
#include "scene/scene_file.hpp"
#include "scene/scene_inputs.hpp"
#include "workspace/preferences.hpp"

#include <tuple>

namespace relievo {
namespace {

/// The dialog's title and filter.
std::pair<std::string, std::optional<FileFilter>> dialog_for(FileRole role) {
    const std::string images =
        "png jpg jpeg bmp tga tif tiff jp2 webp img vrt gpkg pgm ppm exr gif zip gz tgz tar 7z";
    switch (role) {
    case FileRole::Scene:
        return {tr("Open Scene"), {{tr("Relievo scenes"), "relievo"}}};
    case FileRole::Overlay:
    case FileRole::Outline:
        return {tr("Add Overlay"),
                {{tr("Tracks, places and outlines"), "gpx geojson json kml kmz gpkg shp dxf zip"}}};
    case FileRole::Cut:
        return {tr("Cut to Polygons"), {{tr("Outlines"), "geojson json kml kmz gpkg shp dxf zip"}}};
    case FileRole::Texture:
        return {tr("Open Texture"), {{tr("Images"), images}}};
    case FileRole::Layer:
        return {tr("Add Layer"), {{tr("Images and data"), images + " asc nc las laz"}}};
    case FileRole::Dem:
    case FileRole::OtherDem:
        return {tr("Open DEM"),
                {{tr("Heightmaps and DEMs"), images +
                                                 " hgt asc txt xyz csv dem dt0 dt1 dt2 bil flt bin dat nc "
                                                 "grd raw r16 r32 bt ter bag sdat adf xml dep pts las laz"}}};
    default:
        return {tr("Open a Folder of Tiles"), std::nullopt};
    }
}

Paths image_files(const Scene& scene) {
    Paths files;
    for (const Layer& layer : scene.layers) {
        if (layer.is_image()) {
            std::ranges::copy(layer.image.files, std::back_inserter(files));
        }
    }
    return files;
}

bool is_readable(const std::filesystem::path& file) {
    try {
        require_readable(file);
        return true;
    } catch (const Error&) {
        return false;
    }
}

/// Imagery would need a DEM that has a place.
bool is_for_heights(const std::filesystem::path& tiles, FileRole role, const Workspace& workspace) {
    return role == FileRole::Dem ||
           (role == FileRole::ByContent &&
            (!workspace.has_terrain() || !workspace.dem().site() ||
             Catalogue::load().source_of(tiles).kind == OnlineSource::Kind::Elevation));
}

std::string name_of(const SceneDocument& document) {
    if (!document.file().empty()) {
        return document.file().filename().string();
    }
    const Paths& dem = document.scene.dem.files;
    const Paths images = is_place(document.scene.dem) ? Paths() : image_files(document.scene);
    return (dem.empty() ? tr("Sample") : short_name(dem)) +
           (images.empty() || images == dem ? "" : " + " + short_name(images));
}

/// What the names of its outputs start with, in the working folder unless it has a file.
std::filesystem::path stem_of(const SceneDocument& document) {
    const Paths& dem = document.scene.dem.files;
    const std::filesystem::path plain = dem.empty() ? "sample" : short_name({dem.front()});
    const std::filesystem::path named = absolute_path(document.file().empty() ? plain : document.file());
    return document.file().empty() && is_place(document.scene.dem) ? named
                                                                   : named.parent_path() / named.stem();
}

} // namespace

FileCommands::FileCommands(Workspace& workspace, ui::Interface& interface, ui::ViewModel& model,
                           const WakeCallback& wake)
    : workspace_(&workspace), interface_(&interface), model_(&model), dialog_(Priority::Blocking, wake),
      reader_(Priority::Background, wake), recent_(Priority::Background, wake),
      clearing_(Priority::Background, wake), sheet_dialog_(Priority::Blocking, wake) {}

void FileCommands::open(Paths files, FileRole role, DemImport import) {
    model_->error.clear();
    if (files.size() == 1 && is_template(files.front()) && is_for_heights(files.front(), role, *workspace_)) {
        ask_for_place(files.front());
        return;
    }
    const auto scene = role == FileRole::Scene ? files.begin() : std::ranges::find_if(files, is_scene_file);
    if (scene == files.end()) {
        reader_.cancel();
        workspace_->open(std::move(files), role, std::move(import));
        return;
    }
    // It is read twice: a damaged one is refused before the question, whose answer may write it.
    reader_.start([this, file = *scene](const Progress&) {
        std::ignore = read_scene(file);
        return [this, file] {
            ask_about(workspace_->unsaved_here(), [this, file] {
                open_when_read([file] { return SceneDocument(read_scene(file), file); });
            });
        };
    });
}

void FileCommands::open(SceneDocument document, bool allowed) {
    open_when_read([document = std::move(document)] { return document; }, allowed);
}

void FileCommands::open_when_read(std::function<SceneDocument()> read, bool allowed) {
    reader_.start([this, allowed, read = std::move(read)](const Progress&) -> std::function<void()> {
        SceneDocument document = read();
        const std::vector<Paths*> lists = file_lists(document.scene);
        for (std::size_t list = 0; list < lists.size(); ++list) {
            const Paths& files = *lists[list];
            if (const auto missing = std::ranges::find_if_not(files, is_readable); missing != files.end()) {
                const Lost lost{document, list, static_cast<std::size_t>(missing - files.begin()), allowed};
                return [this, lost, file = *missing, dispensable = list > 0 || files.size() > 1] {
                    interface_->ask_where(file, dispensable);
                    lost_ = lost;
                };
            }
        }
        return [this, document, allowed] { open_found(document, allowed); };
    });
}

void FileCommands::open_found(SceneDocument document, bool allowed) {
    // Even offline, since the user may go online while it is open.
    if (const Paths addresses = addresses_of(document.scene); !allowed && !addresses.empty()) {
        interface_->ask_for_consent(name_of(document), hosts_of(addresses));
        awaiting_consent_ = std::move(document);
        return;
    }
    document.scene.memory_mib = workspace_->scene().memory_mib;
    workspace_->open(std::move(document));
}

void FileCommands::consent(bool online) {
    HttpClient::shared().set_offline(!online);
    open_found(std::exchange(awaiting_consent_, std::nullopt).value(), true);
}

void FileCommands::ask_for_place(const std::filesystem::path& tiles) {
    Catalogue catalogue = Catalogue::load();
    PlaceChoice start = PlaceChoice::of(workspace_->scene(), catalogue);
    if (!tiles.empty()) {
        const OnlineSource source = catalogue.source_of(tiles);
        const bool listed_imagery = !source.name.empty() && source.kind == OnlineSource::Kind::Imagery;
        start.elevation = listed_imagery ? start.elevation : source;
        start.imagery = listed_imagery ? std::optional(source) : std::nullopt;
        start.zoom.reset();
    }
    interface_->ask_for_place(std::move(catalogue), std::move(start));
}

void FileCommands::relocate(const std::filesystem::path& found) {
    const Lost lost = std::exchange(lost_, std::nullopt).value();
    const auto relocated = [lost, found] {
        SceneDocument document = lost.document;
        Paths& files = *file_lists(document.scene).at(lost.list);
        if (found.empty()) {
            files.erase(files.begin() + static_cast<std::ptrdiff_t>(lost.file));
            if (Layers& layers = document.scene.layers; files.empty() && lost.list <= layers.size()) {
                layers.erase(layers.begin() + static_cast<std::ptrdiff_t>(lost.list) - 1);
            }
        } else {
            const std::filesystem::path old = std::exchange(files.at(lost.file), absolute_path(found));
            follow_move(document.scene, old.parent_path(), files.at(lost.file).parent_path());
        }
        return document;
    };
    open_when_read(relocated, lost.allowed);
}

void FileCommands::clear_disk_cache() {
    clearing_.start([](const Progress&) {
        const std::uintmax_t bytes = cache_size();
        clear_cache();
        return bytes;
    });
}

void FileCommands::ask_for_files(FileRole role) {
    asking_for_ = role;
    dialog_.start([role, folder = folder_](const Progress& progress) {
        const auto [title, filter] = dialog_for(role);
        return DialogResult{choose_files(title, filter, folder, progress)};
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
        model_->error = tr("{} has changed since this scene was opened or saved.", file.filename().string());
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
    const bool signed_url = std::ranges::any_of(addresses_of(scene_to_save().scene), is_signed);
    if (question_) {
        auto& [document, camera] = question_->scenes.front();
        document.save_as(file, camera);
        remember({file});
    } else {
        workspace_->save_as(file);
    }
    model_->error.clear();
    model_->confirmation = tr("Saved {}", file.string());
    if (signed_url) {
        model_->confirmation =
            tr("Saved {}. It holds a signed URL, so share it with care.", file.filename().string());
    }
    note_open_files();
    discard();
}

void FileCommands::ask_about(std::vector<Workspace::Unsaved> scenes, std::function<void()> then) {
    if (scenes.empty()) {
        then();
        return;
    }
    interface_->ask_about_unsaved(name_of(scenes.front().document), scenes.size());
    question_ = {std::move(scenes), std::move(then)};
}

void FileCommands::discard() {
    if (auto answered = std::exchange(question_, std::nullopt)) {
        interface_->close_sheets();
        answered->scenes.erase(answered->scenes.begin());
        ask_about(std::move(answered->scenes), std::move(answered->then));
    }
}

void FileCommands::discard_all() {
    if (question_) {
        question_->scenes.erase(question_->scenes.begin() + 1, question_->scenes.end());
        discard();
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
    if (!interface_->asking_for_consent()) {
        awaiting_consent_.reset();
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
    if (auto recent = recent_.take()) {
        model_->recent = std::move(*recent);
    }
    const auto freed = clearing_.take();
    if (freed) {
        model_->confirmation = tr("Cleared {} from the disk cache", as_mebibytes(*freed));
    }
    const auto file = sheet_dialog_.take();
    if (file && sheet != nullptr) {
        sheet->name(*file);
    }
    std::optional<DialogResult> choice;
    try {
        choice = dialog_.take();
    } catch (const Error&) {
        interface_->ask_for_path(asking_for_);
        throw;
    }
    if (choice && !choice->files) {
        interface_->ask_for_path(asking_for_);
    } else if (choice && !choice->files->empty()) {
        open(std::move(*choice->files), asking_for_);
    }
    const auto next = reader_.take();
    if (next) {
        (*next)();
    }
    return freed || file || choice || next;
}

void FileCommands::note_open_files() {
    if (!workspace_->has_terrain() || workspace_->dem().preview() || workspace_->loading()) {
        return;
    }
    const Paths& dem = workspace_->scene().dem.files;
    const std::filesystem::path& scene_file = workspace_->document().file();
    Paths files = dem;
    std::ranges::move(image_files(workspace_->scene()), std::back_inserter(files));
    files = scene_file.empty() ? files : Paths{scene_file};
    if (std::exchange(noted_, files) == files) {
        return;
    }

    folder_ =
        files.empty() || is_address(files.front()) ? folder_ : absolute_path(files.front()).parent_path();
    interface_->suggest_names(stem_of(workspace_->document()));
    // A place is more than its files, and a signed URL is a secret that soon expires.
    if (!scene_file.empty() ||
        (!dem.empty() && !is_place(workspace_->scene().dem) && std::ranges::none_of(files, is_signed))) {
        remember(std::move(files));
    }
}

void FileCommands::remember(Paths files) {
    finish(); // Each adds to what the last has stored.
    recent_.start([files = std::move(files)](const Progress&) { return remember_recent(files); });
}

void FileCommands::finish() {
    if (recent_.running()) {
        model_->recent = recent_.wait();
    }
}

std::string FileCommands::title() const {
    const SceneDocument& document = workspace_->document();
    return name_of(document) + (document.has_unsaved_work() ? "*" : "");
}

} // namespace relievo
