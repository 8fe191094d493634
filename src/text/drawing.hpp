#pragma once

#include "core/geometry.hpp"
#include "core/image.hpp"

#include <string>
#include <variant>
#include <vector>

namespace relievo {

struct TextStyle {
    double size = 12; ///< Of the em.
    int weight = 400; ///< As in CSS.
    Rgba colour{0, 0, 0, 255};
    double spacing = 0; ///< Between letters, in ems.
    bool italic = false;
    Rgba halo{0}; ///< Round the letters, so that they read over a map.
};

/// Any UTF-8, in any script and direction.
struct Lettering {
    std::string words;
    TextStyle style;
    glm::dvec2 at{0.0};
    glm::dvec2 anchor{
        0.0}; ///< The point of the text, in fractions of its size, that lies `at`. Lines align by it too.
    double wrap = 0;  ///< The longest line, or 0 for any.
    double angle = 0; ///< Clockwise, in radians.
};

/// A polygon, or an open line if it has no fill.
struct Figure {
    std::vector<glm::dvec2> points;
    Rgba fill{0};
    Rgba stroke{0};
    double width = 1;

    [[nodiscard]] static Figure box(const Bounds& bounds, Rgba fill, double corner_radius = 0);
    [[nodiscard]] static Figure disc(glm::dvec2 centre, double radius, Rgba fill);
    [[nodiscard]] static Figure outline(const Bounds& bounds, Rgba stroke, double width);
};

/// From the back to the front, with y running down. It has no resolution, so it can go into a picture or a
/// PDF.
using Drawing = std::vector<std::variant<Figure, Lettering>>;

/// Adds `part` to `drawing`, scaled about its own origin and then moved to `at`.
void append(Drawing& drawing, Drawing part, glm::dvec2 at, double scale = 1);

} // namespace relievo
