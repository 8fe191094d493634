#include "picture/shot_list.hpp"

#include "navigation/camera_moves.hpp"
#include "picture/video.hpp"
#include "terrain/light/real_sun.hpp"

namespace relievo {

ShotList::ShotList(Scene scene, const Camera& camera, std::shared_ptr<const Dem> dem,
                   const TerrainCollider& collider, std::vector<std::shared_ptr<const Overlay>> overlays,
                   Legend legend)
    : scene_(std::move(scene)), camera_(camera), dem_(std::move(dem)), collider_(collider.exact()),
      overlays_(std::move(overlays)), legend_(std::move(legend)) {}

Camera ShotList::camera_of(int frame) {
    const PictureSettings& picture = scene_.picture;
    if (picture.motion == Motion::Still || picture.motion == Motion::Day) {
        return camera_;
    }
    if (!tour_) {
        tour_ = tour_of(scene_, camera_, collider_, picture_framing(scene_));
    }
    // A loop leaves out its last frame, which is its first.
    return tour_->at(static_cast<double>(frame) / (count_frames(scene_) - (tour_->loops() ? 0 : 1)),
                     collider_);
}

ScaleBar ShotList::scale_bar_for(const Camera& camera) const {
    const double distance = glm::distance(camera.position, point_along(camera.axis(), collider_));
    const auto& cell_m = dem_->georeference.cell_m;
    return {.per_pixel = camera.span_at(distance) / scene_.picture.resolution.y *
                         (cell_m ? cell_m->x / collider_.placement.cell_size(dem_->size).x : 1),
            .units = cell_m ? std::optional(scene_.look.units) : std::nullopt,
            .uniform = camera.orthographic()};
}

Shot ShotList::at(int frame) {
    const PictureSettings& picture = scene_.picture;
    const Camera camera = camera_of(frame);
    const ViewState view{camera, marking_size(picture.resolution)};
    MapMarks marks{.markers = place_markers(overlays_, collider_, view, marker_label_size),
                   .legend = picture.legend ? legend_ : Legend()};
    std::ranges::move(tool_markers(scene_.tools, dem_->georeference, collider_, view),
                      std::back_inserter(marks.markers));
    if (picture.scale_bar) {
        marks.scale_bar = scale_bar_for(camera);
    }
    if (picture.north_arrow) {
        marks.north = -camera.heading;
    }
    std::optional<LocalTime> time = scene_.look.time;
    if (picture.motion == Motion::Day) {
        const auto sun = RealSun::over(*dem_, time);
        if (!sun || sun->daytime().kind == Daytime::Kind::PolarNight) {
            throw Error(sun ? "The sun does not rise on that day." : std::string(kNoSite));
        }
        time->clock = sun->clock_at(frame / (count_frames(scene_) - 1.0));
        marks.markers.push_back(
            {{8, 22}, std::nullopt, day_text(time->day()) + ", " + clock_text(time->clock)});
    }
    return {camera, std::move(marks), time};
}

} // namespace relievo
