#include "io/remote/http_cache.hpp"
#include "scene/layers/layer_edits.hpp"
#include "scene/scene_inputs.hpp"
#include "workspace/workspace.hpp"

namespace relievo {

// How a Workspace goes from the files that the user chose to a terrain on show.
namespace {

bool is_own_heightmap(const Terrain& terrain) {
    return terrain.dem->kind == HeightKind::Heightmap && !terrain.input.files.empty();
}

void add_chosen_images(Layers& layers, const SortedFiles& chosen) {

    if (chosen.asked_as == FileRole::Texture && find_texture(layers) != nullptr) {
        set_texture(layers, {}).image.import = {}; // A placeholder, which the new images take the place of.
    }
    if (Layer* texture = find_texture(layers); texture != nullptr && texture->image.files.empty()) {
        texture->visible = true;
        texture->style.label.clear();
    }
    add_images(layers, chosen.rasters.images);
}

Workspace::Change compare(const Terrain* before, const Terrain& after) {
    Workspace::Change change{.new_notes = before == nullptr || before->notes() != after.notes(),
                             .reloaded = before != nullptr && before->dem != after.dem &&
                                         before->input == after.input && !before->dem->preview()};
    for (const LoadedImage& image : after.images) {
        const LoadedImage* old = before != nullptr ? before->image_of({.image = image.input}) : nullptr;
        if (image.loading || (old != nullptr && *old == image)) {
            continue;
        }
        change.reloaded |= old != nullptr && old->opened.pixels && image.error.empty();
        change.error = change.error.empty() ? image.error : change.error;
    }
    if (change.error.empty() && (before == nullptr || before->pair != after.pair)) {
        change.error = after.pair.error;
    }
    return change;
}

} // namespace

void Workspace::Replacement::take_back(Layers& layers) const {
    for (Layer& layer : layers) {
        if (layer.is_image() && layer.image == added) {
            layer.image = before.image;
            layer.style.label = before.style.label;
            layer.visible = before.visible;
        }
    }
}

void Workspace::open_first(std::string name, std::function<FileRoles(const Progress&)> find_roles) {
    first_name_ = std::move(name);
    first_files_.start(std::move(find_roles));
}

void Workspace::open(Paths files, FileRole role, DemImport import) {
    HttpCache::shared().recheck();
    sorter_.add(std::move(files), role, std::move(import));
}

void Workspace::open(const PlaceChoice& place) {
    sorter_.cancel();
    if (in_step() && !switching() && place.continues(scene())) {
        edit([&](Scene& edited) { place.apply_to(edited); });
    } else {
        open_pending({place.files(), scene()});
    }
}

void Workspace::reload(const Paths& files) {
    HttpCache::shared().recheck();
    loader_.revisions().raise(files);
}

void Workspace::reload_all() {
    HttpCache::shared().recheck();
    loader_.revisions().raise_all();
}

void Workspace::open(SceneDocument document) {
    HttpCache::shared().recheck();
    sorter_.cancel();
    await({Arrival::From::File, std::move(document), document_});
}

void Workspace::open_sample() {
    sorter_.cancel();
    open_pending({{}, scene()});
}

void Workspace::swap_dem_and_texture() {
    if (const Layer* texture = find_texture(scene().layers);
        texture != nullptr && !scene().dem.files.empty()) {
        open_pending({{texture->image.files, {scene().dem.files}}, scene()});
    }
}

void Workspace::open_pending(PendingDem ground) {
    if (std::exchange(arrival_, std::nullopt)) {
        history_.cancel_moves();
    }
    first_files_.cancel();
    waiting_images_.clear();
    pending_ = std::move(ground);
}

void Workspace::await(Arrival arrival) {
    if (arrival.from != Arrival::From::History) {
        history_.cancel_moves();
    }
    first_files_.cancel();
    waiting_images_.clear();
    pending_.reset();
    arrival_ = std::move(arrival);
}

void Workspace::take_sorted_files() {
    if (auto files = first_files_.take()) {
        pending_.emplace(std::move(*files));
    }
    while (auto sorted = sorter_.take()) {
        // Opening a file again reads it again, since not every change can be watched.
        loader_.revisions().raise(sorted->rasters.dem);
        std::ranges::for_each(sorted->rasters.images,
                              [&](const Paths& files) { loader_.revisions().raise(files); });
        if (sorted->asked_as == FileRole::OtherDem) {
            compare_with(document_.scene, {sorted->rasters.dem});
            continue;
        }
        if (!sorted->rasters.dem.empty()) {
            open_pending({std::move(sorted->rasters), scene(), sorted->overlays});
            continue;
        }
        if (sorted->asked_as == FileRole::Cut) {
            document_.scene.tools.set_cut(CutShape::File);
            document_.scene.tools.cut_file = {sorted->overlays.back()};
            continue;
        }
        add_overlays(document_.scene.layers, sorted->overlays);
        if (sorted->asked_as == FileRole::Outline) {
            document_.scene.tools.within = {sorted->overlays.back()};
            document_.scene.tools.outline.clear();
        }
        if (!sorted->rasters.images.empty()) {
            waiting_images_.push_back(std::move(*sorted));
        }
    }
}

void Workspace::add_waiting_images() {
    for (const SortedFiles& chosen : std::exchange(waiting_images_, {})) {
        record_step();
        Layers layers = scene().layers; // It may turn out too full.
        add_chosen_images(layers, chosen);
        edit([&](Scene& edited) { edited.layers = layers; });
    }
}

std::optional<Terrain> Workspace::reconcile() {
    loader_.set_memory(scene().memory_mib);
    try {
        if (!pending_) {
            return loader_.reconcile(sources_of(arrival_ ? arrival_->document.scene : scene()),
                                     !arrival_ && terrain_ && dem().preview());
        }
        const std::optional<Terrain> loaded =
            loader_.reconcile(sources_of(pending_->applied_to(scene())), true);
        if (const Georeference* grid = loader_.ground(); grid != nullptr && terrain_) {
            pending_->keep_images_that_suit(terrain_->terrain(), *grid);
        }
        if (loaded) {
            pending_->keep_images_that_show(*loaded);
        }
        return loaded ? loader_.reconcile(sources_of(pending_->applied_to(scene())), true) : std::nullopt;
    } catch (const std::exception&) {
        abandon_load();
        throw;
    }
}

std::optional<Workspace::Change> Workspace::poll() {
    take_sorted_files();
    if (!terrain_ && !switching()) {
        if (first_files_.running() || sorter_.progress()) {
            return std::nullopt;
        }
        pending_.emplace(FileRoles(), scene()); // Whatever was to be first has failed, so the sample is.
    }
    if (!switching()) {
        add_waiting_images();
    }

    std::optional<Terrain> loaded = reconcile();
    const std::string refused = loaded && !switching() ? take_back_failed_replacements(*loaded) : "";
    if (!refused.empty()) {
        loaded = reconcile();
    }
    if (!loaded || (!switching() && *loaded == terrain_->terrain() && refused.empty())) {
        return std::nullopt;
    }

    Change change = compare(terrain_ ? &terrain_->terrain() : nullptr, *loaded);
    change.error = refused.empty() ? change.error : refused;
    change.new_scene = switching();
    if (const auto ground = std::exchange(pending_, std::nullopt)) {
        show_new_dem(*ground, std::move(*loaded), change);
    } else if (const auto arrival = std::exchange(arrival_, std::nullopt)) {
        show_arrival(*arrival, std::move(*loaded));
    } else {
        show_update(std::move(*loaded));
    }
    if (!dem().preview()) {
        retreat_.reset();
    }
    return change;
}

/// Returns the error of one, if any has failed.
std::string Workspace::take_back_failed_replacements(const Terrain& loaded) {
    std::string error;
    for (const Replacement& replacement : std::exchange(replacements_, {})) {
        const LoadedImage* image = loaded.image_of({.image = replacement.added});
        if (image != nullptr && image->loading) {
            replacements_.push_back(replacement);
        } else if (image != nullptr && !image->error.empty()) {
            replacement.take_back(document_.scene.layers);
            error = image->error;
        }
    }
    return error;
}

void Workspace::show_new_dem(const PendingDem& ground, Terrain terrain, Change& change) {
    // The flags are for the first terrain. After that, only a heightmap passes its relief on, to another.
    Scene next = ground.applied_to(terrain_ ? for_other_ground(scene()) : scene());
    if (terrain_) {
        if (!is_own_heightmap(terrain_->terrain()) || !is_own_heightmap(terrain)) {
            next.relief = {
                .vertical = {is_place(next.dem) ? VerticalScale::Form::Natural : VerticalScale::Form::Auto}};
        }
        if (!dem().preview()) {
            retreat_ = {Arrival::From::Retreat, document_, {}, controller_.camera()};
        }
        change.left_unsaved_work = document_.has_unsaved_work();
        record_step(); // With any edits made during the load.
        leave();
    }
    adopt(SceneDocument(std::move(next)), std::move(terrain));
    controller_.attach(terrain_->collider(), scene().projection);
    controller_.jump_to(controller_.camera_for(scene().viewpoint));
}

void Workspace::show_arrival(const Arrival& arrival, Terrain terrain) {
    const bool same_ground = terrain_ && terrain_->terrain().input.files == terrain.input.files;
    if (arrival.from == Arrival::From::History) {
        leave();
    } else if (arrival.from == Arrival::From::File && document_ != arrival.replaced) { // Edited meanwhile.
        record_step();
        leave();
    }
    adopt(arrival.document, std::move(terrain));
    if (same_ground && arrival.from == Arrival::From::History) {
        controller_.follow(terrain_->collider(), scene().projection);
        return;
    }
    controller_.attach(terrain_->collider(), scene().projection);
    controller_.jump_to(arrival.from == Arrival::From::Retreat ? arrival.camera
                                                               : controller_.camera_for(scene().viewpoint));
}

void Workspace::show_update(Terrain terrain) {
    const bool overridden = terrain.input != terrain_->terrain().input;
    const bool moved = terrain.input.import.area != terrain_->terrain().input.import.area;
    const double datum = terrain_->placement().datum;
    terrain_->open(std::move(terrain), scene());
    if (overridden) {
        carry_view();
        if (moved) {
            controller_.jump_to(controller_.camera_for(ViewPreset::Home));
        }
        return;
    }
    // Other images, a reload, or a better look at the same file: the view stays.
    controller_.attach(terrain_->collider(), scene().projection);
    Camera camera = controller_.camera();
    camera.position.y += terrain_->placement().y_of(datum);
    if (camera != controller_.camera()) {
        controller_.jump_to(camera);
    }
}

void Workspace::abandon_load() {
    pending_.reset();
    arrival_.reset();
    history_.cancel_moves();
    if (retreat_) {
        arrival_ = std::exchange(retreat_, std::nullopt);
    } else if (terrain_ && dem().preview()) {
        pending_.emplace(FileRoles(), scene());
    } else if (terrain_) {
        document_.scene.dem = terrain_->terrain().input; // An override goes back.
    }
}

void Workspace::cancel_loading() {
    first_files_.cancel();
    sorter_.cancel();
    waiting_images_.clear();
    loader_.cancel();
    if (terrain_ && !switching()) {
        for (const Replacement& replacement : std::exchange(replacements_, {})) {
            replacement.take_back(document_.scene.layers);
        }
        std::erase_if(document_.scene.layers, [&](const Layer& layer) {
            const LoadedImage* image = terrain_->terrain().image_of(layer);
            return image != nullptr && image->loading && !image->opened.pixels && image->error.empty();
        });
    }
    abandon_load();
}

std::optional<TaskProgress> Workspace::loading() const {
    if (first_files_.running()) {
        return TaskProgress{first_name_, first_files_.progress()};
    }
    const auto sources = loader_.loading();
    return sources ? sources : sorter_.progress();
}

bool Workspace::expecting_files() const {
    return loading() || loader_.revisions().pending() || switching() || !waiting_images_.empty() ||
           !terrain_ || scene().dem != terrain_->terrain().input || !replacements_.empty();
}

} // namespace relievo
