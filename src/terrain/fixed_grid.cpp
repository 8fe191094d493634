#include "terrain/fixed_grid.hpp"

#include "terrain/heights/resample.hpp"

#include <glm/geometric.hpp>

namespace relievo {

Grid<float> sample_fixed_grid(const Dem& dem, int num, Sampling sampling, const Progress& progress) {
    const glm::ivec2 size(ranks_of(num));
    return sampling == Sampling::Nearest ? sample_nearest(*dem.nearest, size, progress)
                                         : sample_bilinear(*dem.pyramid, size, progress);
}

std::vector<std::uint32_t> grid_indices(int ranks) {
    std::vector<std::uint32_t> indices;
    indices.reserve(6 * area(glm::ivec2(ranks - 1)));
    for (int i = 0; i + 1 < ranks; ++i) {
        for (int j = 0; j + 1 < ranks; ++j) {
            const std::uint32_t south_west = (i * ranks) + j;
            const std::uint32_t south_east = south_west + 1;
            const std::uint32_t north_west = south_west + ranks;
            const std::uint32_t north_east = north_west + 1;
            indices.insert(indices.end(),
                           {south_west, south_east, north_west, south_east, north_east, north_west});
        }
    }
    return indices;
}

Mesh displace(const Grid<float>& heights, const Placement& placement) {
    const int ranks = heights.columns();
    const int last = ranks - 1;
    const glm::dvec2 rise_scale = placement.scale / placement.cell_size(heights.size());
    const auto height = [&](int x, int y) {
        return x < 0 || y < 0 || x > last || y > last ? kVoid : heights(x, y);
    };

    Mesh mesh;
    mesh.vertices.reserve(area(heights.size()));
    for (int y = last; y >= 0; --y) {
        for (int x = 0; x <= last; ++x) {
            const float here = heights(x, y);
            const glm::dvec2 uv = glm::dvec2(x, y) / static_cast<double>(last);
            const glm::dvec2 rise =
                is_void(here) ? glm::dvec2(0)
                              : glm::dvec2(slope_at(height(x - 1, y), here, height(x + 1, y), 1, 1),
                                           slope_at(height(x, y - 1), here, height(x, y + 1), 1, 1)) *
                                    rise_scale;
            mesh.vertices.push_back(
                {.position = placement.to_scene(UvPoint(uv), is_void(here) ? placement.datum : here),
                 .normal = glm::normalize(glm::dvec3(-rise.x, 1, -rise.y)),
                 .uv = {uv.x, 1 - uv.y}});
        }
    }

    const auto valid = [&](std::uint32_t vertex) {
        return !is_void(heights(static_cast<int>(vertex) % ranks, last - (static_cast<int>(vertex) / ranks)));
    };
    mesh.indices = grid_indices(ranks);
    auto kept = mesh.indices.begin();
    for (auto corner = mesh.indices.begin(); corner != mesh.indices.end(); corner += 3) {
        if (std::all_of(corner, corner + 3, valid)) {
            kept = std::copy_n(corner, 3, kept);
        }
    }
    mesh.indices.erase(kept, mesh.indices.end());
    return mesh;
}

} // namespace relievo
