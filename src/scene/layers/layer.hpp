#pragma once

#include "core/image.hpp"
#include "scene/named.hpp"
#include "scene/sources.hpp"

#include <glm/vec3.hpp>

#include <array>

namespace relievo {

/// Where a layer gets its colours: from a raster file, from a function of the heights, or from a vector file.
enum class LayerKind : std::uint8_t {
    Imagery,
    Tint,
    Clay,
    Hillshade,
    Slope,
    Aspect,
    SkyView,
    Materials,
    SunHours,
    Difference,
    Vector
};

/// The colours of a materials layer, and how much of the ground each takes.
enum class Biome : std::uint8_t { Alpine, Desert, Volcanic, Arctic };

/// How a layer's colour combines with what lies under it. The formulas are those of CSS and QGIS.
enum class Blend : std::uint8_t { Normal, Multiply, Screen, Overlay };

enum class Ramp : std::uint8_t {
    Auto,
    Terrain,
    LandAndSea,
    Atlas,
    Desert,
    Viridis,
    Cividis,
    Magma,
    Grey,
    RedBlue
};

/// Every kind that has no file.
inline constexpr auto kComputedLayers = std::to_array<Named<LayerKind>>({
    {LayerKind::Tint, "tint", "Elevation tint"},
    {LayerKind::Clay, "clay", "Clay"},
    {LayerKind::Hillshade, "hillshade", "Hillshade"},
    {LayerKind::Slope, "slope", "Slope"},
    {LayerKind::Aspect, "aspect", "Aspect"},
    {LayerKind::SkyView, "sky-view", "Sky view"},
    {LayerKind::Materials, "materials", "Materials"},
    {LayerKind::SunHours, "sun-hours", "Sun hours"},
    {LayerKind::Difference, "difference", "Difference"},
});
inline constexpr auto kBiomes = std::to_array<Named<Biome>>({
    {Biome::Alpine, "alpine", "Alpine"},
    {Biome::Desert, "desert", "Desert"},
    {Biome::Volcanic, "volcanic", "Volcanic"},
    {Biome::Arctic, "arctic", "Arctic"},
});

inline constexpr auto kBlends = std::to_array<Named<Blend>>({
    {Blend::Normal, "normal", "Normal"},
    {Blend::Multiply, "multiply", "Multiply"},
    {Blend::Screen, "screen", "Screen"},
    {Blend::Overlay, "overlay", "Overlay"},
});

inline constexpr auto kRamps = std::to_array<Named<Ramp>>({
    {Ramp::Auto, "auto", "Automatic"},
    {Ramp::Terrain, "terrain", "Terrain"},
    {Ramp::LandAndSea, "land-and-sea", "Land and sea"},
    {Ramp::Atlas, "atlas", "Atlas"},
    {Ramp::Desert, "desert", "Desert"},
    {Ramp::Viridis, "viridis", "Viridis"},
    {Ramp::Cividis, "cividis", "Cividis"},
    {Ramp::Magma, "magma", "Magma"},
    {Ramp::Grey, "grey", "Grey"},
    {Ramp::RedBlue, "red-blue", "Red to blue"},
});

inline constexpr std::size_t kMaxLayers = 32; ///< Apart from vector layers.
inline constexpr int kMaxClasses = 20;

/// Whether a layer's ramp, range and classes may apply. For a file, that depends on what it holds.
[[nodiscard]] constexpr bool has_ramp(LayerKind kind) {
    return kind != LayerKind::Clay && kind != LayerKind::Hillshade && kind != LayerKind::Aspect &&
           kind != LayerKind::Materials;
}

/// Cuts a ramp into flat colours. With neither field set, the ramp is smooth.
struct Classes {
    int count = 0;              ///< Of equal intervals over the range.
    std::vector<double> breaks; ///< Or else the values between classes, ascending.

    bool operator==(const Classes&) const = default;
};

/// How a layer is shown. Values are in the layer's own unit, such as the DEM's or degrees of slope.
struct LayerStyle {
    double opacity = 1;
    Blend blend = Blend::Normal;
    Ramp ramp = Ramp::Auto;
    std::optional<glm::dvec2> range; ///< The values at the ends of the ramp.
    Classes classes;
    std::optional<glm::vec3> colour; ///< Of clay or of vectors. sRGB, 0..1.
    Biome biome = Biome::Alpine;     ///< Of materials.
    std::optional<double> snow_line; ///< The same.
    std::string label;               ///< Replaces its name in the panel and the legend.
    bool legend = true;              ///< Whether it has a key there.

    // Of vectors. What is empty here, or in `colour`, follows the file's own styles.
    std::optional<double> width;       ///< Of lines, in pixels.
    std::optional<double> fill;        ///< The opacity of polygons.
    std::string colour_by;             ///< The name of a field.
    std::optional<std::string> labels; ///< The same, or an empty string for no labels.

    bool operator==(const LayerStyle&) const = default;
};

struct Layer {
    LayerKind kind = LayerKind::Imagery;
    ImageInput image; ///< For Imagery. A vector layer has its one file here too.
    LayerStyle style;
    bool visible = true;

    [[nodiscard]] bool is_image() const { return kind == LayerKind::Imagery; }
    [[nodiscard]] bool is_vector() const { return kind == LayerKind::Vector; }
    [[nodiscard]] bool is_computed() const { return !is_image() && !is_vector(); }
    /// Its label, or else the name of its files or its kind.
    [[nodiscard]] std::string name() const;

    bool operator==(const Layer&) const = default;
};

/// From the bottom to the top.
using Layers = std::vector<Layer>;

/// An elevation tint, under a texture with no files. layer_edits.hpp says what that stands for.
[[nodiscard]] Layers default_layers();

} // namespace relievo
