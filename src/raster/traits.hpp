#pragma once

namespace relievo {

/// What tells a likely DEM from a likely texture.
struct RasterTraits {
    bool colour = false; ///< Judged by the pixels where they are RGB, since heightmaps are often saved so.
    int bits = 8;        ///< Per sample.
};

} // namespace relievo
