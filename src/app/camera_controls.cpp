#include "app/camera_controls.hpp"

#include <GLFW/glfw3.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace relievo {
namespace {

using namespace std::chrono_literals;

constexpr auto kFlightTime = 600ms;
constexpr auto kDoubleClickTime = 400ms;
constexpr auto kShortestHold = 50ms; ///< A tap within one slow frame still moves the camera.
constexpr auto kLongestStep = 500ms; ///< After a stall, the camera does not leap.

std::optional<glm::dvec2> arrow_of(int key) {
    switch (key) {
    case GLFW_KEY_LEFT:
        return {{-1, 0}};
    case GLFW_KEY_RIGHT:
        return {{1, 0}};
    case GLFW_KEY_UP:
        return {{0, 1}};
    case GLFW_KEY_DOWN:
        return {{0, -1}};
    default:
        return std::nullopt;
    }
}

/// Movement goes by a key's position, and zoom by what is printed on it.
std::optional<Steering> steering_of(const KeyChanged& change) {
    const bool control = (change.modifiers & GLFW_MOD_CONTROL) != 0;
    if (const auto arrow = arrow_of(change.key)) {
        return control ? Steering{.orbit = -*arrow} : Steering{.turn = *arrow};
    }
    if (control) {
        return std::nullopt;
    }
    const auto axis = [&](int positive, int negative) {
        return (change.key == positive ? 1 : 0) - (change.key == negative ? 1 : 0);
    };
    const glm::dvec3 move(axis(GLFW_KEY_D, GLFW_KEY_A), axis(GLFW_KEY_E, GLFW_KEY_Q),
                          axis(GLFW_KEY_W, GLFW_KEY_S));
    if (move != glm::dvec3(0)) {
        return Steering{.move = move};
    }
    const bool plus = change.name == "+" || change.name == "=";
    return plus || change.name == "-" ? std::optional(Steering{.zoom = plus ? 1.0 : -1.0}) : std::nullopt;
}

} // namespace

Ray CameraControls::cursor_ray(const Arena& arena) const {
    const glm::dvec2 fraction = (cursor_ - arena.origin) / arena.size;
    return camera_.ray({(2 * fraction.x) - 1, 1 - (2 * fraction.y)}, arena.aspect());
}

void CameraControls::jump_to(const Camera& camera) {
    camera_ = camera;
    stop();
    drag_.reset();
}

void CameraControls::stop() {
    flight_.reset();
    tour_.reset();
}

void CameraControls::play(Tour tour, Seconds duration) {
    stop();
    tour_ = {std::move(tour), duration, Clock::now()};
}

void CameraControls::fly_to(const Camera& camera) {
    stop();
    flight_ = {.from = camera_, .to = camera, .start = Clock::now()};
    drag_.reset();
}

void CameraControls::fly_to_centre(const Arena& arena) {
    const glm::dvec3 middle(0, arena.collider.floor_under(glm::dvec3(0)), 0);
    fly_to(close_to(camera_, arena.collider, arena.collider.hit(camera_.axis()).value_or(middle)));
}

void CameraControls::face_north(const Arena& arena) {
    if (camera_.heading != 0) {
        fly_to(orbited(camera_, arena.collider, point_along(camera_.axis(), arena.collider),
                       {-camera_.heading, 0}));
    }
}

void CameraControls::follow(const Arena& before, const Arena& after) {
    const Camera camera = flight_ ? flight_->to : camera_;
    if (before.collider.placement != after.collider.placement) {
        jump_to(carried(camera, before.collider, after.collider, after.aspect()));
        return;
    }
    for (const ViewPreset preset : {ViewPreset::Home, ViewPreset::Top}) {
        if ((before.size != after.size || before.orthographic != after.orthographic) &&
            camera == before.view(preset)) {
            jump_to(after.view(preset));
            return;
        }
    }
    if (before.orthographic != after.orthographic) {
        jump_to(projected(camera, after.collider, after.orthographic));
    }
}

void CameraControls::on_cursor(const CursorMoved& moved, const Arena& arena) {
    // Dragging the height of the picture orbits half a turn, or looks through twice the field of view.
    const glm::dvec2 shift = (moved.position - cursor_) / arena.size.y * glm::dvec2(1, -1);
    cursor_ = moved.position;
    if (!drag_ || shift == glm::dvec2(0)) {
        return;
    }
    stop();
    switch (drag_->gesture) {
    case Gesture::Orbit:
        camera_ = orbited(camera_, arena.collider, drag_->point, shift * 180.0);
        break;
    case Gesture::Pan:
        camera_ = panned(camera_, arena.collider, drag_->point, cursor_ray(arena));
        break;
    case Gesture::Look:
        camera_ = turned(camera_, arena.collider, shift * (2 * kFieldOfViewDegrees));
        break;
    }
}

void CameraControls::on_button(const ButtonChanged& change, const Arena& arena) {
    if (!change.down) {
        if (drag_ && drag_->button == change.button) {
            drag_.reset();
        }
        return;
    }
    const bool left = change.button == GLFW_MOUSE_BUTTON_LEFT;
    Gesture gesture = Gesture::Orbit;
    if (change.button == GLFW_MOUSE_BUTTON_RIGHT || (left && (change.modifiers & GLFW_MOD_CONTROL) != 0)) {
        gesture = Gesture::Look;
    } else if (change.button == GLFW_MOUSE_BUTTON_MIDDLE ||
               (left && (change.modifiers & GLFW_MOD_SHIFT) != 0)) {
        gesture = Gesture::Pan;
    } else if (!left) {
        return;
    }

    const Ray ray = cursor_ray(arena);
    const auto ground = arena.collider.hit(ray);
    if (gesture == Gesture::Orbit) {
        const bool twice =
            change.time - last_click_ < kDoubleClickTime && glm::distance(cursor_, last_click_at_) < 6;
        last_click_ = twice ? Clock::time_point() : change.time;
        last_click_at_ = cursor_;
        if (twice && ground) {
            fly_to(close_to(camera_, arena.collider, *ground));
            return;
        }
    }
    // From the sky, orbit what is in the middle of the picture.
    const Ray fallback = gesture == Gesture::Orbit ? camera_.axis() : ray;
    drag_ = {gesture, change.button, ground ? *ground : point_along(fallback, arena.collider)};
}

void CameraControls::on_scroll(const Scrolled& wheel, const Arena& arena) {
    constexpr double kPerNotch = 0.85;
    stop();
    camera_ = zoomed(camera_, arena.collider, point_along(cursor_ray(arena), arena.collider),
                     std::pow(kPerNotch, wheel.notches.y));
}

bool CameraControls::on_key(const KeyChanged& change) {
    const bool is_shift = change.key == GLFW_KEY_LEFT_SHIFT || change.key == GLFW_KEY_RIGHT_SHIFT;
    shift_ = is_shift ? change.down : (change.modifiers & GLFW_MOD_SHIFT) != 0;
    if (!change.down) {
        for (HeldKey& held : held_) {
            if (held.key == change.key) {
                held.until = std::min(held.until, std::max(change.time, held.since + kShortestHold));
            }
        }
        return false;
    }
    const auto steering = steering_of(change);
    if (steering) {
        advanced_to_ = held_.empty() ? change.time : advanced_to_;
        held_.push_back({.key = change.key, .steering = *steering, .since = change.time});
        stop();
    }
    return steering.has_value();
}

/// Each key counts for the share of the time that it was down.
Steering CameraControls::steering_between(Clock::time_point from, Clock::time_point to) const {
    Steering total{.fast = shift_};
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

void CameraControls::advance(const Arena& arena) {
    const auto now = Clock::now();
    if (!held_.empty() && now > advanced_to_) {
        const Seconds step = std::min<Seconds>(now - advanced_to_, kLongestStep);
        camera_ = steered(camera_, arena.collider, steering_between(advanced_to_, now), step.count());
        std::erase_if(held_, [&](const HeldKey& held) { return held.until <= now; });
        advanced_to_ = now;
    }
    if (flight_) {
        const double fraction = Seconds(now - flight_->start) / kFlightTime;
        camera_ = in_flight(flight_->from, flight_->to, arena.collider, fraction);
        if (fraction >= 1) {
            flight_.reset();
        }
    }
    if (tour_) {
        const double fraction = Seconds(now - tour_->start) / tour_->duration;
        camera_ = tour_->path.at(tour_->path.loops() ? glm::fract(fraction) : std::min(fraction, 1.0),
                                 arena.collider);
        if (fraction >= 1 && !tour_->path.loops()) {
            tour_.reset();
        }
    }
    if (arena.orthographic != camera_.keeps_projection && !moving()) {
        camera_ = projected(camera_, arena.collider, arena.orthographic);
    }
    camera_ = constrained(camera_, arena.collider); // The ground itself may have changed.
}

} // namespace relievo
