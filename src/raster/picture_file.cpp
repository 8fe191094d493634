#include "raster/picture_file.hpp"

#include "core/error.hpp"
#include "core/output_file.hpp"
#include "core/text.hpp"
#include "raster/crs.hpp"
#include "raster/gdal_setup.hpp"

#include <fmt/format.h>
#include <gdal_priv.h>

#include <array>
#include <memory>

namespace relievo {
namespace {

struct Encoder {
    const char* driver;
    std::array<const char*, 5> options;
};

/// Lit terrain is too noisy for harder compression to pay.
constexpr std::array kEncoders{
    Encoder{"PNG", {"ZLEVEL=1"}}, Encoder{"JPEG", {"QUALITY=93"}},
    Encoder{"GTiff", {"COMPRESS=DEFLATE", "ZLEVEL=1", "PREDICTOR=2", "TILED=YES"}}};

GDALDatasetUniquePtr view_of(const Image& image, int channels) {
    GDALDatasetUniquePtr view(GetGDALDriverManager()->GetDriverByName("MEM")->Create(
        "", image.columns(), image.rows(), 0, GDT_Byte, nullptr));
    for (int channel = 0; channel < channels; ++channel) {
        CPLStringList layout;
        layout.SetNameValue("DATAPOINTER", fmt::format("{}", fmt::ptr(&image(0, 0)[channel])).c_str());
        layout.SetNameValue("PIXELOFFSET", "4");
        view->AddBand(GDT_Byte, layout.List());
        view->GetRasterBand(channel + 1)
            ->SetColorInterpretation(static_cast<GDALColorInterp>(GCI_RedBand + channel));
    }
    return view;
}

void set_place(GDALDataset& dataset, const Georeference& place) {
    const glm::dvec2 corner = place.to_map({-0.5, -0.5});
    std::array transform{corner.x, place.step[0].x, place.step[1].x,
                         corner.y, place.step[0].y, place.step[1].y};
    dataset.SetGeoTransform(transform.data());
    if (const auto crs = horizontal_crs(place)) {
        dataset.SetSpatialRef(&*crs);
    }
}

int report_progress(double share, const char* /*message*/, void* user) {
    const auto& progress = *static_cast<const Progress*>(user);
    try {
        progress.report(share);
        return TRUE;
    } catch (const Cancelled&) {
        return FALSE;
    }
}

} // namespace

std::optional<PictureFormat> picture_format(const std::filesystem::path& file) {
    const std::string extension = lower_case(file.extension());
    if (extension == ".jpg" || extension == ".jpeg") {
        return PictureFormat::Jpeg;
    }
    if (extension == ".tif" || extension == ".tiff") {
        return PictureFormat::GeoTiff;
    }
    return extension == ".png" ? std::optional(PictureFormat::Png) : std::nullopt;
}

void write_picture(const Image& image, const std::filesystem::path& file, bool alpha,
                   const std::optional<Georeference>& place, const Progress& progress) {
    start_gdal();
    const PictureFormat format = picture_format(file).value();
    const GDALDatasetUniquePtr view = view_of(image, alpha && format != PictureFormat::Jpeg ? 4 : 3);
    if (place) {
        set_place(*view, *place);
    }

    // Into memory first: not every driver notices a full disk.
    const Encoder& encoder = kEncoders.at(static_cast<int>(format));
    const std::string name = fmt::format("/vsimem/{}", fmt::ptr(&image));
    const CPLConfigOptionSetter no_sidecar("GDAL_PAM_ENABLED", "NO", false);
    Progress reporter = progress;
    const bool written =
        GDALDatasetUniquePtr(GetGDALDriverManager()
                                 ->GetDriverByName(encoder.driver)
                                 ->CreateCopy(name.c_str(), view.get(), FALSE, encoder.options.data(),
                                              report_progress, &reporter)) != nullptr;
    vsi_l_offset length = 0;
    const std::unique_ptr<GByte, decltype(&VSIFree)> bytes(VSIGetMemFileBuffer(name.c_str(), &length, TRUE),
                                                           VSIFree);
    progress.throw_if_cancelled();
    if (!written) {
        throw file_error("write", file, CPLGetLastErrorMsg());
    }
    OutputFile output(file);
    output.write({reinterpret_cast<const char*>(bytes.get()), length});
    output.commit();
}

} // namespace relievo
