#pragma once

#include "app/events.hpp"
#include "navigation/camera_controller.hpp"

namespace relievo {

// Which buttons and keys move the camera. Pass releases always, and presses only if they are meant for the
// terrain.

void steer(CameraController& controller, const ButtonChanged& change);

/// Returns whether it was the press of a key that steers.
bool steer(CameraController& controller, const KeyChanged& change);

} // namespace relievo
