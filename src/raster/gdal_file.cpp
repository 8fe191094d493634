#include "raster/gdal_file.hpp"

#include "core/error.hpp"
#include "core/text.hpp"

#include <fmt/core.h>
#include <gdal_frmts.h>
#include <gdal_priv.h>

#include <array>
#include <string>

namespace relievo {
namespace {

constexpr int kMostCellsASide = 1 << 20;
constexpr std::size_t kMostCells = std::size_t{1} << 36U;

/// Absolute, because GDAL reads a prefix such as "GTIFF_DIR:" in a relative name as an instruction.
GDALDataset* open_with(const std::filesystem::path& file, const char* const* drivers) {
    start_gdal();
    CPLErrorReset();
    return GDALDataset::Open(std::filesystem::absolute(file).c_str(), GDAL_OF_RASTER | GDAL_OF_READONLY,
                             drivers);
}

constexpr std::string_view kDamaged = "the file is damaged or cut short";

std::string why_unopened(const std::filesystem::path& file) {
    if (CPLGetLastErrorType() >= CE_Failure) {
        return fmt::format("{} ({})", kDamaged, split(CPLGetLastErrorMsg(), ":").back());
    }
    if (lower_case(file.extension()) == ".hgt") {
        return "an SRTM tile must be complete and named after its south-west corner, like N46W122.hgt";
    }
    return "it is not a PNG, JPEG, BMP, TGA, GeoTIFF or SRTM .hgt file";
}

} // namespace

void start_gdal() {
    static std::once_flag started;
    std::call_once(started, [] {
        CPLSetErrorHandler(CPLQuietErrorHandler); // Failures surface as return values, and then as Errors.
        GDALRegister_GTiff();
        GDALRegister_SRTMHGT();
        GDALRegister_JPEG();
        GDALRegister_PNG();
        GDALRegister_MEM();
    });
}

void limit_gdal_cache(std::size_t bytes) {
    GDALSetCacheMax64(static_cast<GIntBig>(bytes));
}

int exif_orientation(const std::filesystem::path& jpeg) {
    constexpr std::array<const char*, 2> kDrivers{"JPEG", nullptr};
    const GDALDatasetUniquePtr dataset(open_with(jpeg, kDrivers.data()));
    const char* value = dataset ? dataset->GetMetadataItem("EXIF_Orientation") : nullptr;
    return value != nullptr && value[0] >= '1' && value[0] <= '8' ? value[0] - '0' : 1;
}

std::vector<Rgba> palette_of(GDALRasterBand& band) {
    std::vector<Rgba> palette;
    const GDALColorTable* table = band.GetColorTable();
    for (int i = 0; table != nullptr && i < table->GetColorEntryCount(); ++i) {
        const GDALColorEntry& entry = *table->GetColorEntry(i);
        palette.emplace_back(entry.c1, entry.c2, entry.c3, entry.c4);
    }
    return palette;
}

RasterTraits gdal_traits(const std::filesystem::path& file) {
    const GdalFile raster(file);
    const auto dataset = raster.borrow();
    GDALRasterBand& band = *dataset->GetRasterBand(1);
    const GDALDataType type = band.GetRasterDataType();
    const bool pixels = type == GDT_Byte || type == GDT_UInt16;
    const auto tinted = [](const Rgba& entry) { return entry.r != entry.g || entry.g != entry.b; };
    return {.colour =
                std::ranges::any_of(palette_of(band), tinted) || (pixels && dataset->GetRasterCount() >= 3),
            .bits = GDALGetDataTypeSizeBits(type) + (pixels ? 0 : 1)}; // A sign bit speaks for elevations.
}

GdalFile::GdalFile(std::filesystem::path file) : file_(std::move(file)) {
    const Handle dataset = borrow();
    size_ = {dataset->GetRasterXSize(), dataset->GetRasterYSize()};
    if (size_.x > kMostCellsASide || size_.y > kMostCellsASide || area(size_) > kMostCells) {
        throw file_error("open", file_,
                         fmt::format("it has {} x {} cells, and the limit is {} a side and {} in all",
                                     size_.x, size_.y, with_thousands(kMostCellsASide),
                                     with_thousands(kMostCells)));
    }
    if (std::array<double, 6> transform{}; dataset->GetGeoTransform(transform.data()) == CE_None) {
        reversed_ = {transform[1] < 0, transform[5] > 0};
    }
}

GdalFile::Handle GdalFile::open() const {
    constexpr std::array<const char*, 3> kDrivers{"GTiff", "SRTMHGT", nullptr};
    Handle dataset(open_with(file_, kDrivers.data()), [](GDALDataset* closing) { GDALClose(closing); });
    if (!dataset || dataset->GetRasterCount() == 0) {
        throw file_error("open", file_, why_unopened(file_));
    }
    return dataset;
}

GdalFile::Handle GdalFile::borrow() const {
    auto owner = std::make_shared<Handle>();
    if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
        *owner = std::move(idle_.back());
        idle_.pop_back();
    }
    if (!*owner) {
        *owner = open();
    }
    return {owner->get(), [this, owner](GDALDataset*) {
                const std::scoped_lock lock(mutex_);
                idle_.push_back(std::move(*owner));
            }};
}

void GdalFile::check(int status) const {
    if (status != CE_None) {
        throw file_error("read", file_,
                         CPLGetLastErrorNo() == CPLE_OutOfMemory ? "there is not enough memory" : kDamaged);
    }
}

Window GdalFile::as_stored(const Window& window, glm::ivec2 size) const {
    return {glm::mix(window.begin, size - window.end, reversed_),
            glm::mix(window.end, size - window.begin, reversed_)};
}

} // namespace relievo
