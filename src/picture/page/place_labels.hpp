#pragma once

#include "text/drawing.hpp"

#include <optional>
#include <span>

namespace relievo {

inline constexpr Rgba kLabelInk{28, 31, 38, 255};

/// Positions here are in page units.
struct PlaceLabel {
    glm::dvec2 at{0.0};
    std::string words;
    std::optional<Rgba> dot; ///< Unless the ground has one already.
    double radius = 3;
    bool prominent = false;
};

/// A height that is written along a contour.
struct ContourLabel {
    glm::dvec2 at{0.0};
    double angle = 0; ///< See Lettering.
    std::string words;
};

/// Sets each label within `map` and clear of the others, of their dots and leaders, and of all that is
/// `taken`: beside its place if there is room, and else further off on a leader. Earlier ones come first, and
/// contours last. One that finds no room is left out.
[[nodiscard]] Drawing draw_labels(std::span<const PlaceLabel> places, std::span<const ContourLabel> contours,
                                  const Bounds& map, std::vector<Bounds> taken);

} // namespace relievo
