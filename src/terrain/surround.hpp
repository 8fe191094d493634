#pragma once

#include "io/images/resample_image.hpp"
#include "terrain/heights/summary.hpp"

#include <memory>

namespace relievo {

/// What can fill the strips where an image stops just short of the terrain's edges or voids.
struct Surround {
    /// A blur of the image, whose colours carry on past its outline. Null if it has no gap, or little else.
    std::shared_ptr<const ImageSource> colours;
    CoarseMask opaque; ///< Where the image itself hides the ground.

    /// Whether the image leaves no more of this DEM bare than such strips.
    [[nodiscard]] bool suits(const DemSummary& dem) const {
        return colours && dem.interior.any() && (dem.interior & ~opaque).none();
    }
};

/// `pixels` are the image's colours in the squares of a CoarseMask.
[[nodiscard]] Surround surround_of(const Image& pixels);

} // namespace relievo
