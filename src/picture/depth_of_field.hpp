#pragma once

#include "core/image.hpp"

namespace relievo {

/// A lens that is sharp at one depth.
struct Focus {
    double depth = 1;
    double blur =
        0; ///< The radius of the worst blur, as a fraction of the picture's shorter side. 0 for none.

    /// How far a pixel's blur draws on its neighbours, in a picture of `pixels`.
    [[nodiscard]] int reach(glm::ivec2 pixels) const {
        return blur > 0 ? 2 * (2 + static_cast<int>(blur * std::min(pixels.x, pixels.y))) : 0;
    }

    bool operator==(const Focus&) const = default;
};

/// Blurs a part of a picture of `pixels` by each pixel's circle of confusion. `nearness` is one over their
/// depths, at any resolution.
void defocus(Image& part, const Grid<float>& nearness, const Focus& focus, glm::ivec2 pixels);

} // namespace relievo
