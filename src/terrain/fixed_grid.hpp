#pragma once

#include "core/tasks/progress.hpp"
#include "scene/scene.hpp"
#include "terrain/dem.hpp"
#include "terrain/placement.hpp"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstdint>
#include <vector>

namespace relievo {

[[nodiscard]] constexpr int ranks_of(int num) {
    return (2 * num) + 1;
}

[[nodiscard]] constexpr std::int64_t vertices_of(int num) {
    return std::int64_t{ranks_of(num)} * ranks_of(num);
}

[[nodiscard]] constexpr std::int64_t triangles_of(int num) {
    return std::int64_t{8} * num * num;
}

/// The unscaled heights of the fixed grid's vertices, north row first.
[[nodiscard]] Grid<float> sample_fixed_grid(const Dem& dem, int num, Sampling sampling,
                                            const Progress& progress = {});

/// The triangles of any square grid, a patch or the fixed one. Vertex `i * ranks + j` is the j-th from the
/// west in the i-th row from the south. Each cell splits from south-east to north-west, and winds
/// anticlockwise seen from above.
[[nodiscard]] std::vector<std::uint32_t> grid_indices(int ranks);

struct MeshVertex {
    glm::vec3 position; ///< Scene units.
    glm::vec3 normal;
    glm::vec2 uv; ///< (0, 0) in the south-west.
};

struct Mesh {
    std::vector<MeshVertex> vertices;
    std::vector<std::uint32_t> indices;
};

/// Displaces the fixed grid. A void vertex keeps its place in the order, at y = 0, and loses its triangles.
[[nodiscard]] Mesh displace(const Grid<float>& heights, const Placement& placement);

} // namespace relievo
