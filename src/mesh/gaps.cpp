#include "mesh/gaps.hpp"

#include "core/connected.hpp"
#include "core/heights.hpp"
#include "core/texel_grid.hpp"
#include "terrain/heights/samples.hpp"

#include <glm/glm.hpp>

namespace relievo {
namespace {

Grid<std::uint8_t> voids_as_candidates(const Grid<float>& heights) {
    auto marks = Grid<std::uint8_t>::unfilled(heights.size());
    std::ranges::transform(heights.cells(), marks.cells().begin(),
                           [](float height) { return is_void(height) ? kCandidate : std::uint8_t{0}; });
    return marks;
}

bool is_on_edge(glm::ivec2 cell, glm::ivec2 size) {
    return cell.x == 0 || cell.y == 0 || cell.x == size.x - 1 || cell.y == size.y - 1;
}

/// Takes the candidates that connect to `seed` through their sides out of `marks`, and returns them.
std::vector<glm::ivec2> take_patch(Grid<std::uint8_t>& marks, glm::ivec2 seed) {
    std::vector patch{seed};
    marks[seed] = 0;
    for (std::size_t i = 0; i < patch.size(); ++i) {
        for (const glm::ivec2 step : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
            if (const glm::ivec2 next = glm::clamp(patch[i] + step, glm::ivec2(0), marks.size() - 1);
                std::exchange(marks[next], 0) != 0) {
                patch.push_back(next);
            }
        }
    }
    return patch;
}

Grid<std::uint8_t> outer_voids(const Grid<float>& heights) {
    const glm::ivec2 size = heights.size();
    Grid<std::uint8_t> voids = voids_as_candidates(heights);
    Grid<std::uint8_t> outer(size, 0);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const auto patch = is_on_edge({x, y}, size) && voids(x, y) != 0 ? take_patch(voids, {x, y})
                                                                            : std::vector<glm::ivec2>();
            const auto shore =
                std::ranges::count_if(patch, [=](glm::ivec2 cell) { return is_on_edge(cell, size); });
            if (20 * shore >= 2 * (size.x + size.y) || 50 * patch.size() >= area(size)) {
                std::ranges::for_each(patch, [&](glm::ivec2 cell) { outer[cell] = 1; });
            }
        }
    }
    return outer;
}

/// The overview with no voids, at the `size` samples that span `uv_bounds`.
Grid<float> filled_part(const Grid<float>& overview, const Bounds& uv_bounds, glm::ivec2 size) {
    const glm::dvec2 spacing = uv_bounds.size() / glm::dvec2(size - 1);
    const Resampler resampler(TexelGrid::over(uv_bounds.grown(spacing / 2.0), size), overview.size(),
                              overview.size() - 1, {0, 0});
    return resampler.bilinear(with_voids_filled(overview).crop(resampler.source_rect()));
}

} // namespace

void fill_gaps_in(Grid<float>& heights, const Grid<float>& overview, const Bounds& uv_bounds) {
    const Grid<std::uint8_t> outer = outer_voids(overview);
    Grid<std::uint8_t> marks = voids_as_candidates(heights);
    for (int y = 0; y < marks.rows(); ++y) {
        for (int x = 0; x < marks.columns(); ++x) {
            const glm::dvec2 uv =
                glm::mix(uv_bounds.low, uv_bounds.high, glm::dvec2(x, y) / glm::dvec2(marks.size() - 1));
            if (marks(x, y) == kCandidate && outer[glm::round(uv * glm::dvec2(outer.size() - 1))] != 0) {
                mark_connected(marks, {x, y});
            }
        }
    }
    // Only what the overview lacks is spread from the cells round a gap.
    const Grid<float> rough = filled_part(overview, uv_bounds, heights.size());
    Grid<float> detail = heights;
    std::ranges::transform(detail.cells(), rough.cells(), detail.cells().begin(), std::minus());
    detail = with_voids_filled(std::move(detail));
    for (std::size_t i = 0; i < marks.cells().size(); ++i) {
        if (marks.cells()[i] == kCandidate) {
            heights.cells()[i] = rough.cells()[i] + detail.cells()[i];
        }
    }
}

} // namespace relievo
