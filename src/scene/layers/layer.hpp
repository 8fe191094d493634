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
    {LayerKind::Tint, "tint", N_("Elevation tint")},
    {LayerKind::Clay, "clay", N_("Clay")},
    {LayerKind::Hillshade, "hillshade", N_("Hillshade")},
    {LayerKind::Slope, "slope", N_("Slope")},
    {LayerKind::Aspect, "aspect", N_("Aspect")},
    {LayerKind::SkyView, "sky-view", N_("Sky view")},
    {LayerKind::Materials, "materials", N_("Materials")},
    {LayerKind::SunHours, "sun-hours", N_("Sun hours")},
    {LayerKind::Difference, "difference", N_("Difference")},
});
inline constexpr auto kBiomes = std::to_array<Named<Biome>>({
    {Biome::Alpine, "alpine", N_("Alpine")},
    {Biome::Desert, "desert", N_("Desert")},
    {Biome::Volcanic, "volcanic", N_("Volcanic")},
    {Biome::Arctic, "arctic", N_("Arctic")},
});

inline constexpr auto kBlends = std::to_array<Named<Blend>>({
    {Blend::Normal, "normal", N_("Normal")},
    {Blend::Multiply, "multiply", N_("Multiply")},
    {Blend::Screen, "screen", N_("Screen")},
    {Blend::Overlay, "overlay", N_("Overlay")},
});

inline constexpr auto kRamps = std::to_array<Named<Ramp>>({
    {Ramp::Auto, "auto", N_("Automatic")},
    {Ramp::Terrain, "terrain", N_("Terrain")},
    {Ramp::LandAndSea, "land-and-sea", N_("Land and sea")},
    {Ramp::Atlas, "atlas", N_("Atlas")},
    {Ramp::Desert, "desert", N_("Desert")},
    {Ramp::Viridis, "viridis", N_("Viridis")},
    {Ramp::Cividis, "cividis", N_("Cividis")},
    {Ramp::Magma, "magma", N_("Magma")},
    {Ramp::Grey, "grey", N_("Grey")},
    {Ramp::RedBlue, "red-blue", N_("Red to blue")},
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
