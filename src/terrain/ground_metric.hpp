#pragma once

#include "terrain/dem.hpp"
#include "terrain/placement.hpp"

#include <memory>

namespace relievo {

/// Turns a DEM's cells and heights into lengths: true metres whatever the exaggeration, or scene units if the
/// true scale is unknown. It compares equal for as long as it gives the same lengths.
class GroundMetric {
public:
    /// `dem` is no preview.
    GroundMetric(std::shared_ptr<const Dem> dem, const Placement& placement);

    [[nodiscard]] const Dem& dem() const { return *dem_; }
    [[nodiscard]] bool in_metres() const { return !scene_cell_; }

    /// Null if lengths are those of a flat map, as when the user gave the size of a cell.
    [[nodiscard]] const Globe* globe() const {
        return in_metres() && dem_->cell_sizes.columns() > 1 ? dem_->globe.get() : nullptr;
    }

    /// The size of the cell there. In degrees it changes with latitude.
    [[nodiscard]] glm::dvec2 cell_size(glm::dvec2 cell) const;
    /// The length of a short step between cells.
    [[nodiscard]] double distance(glm::dvec2 from, glm::dvec2 to) const;
    /// The length of a unit of height.
    [[nodiscard]] double rise() const { return rise_; }
    /// What to report for a height: metres wherever the DEM has them, and scene units for a heightmap.
    [[nodiscard]] double elevation(double height) const {
        return dem_->kind == HeightKind::Measured ? height : height * rise_;
    }

    bool operator==(const GroundMetric&) const = default;

private:
    std::shared_ptr<const Dem> dem_;
    std::optional<glm::dvec2> scene_cell_;
    double rise_ = 1;
};

} // namespace relievo
