#pragma once

#include "terrain/lod/patch_mesh.hpp"
#include "terrain/polylines.hpp"

namespace relievo {

/// A straight piece of a line, in scene units from the camera.
struct Stroke {
    glm::vec3 from;
    glm::vec3 to;
    Rgba colour;
    float width_px;
};

/// Lays the lines on the very triangles that a frame draws, or on the water over them, so that they neither
/// float nor sink at any level of detail. Points less than a pixel or so apart are merged.
[[nodiscard]] std::vector<Stroke> lay_strokes(const Annotations& annotations, const Selection& selection,
                                              const PatchMesh& mesh, const LodSource& data,
                                              const ViewState& view);

} // namespace relievo
