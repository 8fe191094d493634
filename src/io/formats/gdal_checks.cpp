#include "io/formats/gdal_checks.hpp"

#include "core/strings.hpp"
#include "core/translation.hpp"
#include "io/input_file.hpp"
#include "io/remote/range_mount.hpp"

#include <gdal_priv.h>

#include <utility>

namespace relievo {
namespace {

void require_bytes(const RasterHeader& header, const std::string& name, std::uint64_t needed) {
    if (VSIStatBufL status; VSIStatL(name.c_str(), &status) == 0 && std::cmp_less(status.st_size, needed)) {
        throw file_error("open", header.file,
                         tr("{}: it has {} bytes, and its header needs {}", tr(kCutShort),
                            with_thousands(status.st_size),
                            with_thousands(static_cast<std::int64_t>(needed))));
    }
}

void require_layout(const RasterHeader& header, const GDALDataset::RawBinaryLayout& layout) {
    const auto reach = [](GIntBig stride, std::uint64_t count) {
        return static_cast<std::uint64_t>(std::max<GIntBig>(0, stride)) * (count - 1);
    };
    require_bytes(header, layout.osRawFilename.empty() ? gdal_name(header.file) : layout.osRawFilename,
                  layout.nImageOffset + reach(layout.nPixelOffset, header.size.x) +
                      reach(layout.nLineOffset, header.size.y) +
                      reach(layout.nBandOffset, header.bands.size()) +
                      GDALGetDataTypeSizeBytes(layout.eDataType));
}

/// The headerless files that a VRT describes, which are not rasters by themselves.
std::vector<GDALDataset::RawBinaryLayout> raw_bands_of(GDALDataset& vrt) {
    const CSLConstList xml = vrt.GetMetadata("xml:VRT");
    const CPLXMLTreeCloser root(xml != nullptr && *xml != nullptr ? CPLParseXMLString(*xml) : nullptr);
    std::vector<GDALDataset::RawBinaryLayout> layouts;
    for (const CPLXMLNode* band = root ? root->psChild : nullptr; band != nullptr; band = band->psNext) {
        const auto value = [&](const char* key) { return CPLGetXMLValue(band, key, ""); };
        if (EQUAL(value("subClass"), "VRTRawRasterBand")) {
            const bool relative = EQUAL(value("SourceFilename.relativeToVRT"), "1");
            const auto folder = std::filesystem::path(relative ? vrt.GetDescription() : "").parent_path();
            GDALDataset::RawBinaryLayout& layout = layouts.emplace_back();
            layout.osRawFilename = generic_text(folder / value("SourceFilename"));
            layout.eDataType = GDALGetDataTypeByName(value("dataType"));
            layout.nImageOffset = CPLAtoGIntBig(value("ImageOffset"));
            layout.nPixelOffset = CPLAtoGIntBig(value("PixelOffset"));
            layout.nLineOffset = CPLAtoGIntBig(value("LineOffset"));
        }
    }
    return layouts;
}

void check_vrt(GDALDataset& vrt, const RasterHeader& header, const CheckSource& check_source,
               const Progress& progress) {
    const CPLStringList files(vrt.GetFileList());
    if (files.size() <= 1 && CSLCount(vrt.GetRasterBand(1)->GetMetadata("vrt_sources")) == 0) {
        throw file_error("open", header.file, tr("it is a VRT with no local file as its source"));
    }
    const auto raw_bands = raw_bands_of(vrt);
    for (const auto& layout : raw_bands) {
        require_layout(header, layout);
    }
    for (int i = 1; i < files.size(); ++i) {
        const auto is_this = [&](const auto& layout) {
            return std::filesystem::path(layout.osRawFilename).filename() == CPLGetFilename(files[i]);
        };
        if (std::ranges::none_of(raw_bands, is_this) && !has_extension(files[i], ".aux .rrd .xml")) {
            check_source(files[i], progress.part(1.0 * i / files.size(), (i + 1.0) / files.size()));
        }
    }
}

/// GDAL gets only the ASCII grids that are too odd for our own reader. Asked first for a row beyond a fault,
/// it takes twice as long for each row in between.
void read_rows_in_order(GDALRasterBand& band, const RasterHeader& header, const Progress& progress) {
    for (int row = 0; row < header.size.y; ++row) {
        float first = 0;
        if (band.RasterIO(GF_Read, 0, row, 1, 1, &first, 1, 1, GDT_Float32, 0, 0, nullptr) != CE_None) {
            throw file_error("open", header.file, kCutShort);
        }
        progress.report(static_cast<double>(row) / header.size.y);
    }
}

/// A sparse file can claim any size.
void check_vastness(GDALDataset& dataset, const RasterHeader& header) {
    constexpr std::size_t kVast = std::size_t{1} << 32U;
    constexpr std::size_t kMaxCellsAByte = 2000;
    if (area(header.size) <= kVast) {
        return;
    }
    const CPLStringList files(dataset.GetFileList());
    std::int64_t bytes = 0;
    for (int i = 0; i < files.size(); ++i) {
        VSIStatBufL status;
        bytes += VSIStatL(files[i], &status) == 0 ? status.st_size : 0;
    }
    if (std::cmp_greater(area(header.size) / kMaxCellsAByte, bytes)) {
        throw file_error("open", header.file,
                         tr("its header claims {} x {} cells, far too many for its {} bytes", header.size.x,
                            header.size.y, with_thousands(bytes)));
    }
}

} // namespace

void check_stored_bytes(GDALDataset& dataset, const RasterHeader& header, const CheckSource& check_source,
                        const Progress& progress) {
    const std::string_view driver = dataset.GetDriverName();
    if (driver == "VRT") {
        check_vrt(dataset, header, check_source, progress);
    } else if (GDALDataset::RawBinaryLayout layout; driver != "GTiff" && dataset.GetRawBinaryLayout(layout)) {
        require_layout(header, layout);
    } else if (driver == "AAIGrid" || driver == "GRASSASCIIGrid") {
        read_rows_in_order(*dataset.GetRasterBand(1), header, progress);
    } else if (driver == "PCRaster") {
        constexpr std::uint64_t kHeaderBytes = 256;
        require_bytes(header, gdal_name(header.file),
                      kHeaderBytes +
                          (area(header.size) *
                           GDALGetDataTypeSizeBytes(dataset.GetRasterBand(1)->GetRasterDataType())));
    }
    check_vastness(dataset, header);
}

void require_self_contained(GDALDataset& dataset, const std::filesystem::path& file) {
    const auto is_one_of = [](GDALDataset* each, std::string_view drivers) {
        return each != nullptr && std::ranges::count(split(drivers, " "), each->GetDriverName()) > 0;
    };
    // GDAL lists neither all the sources of a VRT nor the parts of an ILWIS map, and a label may lead to a
    // VRT.
    const CPLStringList files(dataset.GetFileList());
    bool refers = is_one_of(&dataset, files.size() > 1 ? "VRT ILWIS ERS ISIS3 PDS PDS4" : "VRT ILWIS");
    const std::string folder =
        generic_text(std::filesystem::path(dataset.GetDescription()).parent_path()) + '/';
    for (int i = 0; i < files.size(); ++i) {
        const std::string name = generic_text(files[i]);
        refers |= !name.starts_with(folder) || name.find("/../", folder.size() - 1) != std::string_view::npos;
    }
    for (GDALRasterBand* band : dataset.GetBands()) {
        for (GDALRasterBand* beside : {band->GetOverview(0), band->GetMaskBand()}) {
            refers |= beside != nullptr && is_one_of(beside->GetDataset(), "VRT");
        }
    }
    RangeMount::rethrow_failure();
    if (refers) {
        throw file_error("open", file,
                         tr("it refers to other files, which one from a server may not. If you trust it, "
                            "download it first"));
    }
}

} // namespace relievo
