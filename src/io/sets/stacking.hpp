#pragma once

#include "geo/georeference.hpp"
#include "platform/paths.hpp"

namespace relievo {

struct ImageFile {
    std::filesystem::path file;
    Georeference place;
    bool paletted = false;
};

/// Sorts images into layers, from the bottom. Those that lie side by side are tiles of one layer, and those
/// of the same ground get a layer each: finer over coarser, and paletted maps over photographs.
[[nodiscard]] std::vector<Paths> stack_images(const std::vector<ImageFile>& images);

} // namespace relievo
