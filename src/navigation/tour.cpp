#include "navigation/tour.hpp"

#include "core/error.hpp"
#include "navigation/camera_moves.hpp"
#include "terrain/terrain.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/constants.hpp>

#include <functional>

namespace relievo {
namespace {

/// Between stops `leg` and `leg + 1`. The harmonic mean of the slopes on each side of a stop never
/// overshoots, however unlike the legs are. Fritsch and Butland, "A Method for Constructing Local Monotone
/// Piecewise Cubic Interpolants".
double along_curve(const std::vector<Camera>& stops, std::size_t leg, double t,
                   const std::function<double(const Camera&)>& value) {
    const auto slope = [&](std::size_t stop) {
        const double before = stop > 0 ? value(stops[stop]) - value(stops[stop - 1]) : 0;
        const double after = stop + 1 < stops.size() ? value(stops[stop + 1]) - value(stops[stop]) : 0;
        return before * after > 0 ? 2 * before * after / (before + after) : 0;
    };
    return std::lerp(value(stops[leg]), value(stops[leg + 1]), glm::smoothstep(0.0, 1.0, t)) +
           (t * (1 - t) * (((1 - t) * slope(leg)) - (t * slope(leg + 1))));
}

struct OnLeg {
    std::size_t leg;
    double t;

    OnLeg(double fraction, std::size_t legs)
        : leg(std::min(static_cast<std::size_t>(fraction * static_cast<double>(legs)), legs - 1)),
          t((fraction * static_cast<double>(legs)) - static_cast<double>(leg)) {}

    /// 1 in the middle of a leg, and level at 0 at its ends.
    [[nodiscard]] double arch() const { return std::pow(std::sin(glm::pi<double>() * t), 2); }
};

} // namespace

Tour Tour::turntable(const Camera& start, const TerrainCollider& collider, double aspect) {
    Tour tour;
    Camera camera = start;
    camera.keeps_projection = camera.orthographic();
    tour.pivot_ = point_along(camera.axis(), collider);
    if (start == view_from(ViewPreset::Home, collider, aspect, start.keeps_projection)) {
        const Box model = model_bounds(collider.placement);
        double distance = 0;
        for (int heading = 0; heading < 360; heading += 5) {
            const Camera turned{.heading = static_cast<double>(heading), .pitch = camera.pitch};
            distance = std::max(distance, fitting_distance(turned, model, aspect));
            camera.ortho_height = camera.orthographic()
                                      ? std::max(camera.ortho_height, fitting_span(turned, model, aspect))
                                      : 0;
        }
        tour.pivot_ = model.centre();
        camera.position = model.centre() - camera.forward() * distance;
    }
    tour.stops_ = {camera, camera};
    tour.clear_the_ground(collider);
    return tour;
}

Tour Tour::flight(std::vector<Camera> stops, const TerrainCollider& collider) {
    const bool flat = std::ranges::all_of(stops, &Camera::orthographic);
    for (std::size_t i = 0; i < stops.size(); ++i) {
        // An orthographic camera may be anywhere on its axis, and turns best about what it looks at.
        if (flat) {
            stops[i].position = point_along(stops[i].axis(), collider);
        } else {
            stops[i] = in_perspective(stops[i], collider);
        }
        if (i > 0) {
            stops[i].heading =
                stops[i - 1].heading + std::remainder(stops[i].heading - stops[i - 1].heading, 360);
        }
    }
    Tour tour;
    tour.stops_ = std::move(stops);
    tour.clear_the_ground(collider);
    return tour;
}

Camera Tour::unlifted(double fraction) const {
    Camera camera = stops_.front();
    if (pivot_) {
        return swung(camera, *pivot_, {360 * fraction, 0});
    }
    const OnLeg place(fraction, stops_.size() - 1);
    const auto follow = [&](const auto& value) { return along_curve(stops_, place.leg, place.t, value); };
    for (int axis = 0; axis < 3; ++axis) {
        camera.position[axis] = follow([=](const Camera& stop) { return stop.position[axis]; });
    }
    camera.heading = follow(&Camera::heading);
    camera.pitch = follow(&Camera::pitch);
    camera.ortho_height = follow(&Camera::ortho_height);
    return camera;
}

void Tour::clear_the_ground(const TerrainCollider& collider) {
    constexpr int kProbesALeg = 100;
    const std::size_t legs = stops_.size() - 1;
    const auto altitude = [&](const Camera& camera) {
        return camera.position.y - collider.floor_under(camera.position);
    };
    lifts_.assign(legs, 0);
    for (std::size_t probe = 0; !stops_.front().orthographic() && probe < legs * kProbesALeg; ++probe) {
        const double fraction = (static_cast<double>(probe) + 0.5) / static_cast<double>(legs * kProbesALeg);
        const OnLeg place(fraction, legs);
        const double margin = std::min({altitude(stops_[place.leg]), altitude(stops_[place.leg + 1]),
                                        collider.placement.size() / 25}) /
                              2;
        const double needed = margin - altitude(unlifted(fraction));
        lifts_[place.leg] =
            std::max(lifts_[place.leg], needed / (loops() ? 1 : std::max(place.arch(), 0.15)));
    }
}

Camera Tour::at(double fraction, const TerrainCollider& collider) const {
    const OnLeg place(fraction, lifts_.size());
    Camera camera = unlifted(fraction);
    camera.position.y += lifts_[place.leg] * (loops() ? 1 : place.arch());
    return constrained(camera, collider);
}

Tour tour_of(const Scene& scene, const Camera& camera, const TerrainCollider& collider, double aspect) {
    if (scene.picture.motion == Motion::Turntable) {
        return Tour::turntable(camera, collider, aspect);
    }
    if (scene.viewpoints.size() < 2) {
        throw UsageError("A flight needs two viewpoints or more.");
    }
    std::vector<Camera> stops;
    stops.reserve(scene.viewpoints.size());
    for (const NamedView& view : scene.viewpoints) {
        stops.push_back(view_from(view.viewpoint, collider, aspect, scene.orthographic));
    }
    return Tour::flight(std::move(stops), collider);
}

} // namespace relievo
