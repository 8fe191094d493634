#pragma once

#include "terrain/ground_metric.hpp"
#include "terrain/terrain.hpp"

namespace relievo {

/// What to take the ground's difference from, and where.
struct DifferenceSetup {
    GroundMetric metric;
    Reference against = Reference::OtherDem;
    std::shared_ptr<const DemPair> pair;    ///< Only for Reference::OtherDem,
    glm::dvec3 shift{0.0};                  ///< as is this.
    double level = 0;                       ///< Only for Reference::Level.
    std::shared_ptr<const Features> within; ///< Its polygons and closed lines. Null for the outline.
    MapPoints outline;                      ///< With fewer than three corners, everywhere.

    /// Empty while a file that it needs is not there, or there is no second DEM.
    [[nodiscard]] static std::optional<DifferenceSetup> of(const Terrain& terrain, const Scene& scene,
                                                           const GroundMetric& metric);

    /// None for everywhere. Throws an Error if `within` has none.
    [[nodiscard]] std::vector<Polygon> polygons() const;

    bool operator==(const DifferenceSetup&) const = default;
};

/// The reference minus the ground, in the DEM's unit: below zero where ground is lost, or would be cut away.
/// It has the DEM's cells, divided if a second DEM is finer, and computes them as they are read. Any thread
/// may use it.
class DifferenceGrid {
public:
    /// Throws an Error if the setup leaves nothing to compare.
    explicit DifferenceGrid(DifferenceSetup setup);

    [[nodiscard]] const SampleGrid& samples() const { return samples_; }
    [[nodiscard]] Georeference place() const;

    /// Void outside the polygons, and where either side is.
    [[nodiscard]] Grid<float> read(const CellRect& rect) const;

private:
    /// The surface through one polygon's edge.
    struct Base {
        SampleGrid lattice;
        Grid<float> heights;
    };

    [[nodiscard]] Base base_of(const Polygon& polygon) const;
    /// Before the polygons are applied. Against an edge, the reference is still taken for zero.
    [[nodiscard]] Grid<float> unmasked(const CellRect& rect) const;

    DifferenceSetup setup_;
    std::vector<Polygon> polygons_;
    std::vector<Bounds> bounds_; ///< Of each polygon,
    std::vector<Base> bases_;    ///< and its base, against an edge.
    SampleGrid samples_;
};

} // namespace relievo
