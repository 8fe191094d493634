#pragma once

#include "scene/scene.hpp"

#include <glm/vec3.hpp>

namespace relievo {

/// The light that follows from the sun's position, in linear sRGB. It is exposed so that level ground under
/// the default sun shows a texture's own colours.
struct Daylight {
    glm::vec3 sun_direction; ///< Towards the sun.
    glm::vec3 sun;
    glm::vec3 from_sky;
    glm::vec3 zenith; ///< The backdrop.
    glm::vec3 horizon;
    glm::vec3 nadir;
};

[[nodiscard]] Daylight daylight(const Look& look);

} // namespace relievo
