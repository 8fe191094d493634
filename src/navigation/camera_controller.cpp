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

Camera CameraController::refitted(double aspect) const {
    const auto shown = flight_ ? std::nullopt : preset();
    return shown ? view_from(*shown, collider_, aspect, orthographic_) : camera();
}

void CameraController::jump_to(const Camera& camera) {
    view_.camera = camera;
    stop();
    drag_.reset();
}

void CameraController::stop() {
    flight_.reset();
    tour_.reset();
}

void CameraController::play(Tour tour, Seconds duration) {
    stop();
    tour_ = {std::move(tour), duration, Clock::now()};
}

void CameraController::fly_to(const Camera& camera) {
    stop();
    flight_ = {.from = view_.camera, .to = camera, .start = Clock::now()};
    drag_.reset();
}

void CameraController::fly_to_centre() {
    const glm::dvec3 middle(0, collider_.floor_under(glm::dvec3(0)), 0);
    fly_to(close_to(view_.camera, collider_, collider_.hit(view_.camera.axis()).value_or(middle)));
}

void CameraController::face_north() {
    if (view_.camera.heading != 0) {
        fly_to(orbited(view_.camera, collider_, point_along(view_.camera.axis(), collider_),
                       {-view_.camera.heading, 0}));
    }
}

void CameraController::attach(TerrainCollider collider, bool orthographic) {
    collider_ = std::move(collider);
    orthographic_ = orthographic;
}

void CameraController::follow(TerrainCollider collider, bool orthographic) {
    const Camera aimed = flight_ ? flight_->to : camera();
    const bool reprojected = orthographic != orthographic_;
    const auto shown = reprojected ? preset() : std::nullopt;
    const TerrainCollider before = collider_;
    attach(std::move(collider), orthographic);
    if (before.placement != collider_.placement) {
        jump_to(carried(aimed, before, collider_, view_.aspect()));
    } else if (reprojected) {
        jump_to(shown ? camera_for(*shown) : projected(aimed, collider_, orthographic));
    }
}

void CameraController::resize(glm::dvec2 size) {
    const auto shown = size != view_.size ? preset() : std::nullopt;
    view_.size = size;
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
        view_.camera = turned(view_.camera, collider_, shift * (2 * kFieldOfViewDegrees));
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
            fly_to(close_to(view_.camera, collider_, *ground));
            return;
        }
    }
    // From the sky, orbit what is in the middle of the picture.
    const Ray fallback = gesture == Gesture::Orbit ? view_.camera.axis() : ray;
    drag_ = {gesture, button, ground ? *ground : point_along(fallback, collider_)};
}

void CameraController::zoom(double notches) {
    constexpr double kPerNotch = 0.85;
    stop();
    view_.camera = zoomed(view_.camera, collider_, point_along(view_.ray(cursor_), collider_),
                          std::pow(kPerNotch, notches));
}

void CameraController::press_key(int key, const Steering& steering, Clock::time_point time) {
    advanced_to_ = held_.empty() ? time : advanced_to_;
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
    Steering total{.fast = fast_};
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

void CameraController::advance() {
    const auto now = Clock::now();
    if (!held_.empty() && now > advanced_to_) {
        const Seconds step = std::min<Seconds>(now - advanced_to_, kMaxTimeStep);
        view_.camera = steered(view_.camera, collider_, steering_between(advanced_to_, now), step.count());
        std::erase_if(held_, [&](const HeldKey& held) { return held.until <= now; });
        advanced_to_ = now;
    }
    if (flight_) {
        const double fraction = Seconds(now - flight_->start) / kFlightTime;
        view_.camera = in_flight(flight_->from, flight_->to, collider_, fraction);
        if (fraction >= 1) {
            flight_.reset();
        }
    }
    if (tour_) {
        const double fraction = Seconds(now - tour_->start) / tour_->duration;
        view_.camera =
            tour_->path.at(tour_->path.loops() ? glm::fract(fraction) : std::min(fraction, 1.0), collider_);
        if (fraction >= 1 && !tour_->path.loops()) {
            tour_.reset();
        }
    }
    if (orthographic_ != view_.camera.keeps_projection && !moving()) {
        view_.camera = projected(view_.camera, collider_, orthographic_);
    }
    view_.camera = constrained(view_.camera, collider_); // The ground itself may have changed.
}

} // namespace relievo
