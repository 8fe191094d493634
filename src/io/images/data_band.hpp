#pragma once

#include "io/raster.hpp"

namespace relievo {

/// The band of a raster that holds values or classes, and so is no picture.
struct DataBand {
    RasterContent content;
    int number; ///< From 1.
    Band band;  ///< The classes of a well-known land cover have their names, even if the file has none.
};

/// Judged by the first of the files, unless `import` says. Empty for a picture, or for a file that cannot be
/// opened. docs/layers.md has the rules.
[[nodiscard]] std::optional<DataBand> find_data_band(const Paths& paths, const TextureImport& import,
                                                     const Progress& progress);

} // namespace relievo
