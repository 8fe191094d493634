#pragma once

#include "core/grid.hpp"
#include "core/tasks/progress.hpp"
#include "geo/georeference.hpp"
#include "platform/output_file.hpp"

#include <filesystem>
#include <functional>

namespace relievo {

struct BandFormat {
    std::string name;
    std::string unit;
    bool bytes = false;   ///< Whole numbers from 1 to 255, with 0 for a void. Otherwise floats.
    float nodata = -9999; ///< What stands for a void among floats.
};

/// Gives the values of a rect, with NaN for voids. Several threads call it at once.
using BlockSource = std::function<Grid<float>(const CellRect&)>;

/// One band over `place`, a block at a time, so that memory does not grow with its size. The file appears
/// whole or not at all, with any sidecar that its CRS needs.
void write_geotiff(const std::filesystem::path& file, const Georeference& place, const BandFormat& format,
                   const BlockSource& values_of, const Progress& progress);

/// The same as one of several `outputs`, which the caller commits.
void add_geotiff(std::list<OutputFile>& outputs, const std::filesystem::path& file, const Georeference& place,
                 const BandFormat& format, const BlockSource& values_of, const Progress& progress);

} // namespace relievo
