#pragma once

#include "layers/colour_scale.hpp"
#include "terrain/overlay.hpp"
#include "terrain/terrain.hpp"

namespace relievo {

/// The colours and widths of a vector layer's features. The layer's style comes first, then the file's own,
/// and then the usual ones. Features are given by their index.
struct VectorPaint {
    std::shared_ptr<const Features> features;
    glm::ivec2 cells{2}; ///< Of the DEM.
    Rgba usual_colour{255};
    std::optional<Rgba> colour;
    std::optional<double> width;
    std::optional<double> fill;
    const Field* by = nullptr;        ///< The field that colours them, if any.
    std::optional<ColourScale> scale; ///< For its numbers. Without one, each of its values has a colour.

    /// Empty while the file is not loaded. `number` counts the vector layers under it, and picks the usual
    /// colour.
    [[nodiscard]] static std::optional<VectorPaint> of(const Layer& layer, const Terrain& terrain,
                                                       std::size_t number);

    [[nodiscard]] Rgba stroke_of(std::size_t feature) const;
    [[nodiscard]] Rgba fill_of(std::size_t feature) const;
    [[nodiscard]] float width_of(std::size_t feature) const;
    /// That of a polygon which the file does not fill.
    [[nodiscard]] double fill_opacity() const { return fill.value_or(by != nullptr ? 0.7 : 0); }
    [[nodiscard]] bool fills() const {
        return features->has_polygons && (fill_opacity() > 0 || (!fill && features->has_own_fill));
    }

    /// The polygons, later ones over earlier.
    [[nodiscard]] Image paint(const TexelGrid& texels) const;

    bool operator==(const VectorPaint&) const = default;
};

/// `layer` is one of `layers`.
[[nodiscard]] std::size_t vectors_under(const Layer& layer, const Layers& layers);

/// Why a vector layer cannot be shown as its style says, or else nothing.
[[nodiscard]] std::string vector_problem(const Layer& layer, const Terrain& terrain);

/// Throws the first such problem of a visible layer.
void require_vectors(const Terrain& terrain, const Layers& layers);

/// Its lines, dots and labels. It may read the DEM, and throw.
[[nodiscard]] Overlay make_overlay(const VectorPaint& paint, const LayerStyle& style, const Dem& dem,
                                   const Progress& progress = {});

} // namespace relievo
