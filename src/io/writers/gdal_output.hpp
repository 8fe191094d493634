// What the writers that use GDAL have in common.
#pragma once

#include "geo/georeference.hpp"

class GDALDataset;

namespace relievo {

/// The text of the .aux.xml file that a GeoTIFF at `place` needs if its keys cannot hold the CRS. Otherwise
/// empty.
[[nodiscard]] std::string crs_sidecar(const Georeference& place);

void set_transform(GDALDataset& dataset, const Georeference& place);
/// With any credit, and the CRS if a GeoTIFF's keys can hold it.
void set_place(GDALDataset& dataset, const Georeference& place);

/// A callback for GDAL, whose `user` is a Progress.
int report_progress(double fraction, const char* message, void* user);

} // namespace relievo
