#pragma once

#include "scene/named.hpp"
#include "scene/sources.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

namespace relievo {

/// Those before Png hold triangles.
enum class ExportFormat : std::uint8_t { Glb, Obj, Html, Stl, ThreeMf, Png, Raw, GeoTiff, Vectors };

[[nodiscard]] constexpr bool is_print(ExportFormat format) {
    return format == ExportFormat::Stl || format == ExportFormat::ThreeMf;
}

/// What an export holds. All but the terrain itself are data for a GIS.
enum class Product : std::uint8_t { Terrain, Slope, Aspect, Hillshade, SkyView, SunHours, Contours, Marks };

inline constexpr auto kProducts = std::to_array<Named<Product>>({
    {Product::Terrain, "terrain", N_("Terrain")},
    {Product::Slope, "slope", N_("Slope")},
    {Product::Aspect, "aspect", N_("Aspect")},
    {Product::Hillshade, "hillshade", N_("Hillshade")},
    {Product::SkyView, "sky-view", N_("Sky view")},
    {Product::SunHours, "sun-hours", N_("Sun hours")},
    {Product::Contours, "contours", N_("Contours")},
    {Product::Marks, "marks", N_("Marks")},
});

enum class Engine : std::uint8_t { None, Unity, Unreal, Godot };

inline constexpr auto kEngines = std::to_array<Named<Engine>>({
    {Engine::None, "none", N_("None")},
    {Engine::Unity, "unity", "Unity"},
    {Engine::Unreal, "unreal", "Unreal"},
    {Engine::Godot, "godot", "Godot"},
});

/// What holds the tiles of a print together, in holes that face each other across a seam.
enum class Joints : std::uint8_t { None, Pins, Magnets };

inline constexpr auto kJoints = std::to_array<Named<Joints>>({
    {Joints::None, "none", N_("None")},
    {Joints::Pins, "pins", N_("Holes for pins")},
    {Joints::Magnets, "magnets", N_("Holes for magnets")},
});

/// Where a print carries the scene's title.
enum class NamePlace : std::uint8_t { Wall, Plaque, None };

inline constexpr auto kNamePlaces = std::to_array<Named<NamePlace>>({
    {NamePlace::Wall, "wall", N_("The wall")},
    {NamePlace::Plaque, "plaque", N_("A plaque")},
    {NamePlace::None, "none", N_("Left off")},
});

/// How meshes, prints and heightmaps are exported. A change redraws nothing.
struct ExportSettings {
    ExportFormat format = ExportFormat::Glb; ///< In the window. A command goes by its output's name.
    std::optional<double> max_error;         ///< In the DEM's unit.
    std::optional<int> max_triangles;

    std::optional<double> base_mm; ///< Under the lowest point. As in the view if empty.
    bool keep_holes = false;
    double track_width_mm = 1;
    double track_height_mm = 0.8;
    double water_step_mm = 0.6;
    double nozzle_mm = 0.4;
    std::optional<double> map_scale;  ///< The N of 1:N, in place of the scene's size.
    std::optional<double> datum;      ///< The elevation of the base's top. The lowest point if empty.
    glm::ivec2 tiles{1};              ///< Of a print or a heightmap.
    std::optional<glm::dvec2> bed_mm; ///< In place of `tiles`: as few as fit it.
    Joints joints = Joints::None;
    std::optional<glm::dvec2> joint_mm; ///< The diameter and the depth of each hole.
    NamePlace name_on = NamePlace::Wall;
    bool name_sunk = false;

    Engine engine = Engine::None;
    std::optional<int> heightmap_side;

    Product product = Product::Terrain;
    double unit_m = 1; ///< Metres in a unit of the heights that GeoTIFFs and contours are written in.

    /// By default, for a piece of 1.75 mm filament or a 5 x 2 mm magnet.
    [[nodiscard]] glm::dvec2 joint_hole() const {
        return joint_mm.value_or(joints == Joints::Magnets ? glm::dvec2(5.2, 2.2) : glm::dvec2(2, 5));
    }

    bool operator==(const ExportSettings&) const = default;
};

/// One of the window's choices of what to export.
struct ExportTarget {
    const char* name;
    const char* extensions; ///< The usual one first, parted by spaces.
    ExportFormat format;
    Engine engine = Engine::None;
    Product product = Product::Terrain;
};

inline constexpr auto kExportTargets = std::to_array<ExportTarget>({
    {N_("Mesh: GLB"), ".glb", ExportFormat::Glb},
    {N_("Mesh: OBJ"), ".obj", ExportFormat::Obj},
    {N_("Web page"), ".html .htm", ExportFormat::Html},
    {N_("3D print: STL"), ".stl", ExportFormat::Stl},
    {N_("3D print: 3MF, in colours"), ".3mf", ExportFormat::ThreeMf},
    {N_("Unity terrain"), ".raw .r16", ExportFormat::Raw, Engine::Unity},
    {N_("Unreal landscape"), ".r16 .raw", ExportFormat::Raw, Engine::Unreal},
    {N_("Godot terrain"), ".r16 .raw", ExportFormat::Raw, Engine::Godot},
    {N_("Heightmap: 16-bit PNG"), ".png", ExportFormat::Png},
    {N_("Heightmap: R16"), ".r16 .raw", ExportFormat::Raw},
    {N_("Heightmap: float GeoTIFF"), ".tif .tiff", ExportFormat::GeoTiff},
    {N_("Data: slope"), ".tif .tiff", ExportFormat::GeoTiff, {}, Product::Slope},
    {N_("Data: aspect"), ".tif .tiff", ExportFormat::GeoTiff, {}, Product::Aspect},
    {N_("Data: hillshade"), ".tif .tiff", ExportFormat::GeoTiff, {}, Product::Hillshade},
    {N_("Data: sky view"), ".tif .tiff", ExportFormat::GeoTiff, {}, Product::SkyView},
    {N_("Data: sun hours"), ".tif .tiff", ExportFormat::GeoTiff, {}, Product::SunHours},
    {N_("Data: contours"), ".gpkg .geojson .dxf", ExportFormat::Vectors, {}, Product::Contours},
    {N_("Pins, observers and paths"), ".geojson .gpx .gpkg", ExportFormat::Vectors, {}, Product::Marks},
});

inline constexpr auto kExportUnits = std::to_array<Named<double>>({
    {1, "m", N_("Metres")},
    {kFoot, "ft", N_("Feet")},
    {kSurveyFoot, "us-ft", N_("US survey feet")},
});

/// A product, or else an engine, decides the format.
[[nodiscard]] inline const ExportTarget& target_of(const ExportSettings& settings) {
    return *std::ranges::find_if(kExportTargets, [&](const ExportTarget& target) {
        if (settings.product != Product::Terrain) {
            return target.product == settings.product;
        }
        return target.engine == settings.engine &&
               (target.engine != Engine::None || target.format == settings.format);
    });
}

} // namespace relievo
