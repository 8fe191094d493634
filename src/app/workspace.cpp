#include "app/workspace.hpp"

#include <utility>

namespace relievo {
namespace {

constexpr Milliseconds kGridPatience(12);

bool is_own_heightmap(const Terrain& terrain) {
    return terrain.dem->kind == HeightKind::Heightmap && !terrain.sources.dem.empty();
}

} // namespace

Workspace::Workspace(Scene start, const WakeCallback& wake)
    : wake_(wake), document_(std::move(start)), opener_(wake) {
    opener_.set_memory(scene().memory_mib);
}

Arena Workspace::arena() const {
    Arena arena = frame_;
    arena.collider = terrain_->collider();
    return arena;
}

void Workspace::open(SceneDocument document) {
    await(std::move(document), Arrival::From::File);
}

void Workspace::reread() {
    await(document_, Arrival::From::Overrides);
}

void Workspace::await(SceneDocument document, Arrival::From from) {
    opener_.open(document.scene.sources);
    arriving_ = {std::move(document), from, document_};
}

std::vector<Workspace::Unsaved> Workspace::unsaved_here() const {
    std::vector<Unsaved> here;
    if (document_.has_unsaved_work()) {
        here.push_back({document_, controls_.camera()});
    }
    return here;
}

std::vector<Workspace::Unsaved> Workspace::unsaved_anywhere() const {
    std::vector<Unsaved> all = unsaved_here();
    std::ranges::copy_if(left_, std::back_inserter(all),
                         [](const Unsaved& each) { return each.document.has_unsaved_work(); });
    return all;
}

void Workspace::record_step() {
    if (!opener_.loading() && !retreat_ && !arriving_) {
        record_if_in_step();
    }
}

void Workspace::record_if_in_step() {
    if (terrain_ && !dem().preview() && scene().sources == terrain_->terrain().sources) {
        history_.record(document_);
    }
}

bool Workspace::free_to_step() const {
    return arriving_ ? arriving_->from == Arrival::From::History : !opener_.loading() && !retreat_;
}

void Workspace::undo() {
    record_step();
    if (can_undo()) {
        go_back_to(history_.undo());
    }
}

void Workspace::redo() {
    record_step();
    if (can_redo()) {
        go_back_to(history_.redo());
    }
}

void Workspace::go_back_to(const SceneDocument& document) {
    if (document.scene.sources != scene().sources) {
        await(document, Arrival::From::History);
        return;
    }
    if (std::exchange(arriving_, std::nullopt)) { // The step before this one, which is passed over.
        opener_.cancel();
    }
    const Arena before = arena();
    leave();
    adopt(document);
    controls_.follow(before, arena());
}

void Workspace::leave() {
    std::ranges::move(unsaved_here(), std::back_inserter(left_));
}

void Workspace::adopt(SceneDocument document) {
    document_ = std::move(document);
    std::erase_if(left_, [&](const Unsaved& each) { return each.document.is_version_of(document_); });
    scene().sources = terrain_->terrain().sources;
    terrain_->set_relief(scene().relief);
    frame_.orthographic = scene().orthographic;
}

void Workspace::set_picture(glm::dvec2 origin, glm::dvec2 size) {
    const auto before = terrain_ ? std::optional(arena()) : std::nullopt;
    frame_.origin = origin;
    frame_.size = size;
    if (before) {
        carry_view(*before);
    }
}

void Workspace::follow_scene() {
    carry_view(arena());
}

void Workspace::carry_view(const Arena& before) {
    terrain_->set_relief(scene().relief);
    frame_.orthographic = scene().orthographic;
    const Arena after = arena();
    controls_.follow(before, after);
    for (NamedView& view : scene().viewpoints) {
        if (auto* camera = std::get_if<Camera>(&view.viewpoint);
            camera != nullptr && before.collider.placement != after.collider.placement) {
            *camera = carried(*camera, before.collider, after.collider, after.aspect());
        }
    }
}

void Workspace::advance() {
    opener_.set_memory(scene().memory_mib);
    terrain_->update(scene(), kGridPatience);
    controls_.advance(arena());
}

std::optional<Workspace::Change> Workspace::poll() {
    using Kind = Opener::News::Kind;
    std::optional<Opener::News> news = opener_.poll();
    if (!news) {
        return opener_.loading() ? std::nullopt : settle();
    }
    const Terrain& terrain = news->terrain;
    const std::optional<Terrain> old = terrain_ ? std::optional(terrain_->terrain()) : std::nullopt;
    const bool after_preview = retreat_ && old && old->sources == terrain.sources;
    if (news->kind == Kind::DemPreview && !retreat_) {
        retreat_ = {old, document_, controls_.camera()};
    }

    Change change;
    if (const auto arrival = std::exchange(arriving_, std::nullopt);
        arrival && news->kind == Kind::Whole && arrival->document.scene.sources == terrain.sources) {
        show_arrival(*arrival, terrain);
    } else {
        change =
            show(terrain, old && (old->dem == terrain.dem || after_preview || news->kind == Kind::Reloaded));
    }
    if (news->kind != Kind::DemPreview) {
        retreat_.reset();
        opener_.keep(terrain);
    }
    change.reloaded = news->kind == Kind::Reloaded;
    return change;
}

void Workspace::show_arrival(const Arrival& arrival, Terrain terrain) {
    const bool same_dem = terrain_ && terrain_->terrain().sources.dem == terrain.sources.dem;
    const auto before = same_dem ? std::optional(arena()) : std::nullopt;
    if (arrival.from == Arrival::From::History) {
        leave();
    } else if (arrival.from == Arrival::From::File && document_ != arrival.replaced) { // Edited meanwhile.
        record_if_in_step();
        leave();
    }
    put_on_show(std::move(terrain));
    if (before && arrival.from == Arrival::From::Overrides) {
        carry_view(*before); // The scene stays, with any edits since.
        return;
    }
    adopt(arrival.document);
    if (before && arrival.from == Arrival::From::History) {
        controls_.follow(*before, arena());
    } else {
        controls_.jump_to(arena().view(scene().viewpoint));
    }
}

Workspace::Change Workspace::show(Terrain terrain, bool same_ground) {
    if (same_ground) { // Another texture, or a better look at the same file: the view stays.
        const double datum = terrain_->placement().datum;
        put_on_show(std::move(terrain));
        Camera camera = controls_.camera();
        camera.position.y += terrain_->placement().y_of(datum);
        if (camera != controls_.camera()) {
            controls_.jump_to(camera);
        }
        return {};
    }

    // The flags are for the first terrain. After that, only a heightmap passes its relief on, to another.
    const Change change{.left_unsaved_work = terrain_ && document_.has_unsaved_work()};
    SceneDocument next = terrain_ ? document_.for_other_ground() : document_;
    if (terrain_ && !(is_own_heightmap(terrain_->terrain()) && is_own_heightmap(terrain))) {
        next.scene.relief = {};
    }
    record_if_in_step(); // With any edits made during the load.
    leave();
    put_on_show(std::move(terrain));
    adopt(std::move(next));
    controls_.jump_to(arena().view(scene().viewpoint));
    return change;
}

/// With nothing loading, whatever was waited for has failed or been cancelled.
std::optional<Workspace::Change> Workspace::settle() {
    if (const auto arrival = std::exchange(arriving_, std::nullopt);
        arrival && arrival->from == Arrival::From::History) {
        history_.cancel_moves();
    }
    const std::optional<Retreat> back = std::exchange(retreat_, std::nullopt);
    if (back && back->terrain) {
        put_on_show(*back->terrain);
        adopt(back->document);
        controls_.jump_to(back->camera);
        return Change();
    }
    if (back || !terrain_) {
        opener_.open_sample();
    } else {
        scene().sources = terrain_->terrain().sources; // An override goes back.
    }
    return std::nullopt;
}

void Workspace::put_on_show(Terrain terrain) {
    if (terrain_) {
        terrain_->open(std::move(terrain));
    } else {
        terrain_.emplace(std::move(terrain), scene(), wake_);
    }
    scene().sources = terrain_->terrain().sources;
}

} // namespace relievo
