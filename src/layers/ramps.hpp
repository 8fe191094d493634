#pragma once

#include "core/image.hpp"
#include "scene/layers/layer.hpp"
#include "scene/look.hpp"

#include <vector>

namespace relievo {

/// Evenly spaced sRGB colours. One that is hinged has its sea below the middle, and its land above.
struct ColourTable {
    static constexpr int kSize = 1024;
    /// Entries on each side of the middle over which a hinged table blends, to smooth the coast.
    static constexpr int kHingeBlend = 8;

    std::vector<Rgba> colours;
    bool hinged = false;

    /// The fraction of the table, on each side of its middle, that only the blend uses.
    [[nodiscard]] double hinge_gap() const { return hinged ? double{kHingeBlend} / kSize : 0; }

    [[nodiscard]] Rgba at(double fraction) const {
        return colours[std::clamp(static_cast<int>(fraction * kSize), 0, kSize - 1)];
    }
};

// Each table is made once, and lives as long as the program.

/// `ramp` is not Auto. With `sea`, the ramps for land get a sea under them.
[[nodiscard]] const ColourTable& colour_table(Ramp ramp, bool sea = false);

[[nodiscard]] const ColourTable& steepness_table();
/// Clockwise from north, and round to it again.
[[nodiscard]] const ColourTable& compass_table();

} // namespace relievo
