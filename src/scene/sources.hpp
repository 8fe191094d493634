#pragma once

#include "core/geometry.hpp"
#include "core/translation.hpp"
#include "platform/paths.hpp"

#include <glm/vec2.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace relievo {

enum class HeightKind : std::uint8_t {
    Heightmap, ///< Grey from 0 to 1.
    Measured,  ///< Elevations in metres.
};

/// How three bands of bytes hold a height.
enum class Encoding : std::uint8_t { Brightness, TerrainRgb, Terrarium, Gsi };

/// Which heights of the same ground: a DTM's, of the bare earth, or a DSM's, with trees and buildings.
enum class ElevationModel : std::uint8_t { Dtm, Dsm };

/// Which points of a lidar cloud make the heights.
enum class Returns : std::uint8_t {
    Ground,  ///< Those that are classified as ground.
    Surface, ///< The highest in each cell.
};

enum class TableKind : std::uint8_t {
    Points, ///< A row for each point.
    Matrix, ///< A field for each cell.
};

enum class SampleType : std::uint8_t {
    UInt8,
    UInt16,
    Integer, ///< Signed or wider. In a RAW file, signed 16-bit.
    Float,
};

inline constexpr double kFoot = 0.3048;
inline constexpr double kSurveyFoot = 1200.0 / 3937;

inline constexpr int kMaxZoom = 20; ///< Of web map tiles from a server.

/// As a nodata value, says that no number marks a void.
inline constexpr double kNoNodata = std::numeric_limits<double>::infinity();

/// Overrides of what is found or assumed about a DEM. Whatever is empty is decided from the file.
struct DemImport {
    std::optional<Bounds> area; ///< The part to use. See geo/area.hpp.
    std::optional<int> zoom;    ///< Of tiles from a server.

    std::optional<ElevationModel> model;
    std::optional<bool> tms; ///< Whether the rows of web map tiles count from the south.

    bool raw = false;
    std::optional<glm::ivec2> raw_size;
    std::optional<SampleType> raw_type;
    std::optional<std::endian> byte_order;

    std::optional<TableKind> table;
    std::vector<std::string> columns;   ///< Of a table: x, y and z, by name or number.
    std::optional<char> decimal_mark;   ///< Settles numbers such as 1,234.
    bool keep_strays = false;           ///< Points that lie far from all the others.
    std::optional<double> grid_spacing; ///< For scattered points, in map units.
    std::optional<Returns> returns;

    std::string variable;
    std::string band; ///< By name or number.
    std::optional<Encoding> encoding;

    std::optional<HeightKind> kind;
    std::string crs;
    std::optional<double> map_unit_m; ///< Metres in a unit of x and y, where there is no CRS.
    std::optional<glm::dvec2> cell_m;
    std::optional<double> unit_m;              ///< Metres in a unit of height.
    std::optional<bool> depths;                ///< Whether values count downwards.
    std::optional<glm::dvec2> elevation_range; ///< Metres at black and at white.
    std::optional<double> nodata;              ///< As stored, or kNoNodata.
    bool flip = false;

    bool fill_voids = false;
    std::optional<bool> smooth_terraces;

    bool operator==(const DemImport&) const = default;
};

/// What the raster of a layer holds.
enum class RasterContent : std::uint8_t {
    Picture,
    Values,  ///< A quantity, which gets a ramp.
    Classes, ///< Codes, which are never interpolated.
};

/// The same for an image.
struct TextureImport {
    bool stretch = false;
    std::string crs;
    bool flip = false;
    std::vector<int> bands;          ///< One or three, from 1.
    std::optional<glm::dvec2> range; ///< The stored values that are black and white.
    bool ignore_alpha = false;
    std::optional<RasterContent> content;

    bool operator==(const TextureImport&) const = default;
};

/// The DEM that the user asked for. `files` may hold tiles, folders and archives.
struct DemInput {
    Paths files; ///< Empty for the sample terrain.
    DemImport import;

    bool operator==(const DemInput&) const = default;
};

/// Whether it is an area of an online source.
[[nodiscard]] inline bool is_place(const DemInput& dem) {
    return !dem.files.empty() && is_template(dem.files.front());
}

/// What the user asked for as the image of one layer.
struct ImageInput {
    Paths files; ///< Empty for the sample's own texture.
    TextureImport import;

    bool operator==(const ImageInput&) const = default;
};

/// Everything that must be read from files before a scene can be drawn.
struct Sources {
    DemInput dem;
    std::vector<ImageInput> images; ///< From the bottom of the stack, each once.
    Paths vectors;                  ///< Each once.
    DemInput other_dem;             ///< With no files if there is none.

    bool operator==(const Sources&) const = default;
};

/// What some files turned out to be, as opposed to what the user said of them.
struct FileRoles {
    Paths dem;
    std::vector<Paths> images; ///< The files of each layer, from the bottom.
    DemImport import;          ///< What the DEM must be read with to suit them.

    bool operator==(const FileRoles&) const = default;
};

/// The first rows of a table of points, for the user to choose columns from.
struct TablePreview {
    std::vector<std::string> names; ///< Empty strings if there is no header.
    std::vector<std::vector<std::string>> rows;
    std::array<int, 3> xyz{0, 1, 2}; ///< The columns in use.

    bool operator==(const TablePreview&) const = default;
};

/// "a.tif", or "a.tif and 3 more".
[[nodiscard]] inline std::string short_name(const Paths& files) {
    if (files.empty()) {
        return "";
    }
    const std::filesystem::path& first = files.front();
    const std::string name = (first.has_filename() ? first : first.parent_path()).filename().string();
    return files.size() == 1
               ? name
               : trn("{} and {} more", "{} and {} more", files.size() - 1, name, files.size() - 1);
}

} // namespace relievo
