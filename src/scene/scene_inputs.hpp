#pragma once

#include "platform/paths.hpp"
#include "scene/scene.hpp"

namespace relievo {

/// Every file, folder and archive that the scene names.
[[nodiscard]] Paths inputs_of(const Scene& scene);

} // namespace relievo
