#pragma once

#include "geo/reprojection.hpp"
#include "io/source.hpp"

#include <memory>
#include <optional>
#include <vector>

namespace relievo {

/// How a georeferenced image lies on a DEM.
struct ImageFootprint {
    Reprojection to_pixels; ///< From the DEM's cells.
    Bounds pixels;          ///< The image's own footprint.
    Bounds cells;           ///< Holds all that the image covers.
    glm::dmat2 pixels_per_cell;
};

/// Empty if the image misses the DEM. Throws as Reprojection does.
[[nodiscard]] std::optional<ImageFootprint> find_overlap(const Georeference& image, const Georeference& dem);

struct DrapedImage {
    ImageFootprint overlap;
    std::shared_ptr<const ImageSource> pixels;
};

/// About how much of a DEM of `cells` the images cover, from 0 to 1.
[[nodiscard]] double covered_fraction(const std::vector<DrapedImage>& images, glm::ivec2 cells);

/// Images in their true places as one, square with the DEM's grid, and warped when it is read. Finer images
/// lie over coarser ones, and later over earlier. Ground that none covers is transparent.
[[nodiscard]] std::shared_ptr<const ImageSource> make_drape(std::vector<DrapedImage> images,
                                                            glm::ivec2 cells);

} // namespace relievo
