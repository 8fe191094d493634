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

/// 1 in the middle of a leg, and level at 0 at its ends.
double arch(double t) {
    return std::pow(std::sin(glm::pi<double>() * t), 2);
}

/// How far away the ground in view is, for the most part.
double depth_of(const Camera& camera, const TerrainCollider& collider) {
    return camera.orthographic() ? camera.ortho_height
                                 : nearness(camera, collider) / std::max(-camera.forward().y, 0.4);
}

} // namespace

Tour Tour::turntable(const Camera& start, const TerrainCollider& collider, const Framing& framing,
                     double seconds) {
    Tour tour;
    tour.seconds_ = seconds;
    Camera camera = start;
    camera.keeps_projection = camera.orthographic();
    tour.pivot_ = point_along(camera.axis(), collider);
    if (start == view_from(ViewPreset::Home, collider, framing)) {
        const Box model = model_bounds(collider.placement);
        double distance = 0;
        for (int heading = 0; heading < 360; heading += 5) {
            const Camera turned{
                .heading = static_cast<double>(heading), .pitch = camera.pitch, .fov = camera.fov};
            distance = std::max(distance, fitting_distance(turned, model, framing.aspect));
            camera.ortho_height =
                camera.orthographic()
                    ? std::max(camera.ortho_height, fitting_span(turned, model, framing.aspect))
                    : 0;
        }
        tour.pivot_ = model.centre();
        camera.position = model.centre() - camera.forward() * distance;
    }
    tour.stops_ = {camera, camera};
    tour.legs_.resize(1);
    tour.clear_the_ground(0, collider);
    return tour;
}

Tour Tour::flight(const std::vector<NamedView>& views, const TerrainCollider& collider,
                  const Framing& framing, double seconds) {
    Tour tour;
    tour.seconds_ = seconds;
    std::vector<Camera>& stops = tour.stops_;
    std::ranges::transform(views, std::back_inserter(stops), [&](const NamedView& view) {
        return view_from(view.viewpoint, collider, framing);
    });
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
    tour.legs_.resize(stops.size() - 1);
    for (std::size_t leg = 0; leg < tour.legs_.size(); ++leg) {
        tour.clear_the_ground(leg, collider);
        tour.measure(leg, collider);
    }
    tour.schedule(views);
    return tour;
}

Camera Tour::on_leg(std::size_t leg, double t) const {
    Camera camera = stops_.front();
    if (pivot_) {
        camera = swung(camera, *pivot_, {360 * t, 0});
    } else {
        const auto follow = [&](const auto& value) { return along_curve(stops_, leg, t, value); };
        for (int axis = 0; axis < 3; ++axis) {
            camera.position[axis] = follow([=](const Camera& stop) { return stop.position[axis]; });
        }
        camera.heading = follow(&Camera::heading);
        camera.pitch = follow(&Camera::pitch);
        camera.ortho_height = follow(&Camera::ortho_height);
        camera.fov = follow(&Camera::fov);
    }
    camera.position.y += legs_[leg].lift * (loops() ? 1 : arch(t));
    return camera;
}

void Tour::clear_the_ground(std::size_t leg, const TerrainCollider& collider) {
    const auto altitude = [&](const Camera& camera) {
        return camera.position.y - collider.floor_under(camera.position);
    };
    const double margin =
        std::min({altitude(stops_[leg]), altitude(stops_[leg + 1]), collider.placement.size() / 25}) / 2;
    double lift = 0;
    for (int probe = 0; !stops_.front().orthographic() && probe < kProbesALeg; ++probe) {
        const double t = (probe + 0.5) / kProbesALeg;
        lift = std::max(lift, (margin - altitude(on_leg(leg, t))) / (loops() ? 1 : std::max(arch(t), 0.15)));
    }
    legs_[leg].lift = lift;
}

/// The depth is blended between the stops. That of the ground passed over would make the speed flutter.
void Tour::measure(std::size_t leg, const TerrainCollider& collider) {
    const Camera& from = stops_[leg];
    const Camera& to = stops_[leg + 1];
    const double first_depth = depth_of(from, collider);
    const double last_depth = depth_of(to, collider);
    std::vector<double> lengths{0};
    Camera before = from;
    for (int probe = 1; probe <= kProbesALeg; ++probe) {
        const Camera here = on_leg(leg, static_cast<double>(probe) / kProbesALeg);
        const double gone = glm::distance(here.position, from.position);
        const double part = gone / std::max(gone + glm::distance(here.position, to.position), 1e-30);
        const double depth =
            here.orthographic() ? here.ortho_height : std::lerp(first_depth, last_depth, part);
        const glm::dvec4 change(glm::distance(here.position, before.position) / depth,
                                glm::radians(here.heading - before.heading),
                                glm::radians(here.pitch - before.pitch),
                                std::log(here.span_at(1) / before.span_at(1)) / 2);
        lengths.push_back(lengths.back() + glm::length(change) + 1e-12);
        before = here;
    }
    legs_[leg].lengths = std::move(lengths);
}

void Tour::schedule(const std::vector<NamedView>& views) {
    constexpr double kEasing = 0.2;
    const auto rests_at = [&](std::size_t stop) {
        return stop == 0 || stop == legs_.size() || views[stop].hold > 0 ||
               glm::dot(stops_[stop].position - stops_[stop - 1].position,
                        stops_[stop + 1].position - stops_[stop].position) < 0;
    };
    const auto weight = [](const Leg& leg) { return leg.lengths.back() / leg.cruising(); };
    double weights = 0;
    for (std::size_t i = 0; i < legs_.size(); ++i) {
        legs_[i].speeding_up = rests_at(i) ? kEasing : 0;
        legs_[i].slowing_down = rests_at(i + 1) ? kEasing : 0;
        weights += views[i + 1].seconds ? 0 : weight(legs_[i]);
    }
    const double spare = std::max(seconds_ - fixed_seconds(views), 1e-3);
    double time = views.front().hold;
    for (std::size_t i = 0; i < legs_.size(); ++i) {
        const NamedView& next = views[i + 1];
        legs_[i].start = time;
        legs_[i].end = time + (next.seconds ? *next.seconds : spare * weight(legs_[i]) / weights);
        time = legs_[i].end + next.hold;
    }
    for (Leg& leg : legs_) {
        leg.start /= time;
        leg.end /= time;
    }
}

double Tour::Leg::place_at(double fraction) const {
    if (fraction <= start || fraction >= end) {
        return fraction >= end ? 1 : 0;
    }
    // The integral of a speed that rises evenly, holds, and falls evenly.
    const double time = (fraction - start) / (end - start);
    const auto lost = [](double within, double span) {
        return within > 0 ? within * within / (2 * span) : 0;
    };
    const double length = lengths.back() / cruising() *
                          (time - (speeding_up / 2) + lost(speeding_up - time, speeding_up) -
                           lost(time - 1 + slowing_down, slowing_down));
    const auto after = std::upper_bound(lengths.begin() + 1, lengths.end() - 1, length);
    return (static_cast<double>(after - lengths.begin()) - ((*after - length) / (*after - after[-1]))) /
           kProbesALeg;
}

Camera Tour::at(double fraction, const TerrainCollider& collider) const {
    const auto leg =
        std::find_if(legs_.begin(), legs_.end() - 1, [&](const Leg& each) { return fraction <= each.end; });
    return constrained(on_leg(leg - legs_.begin(), loops() ? fraction : leg->place_at(fraction)), collider);
}

Tour tour_of(const Scene& scene, const Camera& camera, const TerrainCollider& collider,
             const Framing& framing) {
    if (scene.picture.motion == Motion::Turntable) {
        return Tour::turntable(camera, collider, framing, tour_seconds(scene));
    }
    if (scene.viewpoints.size() < 2) {
        throw UsageError(tr("A flight needs two viewpoints or more."));
    }
    return Tour::flight(scene.viewpoints, collider, framing, tour_seconds(scene));
}

} // namespace relievo
