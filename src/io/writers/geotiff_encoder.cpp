#include "core/translation.hpp"
#include "geo/gdal_setup.hpp"
#include "io/writers/gdal_output.hpp"
#include "io/writers/picture_encoder.hpp"

#include <gdal_priv.h>

namespace relievo {
namespace {

class GeoTiffEncoder final : public PictureEncoder {
public:
    GeoTiffEncoder(const PictureHeader& header, const Georeference& place, const std::filesystem::path& draft,
                   std::filesystem::path file)
        : file_(std::move(file)) {
        start_gdal();
        const CPLConfigOptionSetter no_sidecar("GDAL_PAM_ENABLED", "NO", false);
        const std::array<const char*, 8> options{"COMPRESS=DEFLATE", "ZLEVEL=1",         "PREDICTOR=2",
                                                 "TILED=YES",        "BIGTIFF=IF_SAFER", "PHOTOMETRIC=RGB",
                                                 "ALPHA=YES"};
        dataset_.reset(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
            generic_text(absolute_path(draft)).c_str(), header.size.x, header.size.y, 4, GDT_Byte,
            options.data()));
        check(dataset_ != nullptr);
        set_place(*dataset_, place);
        if (header.dpi) {
            dataset_->SetMetadataItem("TIFFTAG_XRESOLUTION", std::to_string(*header.dpi).c_str());
            dataset_->SetMetadataItem("TIFFTAG_YRESOLUTION", std::to_string(*header.dpi).c_str());
            dataset_->SetMetadataItem("TIFFTAG_RESOLUTIONUNIT", "2");
        }
    }

    void add(const Image& band, const Progress& progress) override {
        constexpr int kTile =
            256; // A tile at a time, so that GDAL's cache never evicts one that is half written.
        for (const CellRect& part : blocks_of(full_rect(band.size()), {kTile, band.rows()})) {
            progress.report(static_cast<double>(part.begin.x) / band.columns());
            const glm::ivec2 size = part.size();
            auto* pixels = const_cast<Rgba*>(&band[part.begin]); // They are only read.
            check(dataset_->RasterIO(GF_Write, part.begin.x, row_, size.x, size.y, pixels, size.x, size.y,
                                     GDT_Byte, 4, nullptr, 4, GSpacing{4} * band.columns(), 1,
                                     nullptr) == CE_None);
        }
        row_ += band.rows();
    }

    void finish() override {
        const CPLConfigOptionSetter no_sidecar("GDAL_PAM_ENABLED", "NO", false);
        CPLErrorReset();
        dataset_.reset(); // A TIFF is written to as it closes.
        check(CPLGetLastErrorType() < CE_Failure);
    }

private:
    void check(bool sound) const {
        if (!sound) {
            throw file_error("write", file_, tr("the disk is full, or has failed"));
        }
    }

    std::filesystem::path file_;
    GDALDatasetUniquePtr dataset_;
    int row_ = 0;
};

} // namespace

std::unique_ptr<PictureEncoder> geotiff_encoder(const PictureHeader& header, const Georeference& place,
                                                const std::filesystem::path& draft,
                                                const std::filesystem::path& file) {
    return std::make_unique<GeoTiffEncoder>(header, place, draft, file);
}

} // namespace relievo
