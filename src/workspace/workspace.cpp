#include "workspace/workspace.hpp"

#include "scene/scene_inputs.hpp"
#include "terrain/light/real_sun.hpp"

namespace relievo {

// The scene, its history and the camera. workspace_loading.cpp has the files.

Workspace::Workspace(Scene start, const WakeCallback& wake)
    : wake_(wake), tour_(Priority::Interactive, wake), loader_(wake), sorter_(wake),
      first_files_(Priority::Background, wake) {
    start.dem.files.clear(); // They come with open_first().
    document_ = SceneDocument(std::move(start));
}

void Workspace::edit(const std::function<void(Scene&)>& change) {
    const Layers layers = scene().layers;
    const std::vector<ImageInput> before = sources_of(scene()).images;
    change(document_.scene);
    const std::vector<ImageInput> after = sources_of(scene()).images;
    for (std::size_t i = 0; after.size() == before.size() && i < after.size(); ++i) {
        if (std::ranges::count(before, after[i]) == 0 && std::ranges::count(after, before[i]) == 0) {
            // If the one before had not loaded either, it is the one before that which comes back.
            const auto earlier = std::ranges::find(replacements_, before[i], &Replacement::added);
            const auto holder = std::ranges::find_if(
                layers, [&](const Layer& layer) { return layer.is_image() && layer.image == before[i]; });
            replacements_.push_back({after[i], earlier != replacements_.end() ? earlier->before : *holder});
        }
    }
    if (terrain_) {
        carry_view();
    }
}

void Workspace::carry_view() {
    const TerrainCollider before = controller_.collider();
    terrain_->set_relief(scene().relief);
    const TerrainCollider after = terrain_->collider();
    controller_.follow(after, scene().projection);
    for (NamedView& view : document_.scene.viewpoints) {
        if (auto* camera = std::get_if<Camera>(&view.viewpoint);
            camera != nullptr && before.placement != after.placement) {
            *camera = carried(*camera, before, after, controller_.view().aspect());
        }
    }
}

void Workspace::play(Motion motion) {
    controller_.stop();
    tour_.cancel();
    day_shown_at_ = motion == Motion::Day ? std::optional(Clock::now()) : std::nullopt;
    if (motion == Motion::Turntable || motion == Motion::Flight) {
        Scene touring = scene();
        touring.picture.motion = motion;
        tour_.start([touring, camera = controller_.camera(), framing = controller_.framing(),
                     collider = controller_.collider().exact()](const Progress&) {
            return tour_of(touring, camera, collider, framing);
        });
    }
}

void Workspace::advance_day() {
    std::optional<LocalTime>& time = document_.scene.look.time;
    const auto sun = RealSun::over(dem(), time);
    if (!sun) {
        day_shown_at_.reset();
        return;
    }
    const auto rise = sun->clock_at(0);
    const auto set = sun->clock_at(1);
    const Seconds passed = Clock::now() - *day_shown_at_;
    day_shown_at_ = Clock::now();
    time->clock += ceil<std::chrono::seconds>((set - rise) * (passed.count() / scene().picture.seconds));
    if (time->clock < rise || time->clock > set || time->day() != sun->time.day()) {
        time->clock = std::max<std::chrono::local_seconds>(rise, sun->time.day());
    }
}

void Workspace::advance() {
    constexpr Milliseconds kGridTimeout(12); // A small fixed grid then shows in the frame that asked for it.
    if (day_shown_at_) {
        advance_day();
    }
    terrain_->update(scene(), kGridTimeout);
    controller_.attach(terrain_->collider(), scene().projection);
    if (auto tour = tour_.take()) {
        controller_.play(std::move(*tour));
    }
    controller_.advance();
}

std::vector<Workspace::Unsaved> Workspace::unsaved_here() const {
    std::vector<Unsaved> here;
    if (document_.has_unsaved_work()) {
        here.push_back({document_, controller_.camera()});
    }
    return here;
}

std::vector<Workspace::Unsaved> Workspace::unsaved_anywhere() const {
    std::vector<Unsaved> all = unsaved_here();
    std::ranges::copy_if(left_, std::back_inserter(all),
                         [](const Unsaved& each) { return each.document.has_unsaved_work(); });
    return all;
}

bool Workspace::in_step() const {
    return terrain_ && !dem().preview() && scene().dem == terrain_->terrain().input && replacements_.empty();
}

bool Workspace::free_to_step() const {
    return arrival_ ? arrival_->from == Arrival::From::History
                    : in_step() && !pending_ && !sorter_.progress();
}

void Workspace::record_step() {
    if (in_step() && !switching() && !day_shown_at_) {
        history_.record(document_);
    }
}

void Workspace::undo() {
    day_shown_at_.reset();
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
    const Arrival arrival{Arrival::From::History, document};
    if (document.scene.dem != scene().dem) {
        await(arrival);
    } else {
        arrival_.reset(); // The step before this one, which is passed over.
        show_arrival(arrival, terrain_->terrain());
    }
}

void Workspace::leave() {
    std::ranges::move(unsaved_here(), std::back_inserter(left_));
}

void Workspace::adopt(SceneDocument document, Terrain terrain) {
    if (terrain_) {
        terrain_->open(std::move(terrain), document.scene);
    } else {
        terrain_.emplace(std::move(terrain), document.scene, wake_);
    }
    document_ = std::move(document);
    std::erase_if(left_, [&](const Unsaved& each) { return each.document.is_version_of(document_); });
    replacements_.clear();
    tour_.cancel();
    day_shown_at_.reset();
    terrain_->set_relief(scene().relief);
}

} // namespace relievo
