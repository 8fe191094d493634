#pragma once

#include "core/tasks/progress.hpp"
#include "geo/georeference.hpp"
#include "platform/temp_file.hpp"

#include <ogrsf_frmts.h>
#include <optional>

namespace relievo {

/// A GeoPackage, GeoJSON, DXF or GPX file, by its extension, that appears whole or not at all. Features are
/// in the map coordinates of `place`. Every failure throws an Error that names the file.
class VectorOutput {
public:
    /// With `portable`, Web Mercator, or a CRS that has no code to name it by, GeoJSON is written in WGS 84.
    VectorOutput(std::filesystem::path file, const Georeference& place, bool portable);

    /// DXF has no fields, and takes none.
    [[nodiscard]] OGRLayer& add_layer(const char* name, OGRwkbGeometryType type,
                                      std::initializer_list<std::pair<const char*, OGRFieldType>> fields);
    void add(OGRLayer& layer, OGRFeature& feature);
    /// For features that GDAL has put into a layer itself.
    void check(CPLErr result) const;

    void commit(const Progress& progress);

private:
    /// Not every driver notices a full disk, so the file is read back.
    [[nodiscard]] bool reads_back() const;

    std::filesystem::path file_;
    TempFile folder_;
    std::filesystem::path draft_;
    std::optional<OGRSpatialReference> crs_;
    std::unique_ptr<OGRCoordinateTransformation> to_degrees_; ///< For GPX, whose driver leaves that to us.
    CPLStringList layer_options_;
    GDALDatasetUniquePtr dataset_;
    GIntBig added_ = 0;
};

} // namespace relievo
