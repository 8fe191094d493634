#pragma once

#include "layers/colour_scale.hpp"
#include "layers/materials.hpp"
#include "layers/vector_paint.hpp"
#include "terrain/light/real_sun.hpp"
#include "terrain/lod/drape_layout.hpp"
#include "terrain/terrain.hpp"

namespace relievo {

/// The colour of clay, and of ground that no layer covers.
inline constexpr Rgba kClay{205, 191, 175, 255};

/// What an aspect layer shows where the ground faces nowhere.
inline constexpr Rgba kLevelGround{184, 184, 184, 255};

/// A layer with everything decided for one terrain. It holds only what its colours depend on, so a slider
/// that does not change them leaves it equal. Floats absorb the rounding of ratios that are meant to stay the
/// same.
struct ResolvedLayer {
    LayerKind kind = LayerKind::Clay;
    float opacity = 1;
    Blend blend = Blend::Normal;
    std::shared_ptr<const ImageSource> image;
    Rgba colour = kClay;
    ColourScale scale;
    Materials materials;
    /// The length of a unit of height, as a fraction of the terrain's longer side. A hillshade follows the
    /// exaggeration. Slope, aspect and sky view are those of the true ground, where that is known.
    float vertical_scale = 0;
    glm::vec2 sun{0};                       ///< The azimuth and altitude of a hillshade's light.
    std::shared_ptr<const DataRaster> data; ///< `image` again, if that is no picture.
    std::optional<RealSun> day;             ///< Of sun hours.
    std::shared_ptr<const DemPair> pair;    ///< Of a difference,
    Comparison comparison;                  ///< without its swipe.
    VectorPaint vectors;

    /// Whether it has a colour everywhere.
    [[nodiscard]] bool opaque() const {
        return kind != LayerKind::Imagery && kind != LayerKind::Difference && kind != LayerKind::Vector;
    }

    bool operator==(const ResolvedLayer&) const = default;
};

/// Everything that the ground's colour depends on. Any thread may composite it, and equal stacks give equal
/// colours.
struct LayerStack {
    std::shared_ptr<const Pyramid> heights;
    glm::vec2 extent{1};                                ///< Of the terrain, as fractions of its longer side.
    std::vector<ResolvedLayer> layers;                  ///< From the bottom, without those that cannot show.
    std::shared_ptr<const Grid<glm::dvec2>> cell_sizes; ///< The DEM's, if they vary.
    DrapeLayout layout;                                 ///< As fine as the finest of them.

    /// Whether it is a clay model, at least under its other layers.
    [[nodiscard]] bool on_clay() const { return layers.empty() || layers.front().kind == LayerKind::Clay; }

    bool operator==(const LayerStack&) const = default;
};

/// A layer that contributes to the ground's colour.
struct ShownLayer {
    const Layer* layer;
    const LoadedImage* image; ///< With pixels, or null for any other kind of layer.
    double exposure;          ///< How much of it the layers above let through, from 0 to 1, on average.

    /// Otherwise it shows only at an edge or as a faint cast, which is worth no finer tiles and no key in a
    /// legend.
    [[nodiscard]] bool prominent() const { return exposure > 0.1; }
};

/// From the bottom. A vector layer is among them only if it fills polygons.
[[nodiscard]] std::vector<ShownLayer> shown_layers(const Terrain& terrain, const Layers& layers,
                                                   const Comparison& comparison);

/// Why a layer that is not an image cannot be shown, or else nothing.
[[nodiscard]] std::string missing_source(const Layer& layer, const Terrain& terrain);

/// No output is written from stand-ins: this throws an Error if the DEM is a preview, or if a visible layer
/// is still loading or has failed to.
void require_loaded(const Terrain& terrain, const Layers& layers);

/// Computed layers take their values from `heights`: the DEM's own, or the fixed grid's.
[[nodiscard]] LayerStack stack_of(const Terrain& terrain, const Layers& layers, const Look& look,
                                  const Placement& placement, std::shared_ptr<const Pyramid> heights,
                                  const Comparison& comparison = {});

} // namespace relievo
