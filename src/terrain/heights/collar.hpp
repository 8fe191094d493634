// Tells an undeclared void marker from real flat ground. A sea meets its coast, but a collar of zeros ends in
// a wall.
#pragma once

#include "terrain/heights/pyramid.hpp"

namespace relievo {

// `scaling` is the scale and offset that have made heights of the stored values.

/// The lowest or the highest stored value, if it looks like a marker and no ground comes near it. One that
/// ends in a wall, though some does, leaves a warning.
[[nodiscard]] std::optional<float> find_detached_marker(const Pyramid& pyramid, glm::dvec2 scaling,
                                                        ImportNotes& notes);

/// Warns if the file seems to have been resampled with one of the usual markers in it, which has then bled
/// into the ground.
void doubt_blended_markers(const Pyramid& pyramid, glm::dvec2 scaling, const VoidMarkers& markers,
                           ImportNotes& notes);

} // namespace relievo
