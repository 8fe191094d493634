#pragma once

#include "scene/camera.hpp"

namespace relievo::test {

/// Looks north and down at the whole box.
inline Camera overview(const Box& box, double aspect) {
    return fitted({.pitch = -36}, box.corners(), {glm::dvec2(-0.96), glm::dvec2(0.96)}, aspect);
}

} // namespace relievo::test
