#include "terrain/data/placed_grid.hpp"

namespace relievo {

std::optional<PlacedGrid> PlacedGrid::of(const Georeference& own, const Georeference& ground, Reader read) {
    auto footprint = find_overlap(own, ground);
    return footprint ? std::optional(PlacedGrid(std::move(*footprint), own.size, std::move(read)))
                     : std::nullopt;
}

glm::dvec2 PlacedGrid::density() const {
    return {glm::length(footprint_.pixels_per_cell[0]), glm::length(footprint_.pixels_per_cell[1])};
}

Grid<float> PlacedGrid::sample(const SampleGrid& samples, Filter filter) const {
    if (!samples.bounds().touches(cover().grown(glm::dvec2(1)))) {
        return {samples.size, kVoid};
    }
    std::array<std::vector<double>, 2> cells;
    for (const int axis : {0, 1}) {
        for (int i = 0; i < samples.size[axis]; ++i) {
            cells.at(axis).push_back(samples.at({i, i})[axis]);
        }
    }
    return sample_at(footprint_.to_pixels(cells[0], cells[1], std::max(samples.spacing.x, samples.spacing.y)),
                     std::min(level_for(density() * samples.spacing), level_within(size_, 16)), filter);
}

float PlacedGrid::at(CellPoint cell, Filter filter) const {
    return sample_at({{1, 1}, footprint_.to_pixels(cell)}, 0, filter)(0, 0);
}

Grid<float> PlacedGrid::sample_at(Grid<glm::dvec2> positions, int level, Filter filter) const {
    const glm::ivec2 size = level_size(size_, level);
    Bounds reach;
    for (glm::dvec2& at : positions.cells()) {
        at = footprint_.pixels.contains(at)
                 ? glm::clamp(at / std::ldexp(1.0, level), glm::dvec2(0), glm::dvec2(size - 1))
                 : glm::dvec2(kVoid);
        reach.include(at);
    }
    Grid<float> values(positions.size(), kVoid);
    if (reach.empty()) {
        return values;
    }
    const CellRect needed =
        CellRect{glm::ivec2(reach.low) - 1, glm::ivec2(reach.high) + 2}.clipped(full_rect(size));
    const Grid<float> source = read_(level, needed);
    std::ranges::transform(positions.cells(), values.cells().begin(), [&](glm::dvec2 at) {
        at -= needed.begin;
        if (std::isnan(at.x)) {
            return kVoid;
        }
        return filter == Filter::Nearest ? source[glm::ivec2(at + 0.5)]
                                         : static_cast<float>(interpolated_height(source, at));
    });
    return values;
}

Georeference stretched_over(Georeference ground, glm::ivec2 size) {
    const glm::dvec2 stretch = glm::dvec2(ground.size - 1) / glm::dvec2(size - 1);
    ground.size = size;
    ground.step = glm::dmat2(ground.step[0] * stretch.x, ground.step[1] * stretch.y);
    return ground;
}

} // namespace relievo
