#pragma once

#include "app/events.hpp"
#include "navigation/camera_controller.hpp"

namespace relievo {

// Which buttons and keys move the camera. Pass releases always, and presses only if they are meant for the
// terrain.

void steer(CameraController& controller, const ButtonChanged& change);

/// Returns whether it was the press of a key that steers.
bool steer(CameraController& controller, const KeyChanged& change);

/// What a gamepad asks for: the left stick moves, the right one looks, the triggers sink and climb, and a
/// bumper hurries.
[[nodiscard]] Steering steering_of(const Gamepad& pad);

} // namespace relievo
