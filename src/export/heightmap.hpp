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
};

/// The sides that an engine takes, ascending. Empty for no engine.
[[nodiscard]] std::span<const int> legal_sides(Engine engine);

/// Throws a UsageError if `side` is not legal.
[[nodiscard]] glm::ivec2 heightmap_size(const ExportRegion& region, Engine engine, std::optional<int> side);

[[nodiscard]] Heightmap make_heightmap(Grid<float> heights, const ExportRegion& region, Engine engine);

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
