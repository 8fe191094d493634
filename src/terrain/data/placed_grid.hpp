#pragma once

#include "core/polygon.hpp"
#include "io/images/drape.hpp"
#include "terrain/heights/pyramid.hpp"

namespace relievo {

/// A raster of numbers in any CRS, read at positions among a DEM's cells. Any thread may use it.
class PlacedGrid {
public:
    /// Gives a rect of a level, as a HeightSource does, for every level.
    using Reader = std::function<Grid<float>(int level, const CellRect&)>;
    enum class Filter : std::uint8_t { Bilinear, Nearest };

    /// Empty if `own` misses `ground`. Throws as Reprojection does.
    [[nodiscard]] static std::optional<PlacedGrid> of(const Georeference& own, const Georeference& ground,
                                                      Reader read);

    /// From the level that is nearest to the samples in size. NaN off the raster, and where the nearest cell
    /// is void.
    [[nodiscard]] Grid<float> sample(const SampleGrid& samples, Filter filter = Filter::Bilinear) const;
    /// From the cells themselves.
    [[nodiscard]] float at(CellPoint cell, Filter filter) const;

    /// In the DEM's cells. It holds all that the raster covers.
    [[nodiscard]] const Bounds& cover() const { return footprint_.cells; }
    /// How many of its cells there are to one of the DEM's, across and down.
    [[nodiscard]] glm::dvec2 density() const;

private:
    PlacedGrid(ImageFootprint footprint, glm::ivec2 size, Reader read)
        : footprint_(std::move(footprint)), size_(size), read_(std::move(read)) {}

    /// `positions` are among the raster's cells.
    [[nodiscard]] Grid<float> sample_at(Grid<glm::dvec2> positions, int level, Filter filter) const;

    ImageFootprint footprint_;
    glm::ivec2 size_;
    Reader read_;
};

/// A grid of `size` whose corner cells lie on those of `ground`.
[[nodiscard]] Georeference stretched_over(Georeference ground, glm::ivec2 size);

} // namespace relievo
