#pragma once

#include "io/raster.hpp"

#include <string>
#include <vector>

class GDALDataset;
class GDALRasterBand;

namespace relievo {

/// All but the variables and the notes. Throws if the size is past the limits.
[[nodiscard]] RasterHeader header_of(GDALDataset& dataset, const std::filesystem::path& file);

[[nodiscard]] Band band_of(GDALRasterBand& source);

[[nodiscard]] std::optional<MapFrame> frame_of(GDALDataset& dataset);

/// From a world file beside `file`, under any of its usual extensions.
[[nodiscard]] std::optional<MapFrame> world_file_frame(const std::filesystem::path& file);

/// One of the rasters in a netCDF file or a GeoPackage.
struct Variable {
    std::string name;
    std::string address; ///< For GDALOpen.
};
[[nodiscard]] std::vector<Variable> variables_of(GDALDataset& dataset);

} // namespace relievo
