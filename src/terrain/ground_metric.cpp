#include "terrain/ground_metric.hpp"

#include <glm/geometric.hpp>

namespace relievo {

GroundMetric::GroundMetric(std::shared_ptr<const Dem> dem, const Placement& placement)
    : dem_(std::move(dem)) {
    if (!placement.true_scale) {
        scene_cell_ = placement.cell_size(dem_->size);
        rise_ = placement.scale;
    }
}

glm::dvec2 GroundMetric::cell_size(glm::dvec2 cell) const {
    const Grid<glm::dvec2>& sizes = dem_->cell_sizes;
    return scene_cell_ ? *scene_cell_
                       : interpolated<glm::dvec2>(sizes, cell / glm::dvec2(dem_->size - 1) *
                                                             glm::dvec2(sizes.size() - 1));
}

double GroundMetric::distance(glm::dvec2 from, glm::dvec2 to) const {
    return glm::length((to - from) * cell_size((from + to) / 2.0));
}

} // namespace relievo
