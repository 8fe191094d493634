#include "io/writers/gdal_output.hpp"

#include "core/tasks/progress.hpp"
#include "geo/crs.hpp"
#include "geo/gdal_setup.hpp"
#include "io/memory_file.hpp"

#include <fmt/ranges.h>
#include <gdal_priv.h>

namespace relievo {
namespace {

using GdalText = std::unique_ptr<char, decltype([](char* text) { CPLFree(text); })>;

/// Found by trying, since it depends on the version of GDAL.
bool fits_geotiff_keys(const OGRSpatialReference& crs) {
    const MemoryFile file;
    const std::string& name = file.name();
    const CPLConfigOptionSetter no_sidecar("GDAL_PAM_ENABLED", "NO", false);
    const CPLErrorStateBackuper quiet;
    GDALDatasetUniquePtr(
        GetGDALDriverManager()->GetDriverByName("GTiff")->Create(name.c_str(), 1, 1, 1, GDT_Byte, nullptr))
        ->SetSpatialRef(&crs);
    const GDALDatasetUniquePtr trial(GDALDataset::Open(name.c_str(), GDAL_OF_RASTER));
    const OGRSpatialReference* kept = trial ? trial->GetSpatialRef() : nullptr;
    // Names of datums may change on the way, so the test is of where it puts things.
    const auto as_proj = [](const OGRSpatialReference& each) {
        char* text = nullptr;
        each.exportToProj4(&text);
        const GdalText owned(text);
        return std::string(owned ? owned.get() : "");
    };
    return kept != nullptr &&
           (kept->IsSame(&crs) != 0 || (!as_proj(crs).empty() && as_proj(*kept) == as_proj(crs)));
}

} // namespace

void set_transform(GDALDataset& dataset, const Georeference& place) {
    const glm::dvec2 corner = place.to_map({-0.5, -0.5});
    std::array transform{corner.x, place.step[0].x, place.step[1].x,
                         corner.y, place.step[0].y, place.step[1].y};
    dataset.SetGeoTransform(transform.data());
}

void set_place(GDALDataset& dataset, const Georeference& place) {
    set_transform(dataset, place);
    if (!place.credit.empty()) {
        dataset.SetMetadataItem("TIFFTAG_COPYRIGHT", place.credit.c_str());
    }
    if (const auto crs = horizontal_crs(place); crs && fits_geotiff_keys(*crs)) {
        dataset.SetSpatialRef(&*crs);
    }
}

std::string crs_sidecar(const Georeference& place) {
    start_gdal();
    const auto crs = place.located ? horizontal_crs(place) : std::nullopt;
    if (!crs || fits_geotiff_keys(*crs)) {
        return "";
    }
    const GdalText wkt(CPLEscapeString(wkt_of(*crs).c_str(), -1, CPLES_XML));
    return fmt::format("<PAMDataset>\n  <SRS dataAxisToSRSAxisMapping=\"{}\">{}</SRS>\n</PAMDataset>\n",
                       fmt::join(crs->GetDataAxisToSRSAxisMapping(), ","), wkt.get());
}

int report_progress(double fraction, const char* /*message*/, void* user) {
    const auto& progress = *static_cast<const Progress*>(user);
    try {
        progress.report(fraction);
        return TRUE;
    } catch (const Cancelled&) {
        return FALSE;
    }
}

} // namespace relievo
