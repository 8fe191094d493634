#include "app/camera_input.hpp"

#include <GLFW/glfw3.h>

namespace relievo {

namespace {

std::optional<CameraController::Gesture> gesture_of(const ButtonChanged& change) {
    using enum CameraController::Gesture;
    const bool left = change.button == GLFW_MOUSE_BUTTON_LEFT;
    if (change.button == GLFW_MOUSE_BUTTON_RIGHT || (left && (change.modifiers & GLFW_MOD_CONTROL) != 0)) {
        return Look;
    }
    if (change.button == GLFW_MOUSE_BUTTON_MIDDLE || (left && (change.modifiers & GLFW_MOD_SHIFT) != 0)) {
        return Pan;
    }
    return left ? std::optional(Orbit) : std::nullopt;
}

/// Movement goes by a key's position, and zoom by what is printed on it.
std::optional<Steering> steering_of(const KeyChanged& change) {
    const auto axis = [&](int positive, int negative) {
        return (change.key == positive ? 1 : 0) - (change.key == negative ? 1 : 0);
    };
    const bool control = (change.modifiers & GLFW_MOD_CONTROL) != 0;
    if (const glm::dvec2 arrow(axis(GLFW_KEY_RIGHT, GLFW_KEY_LEFT), axis(GLFW_KEY_UP, GLFW_KEY_DOWN));
        arrow != glm::dvec2(0)) {
        return control ? Steering{.orbit = -arrow} : Steering{.turn = arrow};
    }
    if (control) {
        return std::nullopt;
    }
    const glm::dvec3 move(axis(GLFW_KEY_D, GLFW_KEY_A), axis(GLFW_KEY_E, GLFW_KEY_Q),
                          axis(GLFW_KEY_W, GLFW_KEY_S));
    if (move != glm::dvec3(0)) {
        return Steering{.move = move};
    }
    const bool plus = change.name == "+" || change.name == "=";
    return plus || change.name == "-" ? std::optional(Steering{.zoom = plus ? 1.0 : -1.0}) : std::nullopt;
}

} // namespace

void steer(CameraController& controller, const ButtonChanged& change) {
    if (!change.down) {
        controller.release_button(change.button);
    } else if (const auto gesture = gesture_of(change)) {
        controller.press_button(change.button, *gesture, change.time);
    }
}

bool steer(CameraController& controller, const KeyChanged& change) {
    const bool is_shift = change.key == GLFW_KEY_LEFT_SHIFT || change.key == GLFW_KEY_RIGHT_SHIFT;
    controller.set_fast(is_shift ? change.down : (change.modifiers & GLFW_MOD_SHIFT) != 0);
    if (!change.down) {
        controller.release_key(change.key, change.time);
        return false;
    }
    const auto steering = steering_of(change);
    if (steering) {
        controller.press_key(change.key, *steering, change.time);
    }
    return steering.has_value();
}

Steering steering_of(const Gamepad& pad) {
    // A stick at rest is seldom at zero. Past that, the square gives fine control near the middle.
    const auto shaped = [](glm::dvec2 stick) {
        constexpr double kDeadZone = 0.18;
        const double tilt = glm::length(stick);
        return tilt > kDeadZone
                   ? stick / tilt * std::pow((std::min(tilt, 1.0) - kDeadZone) / (1 - kDeadZone), 2)
                   : glm::dvec2(0);
    };
    const glm::dvec2 move = shaped(pad.left_stick);
    return {.move = {move.x, shaped({pad.triggers.y - pad.triggers.x, 0}).x, move.y},
            .turn = 1.5 * shaped(pad.right_stick),
            .fast = pad.bumper};
}

} // namespace relievo
