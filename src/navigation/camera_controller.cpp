#include "navigation/camera_controller.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace relievo {
namespace {

using namespace std::chrono_literals;

constexpr auto kFlightTime = 600ms;
constexpr auto kDoubleClickTime = 400ms;
constexpr auto kShortestHold = 50ms; ///< A tap within one slow frame still moves the camera.
constexpr auto kMaxTimeStep = 500ms; ///< After a stall, the camera does not leap.

} // namespace

Motion CameraController::touring() const {
    if (!tour_) {
        return Motion::Still;
    }
    return tour_->path.loops() ? Motion::Turntable : Motion::Flight;
}

std::optional<ViewPreset> CameraController::preset() const {
    for (const ViewPreset each : {ViewPreset::Home, ViewPreset::Top}) {
        if (collider_.real && (flight_ ? flight_->to : camera()) == camera_for(each)) {
            return each;
        }
    }
    return std::nullopt;
}

Camera CameraController::refitted(const Framing& picture) const {
    const auto shown = flight_ ? std::nullopt : preset();
    return shown ? view_from(*shown, collider_, picture) : camera();
}

void CameraController::jump_to(const Camera& camera) {
    view_.camera = camera;
    let_go();
}

void CameraController::let_go() {
    stop();
    drag_.reset();
    walk_.reset();
    velocity_ = {};
}

void CameraController::stop() {
    flight_.reset();
    tour_.reset();
}

void CameraController::play(Tour tour) {
    let_go();
    tour_ = {std::move(tour), Clock::now()};
}

void CameraController::seek(const Tour& tour, double fraction) {
    jump_to(tour.at(fraction, collider_));
    tour_position_ = fraction;
}

void CameraController::fly_to(const Camera& camera) {
    let_go();
    flight_ = {view_.camera, camera, Clock::now(), kFlightTime};
}

void CameraController::visit(const Viewpoint& viewpoint) {
    const Camera there = camera_for(viewpoint);
    fly_to(there);
    if (!there.orthographic() &&
        Bounds{glm::dvec2(0), glm::dvec2(1)}.contains(collider_.placement.uv_at(there.position)) &&
        there.position.y < collider_.floor_under(there.position) + (1.1 * eye_height(collider_, {}))) {
        walk_ = Walk{};
    }
}

void CameraController::stand_at(const glm::dvec3& point, std::optional<double> heading,
                                std::optional<double> height) {
    const double facing = heading ? *heading : open_heading(collider_, point, camera().heading);
    Camera eye{.position = point, .heading = std::remainder(facing, 360), .pitch = -2};
    eye.position.y = collider_.floor_under(point) + eye_height(collider_, height);
    eye.fov = projection_.fov.value_or(kWideFov);
    fly_to(eye);
    flight_->duration *= 2;
    walk_ = {height};
}

void CameraController::take_off() {
    Camera above = camera();
    above.position.y += cruising_height(collider_);
    above.pitch = std::min(above.pitch, -11.0);
    fly_to(above);
}

void CameraController::fly_closer(const glm::dvec3& target, double nearest) {
    Camera closer = close_to(view_.camera, collider_, target, nearest);
    closer.fov = projection_.fov.value_or(adapted_fov(closer, collider_, 1));
    fly_to(closer);
}

void CameraController::fly_to_centre() {
    const glm::dvec3 middle(0, collider_.floor_under(glm::dvec3(0)), 0);
    fly_closer(collider_.hit(view_.camera.axis()).value_or(middle));
}

void CameraController::face(double heading) {
    if (view_.camera.heading != heading) {
        fly_to(orbited(view_.camera, collider_, point_along(view_.camera.axis(), collider_),
                       {heading - view_.camera.heading, 0}));
    }
}

void CameraController::attach(TerrainCollider collider, const Projection& projection) {
    // A view of all the terrain closes in on a cut that has just been made.
    const auto shown =
        collider.placement.cut && !collider_.placement.cut && !dragging() ? preset() : std::nullopt;
    collider_ = std::move(collider);
    projection_ = projection;
    if (shown) {
        jump_to(camera_for(*shown));
    }
}

void CameraController::follow(TerrainCollider collider, const Projection& projection) {
    Camera aimed = flight_ ? flight_->to : camera();
    const bool reprojected = projection != projection_;
    const auto shown = reprojected ? preset() : std::nullopt;
    const auto walk = projection.orthographic ? std::nullopt : walk_;
    const TerrainCollider before = collider_;
    attach(std::move(collider), projection);
    aimed.fov = projection.fov.value_or(aimed.fov);
    if (walk && (reprojected || before.placement != collider_.placement)) {
        aimed.position = collider_.placement.to_scene(before.placement.uv_at(aimed.position), 0);
        jump_to(walked(aimed, collider_, {}, 0, eye_height(collider_, walk->height)));
        walk_ = walk;
    } else if (before.placement != collider_.placement) {
        jump_to(carried(aimed, before, collider_, view_.aspect()));
    } else if (reprojected) {
        jump_to(shown ? camera_for(*shown) : projected(aimed, collider_, projection.orthographic));
    }
}

void CameraController::resize(glm::dvec2 size, double right_margin) {
    const auto shown = size != view_.size || right_margin != right_margin_ ? preset() : std::nullopt;
    view_.size = size;
    right_margin_ = right_margin;
    if (shown) {
        jump_to(camera_for(*shown));
    }
}

void CameraController::move_cursor(ScreenPoint position) {
    // Dragging the height of the picture orbits half a turn, or looks through twice the field of view.
    const glm::dvec2 shift = (position - cursor_) / view_.size.y * glm::dvec2(1, -1);
    cursor_ = position;
    if (!drag_ || shift == glm::dvec2(0)) {
        return;
    }
    stop();
    switch (drag_->gesture) {
    case Gesture::Orbit:
        view_.camera = orbited(view_.camera, collider_, drag_->point, shift * 180.0);
        break;
    case Gesture::Pan:
        view_.camera = panned(view_.camera, collider_, drag_->point, view_.ray(cursor_));
        break;
    case Gesture::Look:
        view_.camera = turned(view_.camera, collider_, shift * (2 * view_.camera.fov));
        break;
    }
}

void CameraController::release_button(int button) {
    if (drag_ && drag_->button == button) {
        drag_.reset();
    }
}

void CameraController::press_button(int button, Gesture gesture, Clock::time_point time) {
    const Ray ray = view_.ray(cursor_);
    const auto ground = collider_.hit(ray);
    if (gesture == Gesture::Orbit) {
        const bool twice = time - last_click_ < kDoubleClickTime && distance(cursor_, last_click_at_) < 6;
        last_click_ = twice ? Clock::time_point() : time;
        last_click_at_ = cursor_;
        if (twice && ground) {
            if (walk_) {
                stand_at(*ground, view_.camera.heading, walk_->height);
            } else {
                fly_closer(*ground);
            }
            return;
        }
    }
    // From the sky, orbit what is in the middle of the picture.
    const Ray fallback = gesture == Gesture::Orbit ? view_.camera.axis() : ray;
    drag_ = {walk_ ? Gesture::Look : gesture, button, ground ? *ground : point_along(fallback, collider_)};
}

void CameraController::zoom(double notches) {
    constexpr double kPerNotch = 0.85;
    stop();
    walk_.reset();
    const glm::dvec3 target = point_along(view_.ray(cursor_), collider_);
    const Camera before =
        std::exchange(view_.camera, zoomed(view_.camera, collider_, target, std::pow(kPerNotch, notches)));
    if (!projection_.fov && !before.orthographic() && before != view_.camera) {
        const double fov = adapted_fov(view_.camera, collider_, -std::log(kPerNotch) * std::abs(notches));
        view_.camera = constrained(with_fov(view_.camera, fov, target), collider_);
    }
}

void CameraController::set_sticks(const Steering& sticks) {
    if (sticks != Steering()) {
        advanced_to_ = steering() ? advanced_to_ : Clock::now();
        tour_.reset();
    }
    sticks_ = sticks;
}

void CameraController::press_key(int key, const Steering& steering, Clock::time_point time) {
    advanced_to_ = this->steering() ? advanced_to_ : time;
    held_.push_back({.key = key, .steering = steering, .since = time});
    stop();
}

void CameraController::release_key(int key, Clock::time_point time) {
    for (HeldKey& held : held_) {
        if (held.key == key) {
            held.until = std::min(held.until, std::max(time, held.since + kShortestHold));
        }
    }
}

/// Each key counts for the fraction of the time that it was down.
Steering CameraController::steering_between(Clock::time_point from, Clock::time_point to) const {
    Steering total = sticks_;
    total.fast |= fast_;
    total.aiming = dragging();
    for (const HeldKey& held : held_) {
        const double fraction =
            std::max(0.0, Seconds(std::min(to, held.until) - std::max(from, held.since)) / (to - from));
        total.move += held.steering.move * fraction;
        total.turn += held.steering.turn * fraction;
        total.orbit += held.steering.orbit * fraction;
        total.zoom += held.steering.zoom * fraction;
    }
    return total;
}

void CameraController::steer(Clock::time_point now) {
    constexpr double kLagSeconds = 0.22;
    const double seconds = std::min<Seconds>(now - advanced_to_, kMaxTimeStep).count();
    Steering asked = steering_between(advanced_to_, now);
    std::erase_if(held_, [&](const HeldKey& held) { return held.until <= now; });
    advanced_to_ = now;
    if (asked.move.y > 0.1 || asked.zoom != 0) {
        walk_.reset();
    }

    // The velocity's mean over the step, and its value at the end, are exact for any frame rate.
    const glm::dvec3 gap = velocity_ - asked.move;
    const double left = std::exp(-seconds / kLagSeconds);
    velocity_ = asked.move == glm::dvec3(0) && glm::length(gap) * left < 0.02 ? glm::dvec3(0)
                                                                              : asked.move + gap * left;
    asked.move += gap * (kLagSeconds / seconds * (1 - left));

    Camera& moved = view_.camera;
    moved = walk_ ? walked(moved, collider_, asked, seconds, eye_height(collider_, walk_->height))
                  : steered(moved, collider_, asked, seconds);
    if (!projection_.fov && !moved.orthographic()) {
        moved.fov = adapted_fov(moved, collider_,
                                (glm::length(asked.move) + std::abs(asked.zoom)) * asked.haste() * seconds);
    }
}

void CameraController::advance() {
    const auto now = Clock::now();
    if (steering() && now > advanced_to_) {
        steer(now);
    } else if (walk_) { // The exact ground may have arrived.
        view_.camera.position.y =
            collider_.floor_under(view_.camera.position) + eye_height(collider_, walk_->height);
    }
    if (flight_) {
        const double fraction = Seconds(now - flight_->start) / flight_->duration;
        view_.camera = in_flight(flight_->from, flight_->to, collider_, fraction);
        if (fraction >= 1) {
            flight_.reset();
        }
    }
    if (tour_) {
        const double fraction = Seconds(now - tour_->start).count() / tour_->path.seconds();
        tour_position_ = tour_->path.loops() ? tour_position_ : std::min(fraction, 1.0);
        view_.camera =
            tour_->path.at(tour_->path.loops() ? glm::fract(fraction) : std::min(fraction, 1.0), collider_);
        if (fraction >= 1 && !tour_->path.loops()) {
            tour_.reset();
        }
    }
    if (projection_.orthographic != view_.camera.keeps_projection && !moving()) {
        view_.camera = projected(view_.camera, collider_, projection_.orthographic);
    }
    view_.camera = constrained(view_.camera, collider_); // The ground itself may have changed.
}

} // namespace relievo
