#pragma once

#include "io/raster.hpp"

#include <functional>

class GDALDataset;

namespace relievo {

/// Throws if the source of a VRT cannot be read whole.
using CheckSource = std::function<void(const std::filesystem::path&, const Progress&)>;

/// Throws unless the dataset's files have the bytes that its header claims. Some drivers would take whatever
/// is missing for zeros.
void check_stored_bytes(GDALDataset& dataset, const RasterHeader& header, const CheckSource& check_source,
                        const Progress& progress);

/// Throws if a file that came from a server refers to one that did not come with it, or could.
void require_self_contained(GDALDataset& dataset, const std::filesystem::path& file);

} // namespace relievo
