#include "picture/shot_list.hpp"

#include "core/translation.hpp"
#include "layers/surface_marks.hpp"
#include "navigation/camera_moves.hpp"
#include "navigation/markers.hpp"
#include "picture/page/contour_labels.hpp"
#include "picture/tiled_renderer.hpp"
#include "picture/video.hpp"
#include "render/passes/daylight.hpp"
#include "terrain/light/real_sun.hpp"

namespace relievo {

Viewport::Content Shot::content(const TerrainModule& terrain, const Scene& scene, double scale) const {
    auto content = Viewport::Content::of(terrain, scene, camera, page.map_pixels(scale).size());
    content.transparent = page.bare;
    content.bounce = bounce;
    constexpr double kFinestLinePx = 0.6; // In a preview.
    content.line_px = std::max(line_width * scale, kFinestLinePx);
    return content;
}

ShotSetup ShotSetup::of(const TerrainModule& terrain, Scene scene, const Camera& camera,
                        std::vector<std::shared_ptr<const Overlay>> overlays) {
    scene.picture = scene.picture.effective();
    return {std::move(scene),   camera, terrain.terrain(), terrain.collider(), terrain.annotations(),
            std::move(overlays)};
}

Camera ShotList::camera_of(int frame) {
    const Scene& scene = setup_.scene;
    if (scene.picture.motion == Motion::Still || scene.picture.motion == Motion::Day) {
        return setup_.camera;
    }
    if (!tour_) {
        tour_ = tour_of(scene, setup_.camera, collider_, picture_framing(scene));
    }
    // A loop leaves out its last frame, which is its first.
    return tour_->at(static_cast<double>(frame) / (count_frames(scene) - (tour_->loops() ? 0 : 1)),
                     collider_);
}

std::optional<LocalTime> ShotList::time_of(int frame) const {
    std::optional<LocalTime> time = setup_.scene.look.time;
    if (setup_.scene.picture.motion == Motion::Day) {
        const auto sun = RealSun::over(*setup_.terrain.dem, time);
        if (!sun || sun->daytime().kind == Daytime::Kind::PolarNight) {
            throw Error(sun ? tr("The sun does not rise on that day.") : tr(kNoSite));
        }
        time->clock = sun->clock_at(frame / (count_frames(setup_.scene) - 1.0));
    }
    return time;
}

std::vector<PlaceLabel> ShotList::places_in(const ViewState& view) const {
    const Georeference& place = setup_.terrain.dem->georeference;
    std::vector<PlaceLabel> places;
    for (const MapText::Label& label : setup_.scene.text.labels) {
        const UvPoint uv = place.uv_of(label.at);
        const bool on_ground = place.footprint().contains(place.cell_of(label.at)) && collider_.keeps(uv);
        if (const auto at = on_ground ? project_ground(uv, collider_, view) : std::nullopt) {
            places.push_back({*at, label.words, kLabelInk, 2.2, true});
        }
    }
    for (const Marker& marker : tool_markers(setup_.scene.tools, place, collider_, view)) {
        places.push_back({marker.at, marker.label, marker.colour(), marker.radius(), true});
    }
    // Only places that all but coincide are left out here, since their names can stand off on leaders.
    for (const Marker& marker :
         place_markers(setup_.overlays, collider_, view, [](std::string_view) { return glm::dvec2(0); })) {
        places.push_back({marker.at, marker.label, std::nullopt, 4});
    }
    return places;
}

MapMarks ShotList::marks_for(const ViewState& view) const {
    const Scene& scene = setup_.scene;
    const Dem& dem = *setup_.terrain.dem;
    const Camera& camera = view.camera;
    MapMarks marks{.places = places_in(view),
                   .legend = scene.picture.legend ? legend_ : Legend(),
                   .credit = scene.text.credit_with(setup_.terrain.credit(scene.layers))};
    if (const auto interval = contour_interval(dem, scene.look); interval && scene.picture.contour_labels) {
        marks.contours = find_contour_labels(collider_, view, *interval * kIndexContourEvery,
                                             height_unit(dem, scene.look.units), scene.look.water_level);
    }
    if (scene.picture.scale_bar) {
        const double distance = glm::distance(camera.position, point_along(camera.axis(), collider_));
        const auto& cell_m = dem.georeference.cell_m;
        marks.scale_bar = {.per_unit = camera.span_at(distance) / view.size.y *
                                       (cell_m ? cell_m->x / collider_.placement.cell_size(dem.size).x : 1),
                           .units = cell_m ? std::optional(scene.look.units) : std::nullopt,
                           .uniform = camera.orthographic()};
    }
    if (scene.picture.north_arrow) {
        marks.north = dem.north() - camera.heading;
    }
    return marks;
}

Focus ShotList::focus_for(const ViewState& view, const PageAreas& areas) const {
    constexpr double kWorstBlur = 0.007;
    const PictureSettings& picture = setup_.scene.picture;
    if (picture.depth_of_field == 0 || view.camera.orthographic()) {
        return {};
    }
    const ScreenPoint at(picture.focus_at ? *picture.focus_at * areas.size - areas.map.low : view.size / 2.0);
    return {glm::dot(point_along(view.ray(at), collider_) - view.camera.position, view.camera.forward()),
            kWorstBlur * picture.depth_of_field};
}

std::shared_ptr<const BounceLight> ShotList::bounce_at(const std::optional<LocalTime>& time,
                                                       const Progress& progress) {
    const Scene& scene = setup_.scene;
    const bool wanted = scene.quality == Quality::Best && scene.look.lighting > 0 && scene.look.occlusion > 0;
    if (wanted && (!bounce_ || scene.picture.motion == Motion::Day)) {
        Look look = scene.look;
        look.time = time;
        const LayerStack stack = stack_of(setup_.terrain, scene.layers, look, collider_.placement,
                                          collider_.drawn->pyramid(), scene.comparison);
        bounce_ = std::make_shared<BounceLight>(
            gather_bounce(stack, collider_.placement,
                          illumination_of(with_real_sun(look, *setup_.terrain.dem)), look.shadows, progress));
    }
    return bounce_;
}

Shot ShotList::at(int frame, const Progress& progress) {
    const Scene& scene = setup_.scene;
    const PageAreas areas = PageAreas::of(scene.picture, scene.text);
    const ViewState view{camera_of(frame), areas.map.size()};
    const std::optional<LocalTime> time = time_of(frame);
    MapMarks marks = marks_for(view);
    if (scene.picture.motion == Motion::Day) {
        marks.clock = day_text(time->day()) + ", " + clock_text(time->clock);
    }
    // Lines keep their weight on paper at any dots per inch, and on a picture that is larger than a screen.
    const double line_width =
        scene.picture.paper_mm ? 2.0 / 3 : line_px_for(areas.map.size() * areas.unit) / areas.unit;
    return {view.camera,
            Page::of(scene, marks, view.camera.is_map()),
            line_width,
            time,
            focus_for(view, areas),
            bounce_at(time, progress)};
}

} // namespace relievo
