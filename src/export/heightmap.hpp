#pragma once

#include "core/image.hpp"
#include "core/strings.hpp"
#include "export/maps.hpp"
#include "export/region.hpp"

namespace relievo {

/// Heights on their way to a file, and their real size.
struct Heightmap {
    Grid<float> heights;
    Georeference place;
    glm::dvec2 range{0, 1};     ///< The heights that 0 and 65535 stand for.
    glm::dvec2 extent{1.0};     ///< Metres, or scene units if the true scale is unknown.
    glm::dvec2 elevation{0, 1}; ///< What `range` comes to in the same unit, with any exaggeration.
    Engine engine = Engine::None;
    WrittenUnit unit; ///< Of a GeoTIFF.
    Bounds uv_bounds; ///< The part of the DEM.
    Image normals;    ///< Of a tile, which needs its neighbours for them. Otherwise empty.
};

/// One heightmap, or tiles that are made as they are written, so that only one is in memory.
struct Heightmaps {
    glm::ivec2 count{1};
    std::shared_ptr<const Heightmap> first;
    std::function<Heightmap(glm::ivec2 tile, const Progress&)> make; ///< Only if there are several.
};

/// The sides that an engine takes, ascending. Empty for no engine.
[[nodiscard]] std::span<const int> legal_sides(Engine engine);

/// Of each of `tiles`. Throws a UsageError if `side` is not legal.
[[nodiscard]] glm::ivec2 heightmap_size(const ExportRegion& region, Engine engine, std::optional<int> side,
                                        glm::ivec2 tiles);

/// `found` holds the heights.
[[nodiscard]] Heightmap make_heightmap(Grid<float> heights, HeightRange found, const ExportRegion& region,
                                       const ExportSettings& settings);

/// Tiles of `all` samples over the region, which differ in size by a sample unless those divide evenly.
/// Neighbours have the same samples on the edge that they share, and all have one range.
[[nodiscard]] Heightmaps tile_heightmap(const ExportRegion& region, const ExportSettings& settings,
                                        glm::ivec2 all, bool fill_voids, std::size_t budget,
                                        const Progress& progress);

/// A row of the file, in the engine's order. The heights have no voids.
void fill_levels(const Heightmap& map, int row, std::span<std::uint16_t> levels);

/// The ENVI header for a RAW file, by which GIS programs and Relievo read it the right way round.
[[nodiscard]] std::string envi_header(const Heightmap& map);

/// In tangent space, with green to the north, or to the south for Unreal.
[[nodiscard]] Image normal_map(const Heightmap& map);

/// What lengths are multiplied by in the engine, for them to be within its limits. 1 if they are anyway.
[[nodiscard]] double engine_scale(const Heightmap& map);

/// What to type into the engine, or else what the values mean.
[[nodiscard]] ReportRows import_settings(const Heightmap& map);

} // namespace relievo
