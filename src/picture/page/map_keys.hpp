// The legend, the scale bar and the north arrow.
#pragma once

#include "layers/legend.hpp"
#include "text/drawing.hpp"

namespace relievo {

struct Inks {
    Rgba paper;
    Rgba strong;
    Rgba faint;

    /// Dark on a pale paper, and pale on a dark one.
    [[nodiscard]] static Inks on(Rgba paper);
};

/// In page units, with its top left at the origin.
struct MapKey {
    Drawing drawing;
    glm::dvec2 size{0.0};
};

struct ScaleBar {
    double per_unit = 1;        ///< Of the page, along its width.
    std::optional<Units> units; ///< To show metres in. Empty if `per_unit` is in scene units.
    bool uniform = true;        ///< False in perspective, where it holds only for the middle of the map.
};

/// Upright bars side by side, over the swatches and the contours.
[[nodiscard]] MapKey upright_legend(const Legend& legend, const Inks& inks);
/// All in a row, for under a map.
[[nodiscard]] MapKey level_legend(const Legend& legend, const Inks& inks);

[[nodiscard]] MapKey scale_bar_key(const ScaleBar& scale, double max_length, const Inks& inks);

/// North is `degrees` clockwise from the top of the page.
[[nodiscard]] MapKey north_arrow_key(double degrees, const Inks& inks);

} // namespace relievo
