#include "io/formats/gdal_raster.hpp"

#include "core/heights.hpp"
#include "core/strings.hpp"
#include "core/translation.hpp"
#include "geo/gdal_setup.hpp"
#include "io/formats/gdal_header.hpp"
#include "io/formats/netcdf/cf_variable.hpp"
#include "io/formats/strip_cache.hpp"
#include "io/input_file.hpp"
#include "io/memory_file.hpp"
#include "io/names.hpp"
#include "platform/idle_closer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gdal_priv.h>

#include <deque>
#include <list>
#include <mutex>
#include <tuple>

namespace relievo {
namespace {

constexpr std::string_view kChanged = N_("the file has changed or gone since it was opened");
constexpr std::string_view kDamaged = N_("the file is damaged or cut short");

GDALDatasetUniquePtr open_dataset(const std::string& address, const char* const* drivers = nullptr) {
    start_gdal();
    CPLErrorReset();
    // See with_cf_conventions(). A VRT opens its sources later, and so gets GDAL's own reading of them.
    const CPLConfigOptionSetter as_stored("GDAL_NETCDF_BOTTOMUP", "NO", false);
    GDALDatasetUniquePtr dataset(
        GDALDataset::Open(address.c_str(), GDAL_OF_RASTER | GDAL_OF_READONLY, drivers));
    RangeMount::rethrow_failure();
    return dataset;
}

/// From GDAL's last error on this thread.
FileError gdal_error(std::string_view verb, const std::filesystem::path& file) {
    RangeMount::rethrow_failure();
    if (CPLGetLastErrorNo() == CPLE_OutOfMemory) {
        return file_error(verb, file, tr("there is not enough memory"));
    }
    if (const std::string_view message = CPLGetLastErrorMsg();
        message.ends_with(": No such file or directory") || message.ends_with(": Permission denied")) {
        return file_error(verb, file,
                          tr("it refers to {}, which is missing or is not a local file",
                             message.substr(0, message.rfind(':'))));
    }
    const std::string_view detail = split(CPLGetLastErrorMsg(), ":\n").back();
    const bool informative = !detail.empty() && detail != "Success" && !detail.ends_with("() failed.");
    return file_error(verb, file, informative ? fmt::format("{} ({})", tr(kDamaged), detail) : kDamaged);
}

} // namespace

class GdalHandles {
public:
    /// Opens `address` if no handle to it is idle. Null if that fails.
    [[nodiscard]] GDALDatasetUniquePtr take(const std::string& address) {
        std::unique_lock lock(mutex_);
        if (const auto found = std::ranges::find(idle_, address, &Idle::address); found != idle_.end()) {
            GDALDatasetUniquePtr dataset = std::move(found->dataset);
            idle_.erase(found);
            return dataset;
        }
        lock.unlock();
        return open_dataset(address);
    }

    void give_back(const std::string& address, GDALDatasetUniquePtr dataset) {
        constexpr std::size_t kMaxIdle = 96;
        RangeMount::rethrow_failure(); // The dataset then closes, with whatever it has made of that.
        const std::scoped_lock lock(mutex_);
        idle_.push_front({address, std::move(dataset)});
        idle_.resize(std::min(idle_.size(), kMaxIdle));
        closer_.note_use();
    }

    [[nodiscard]] ScratchFile& scratch() { return scratch_; }

private:
    struct Idle {
        std::string address;
        GDALDatasetUniquePtr dataset;
    };

    std::mutex mutex_;
    std::list<Idle> idle_; ///< The last used first.
    ScratchFile scratch_;
    IdleCloser closer_{[this] {
        const std::scoped_lock lock(mutex_);
        idle_.remove_if([](const Idle& each) { return !each.address.starts_with(RangeMount::kPrefix); });
    }};
};

namespace {

class GdalRaster final : public Raster {
public:
    GdalRaster(const std::filesystem::path& file, std::string address, GDALDatasetUniquePtr dataset,
               GdalRequest request)
        : address_(std::move(address)), request_(std::move(request)) {
        header = header_of(*dataset, file);
        header.remote = request_.mount != nullptr;
        request_.handles->give_back(address_, std::move(dataset));
    }

    void load(const Progress& progress) override {
        GDALDatasetUniquePtr dataset = borrow();
        glm::ivec2 block;
        dataset->GetRasterBand(1)->GetBlockSize(&block.x, &block.y);
        if (area(block) > kMaxDecodedCells) {
            throw file_error("open", header.file,
                             tr("it is stored in blocks of {} x {} cells, and a block may have {}", block.x,
                                block.y, with_thousands(kMaxDecodedCells)));
        }
        check_stored_bytes(*dataset, header, request_.check_source, progress);
        constexpr int kWide = 4096;
        if (block.x >= std::max(header.size.x, kWide) && block != header.size &&
            dataset->GetMetadataItem("COMPRESSION", "IMAGE_STRUCTURE") != nullptr) {
            for (GDALRasterBand* band : dataset->GetBands()) {
                strips_.emplace_back(header.size, band->GetRasterDataType(), request_.handles->scratch());
            }
        }
        request_.handles->give_back(address_, std::move(dataset));
        if (header.remote) {
            return;
        }

        // Other formats fail by themselves when they reach the cut.
        for (const glm::ivec2 cell : {glm::ivec2(0), header.size - 1}) {
            std::ignore = read_stored(static_cast<int>(header.bands.size()) - 1, kFullSize, {cell, cell + 1});
        }
        // A file that is one large block would be decoded again for each read that follows an eviction.
        if (block == header.size && header.bands.size() == 1 &&
            std::cmp_greater(area(block) * sizeof(float), GDALGetCacheMax64() / 4)) {
            decoded_ = read_stored(0, kFullSize, full_rect(header.size));
        }
    }

private:
    [[nodiscard]] GDALDatasetUniquePtr borrow() const {
        GDALDatasetUniquePtr dataset = request_.handles->take(address_);
        if (!dataset || glm::ivec2(dataset->GetRasterXSize(), dataset->GetRasterYSize()) != header.size ||
            dataset->GetRasterCount() != std::ssize(header.bands)) {
            throw file_error("read", header.file, kChanged);
        }
        return dataset;
    }

    void read_into(void* cells, GDALDataType type, GDALRasterBand& band, const CellRect& rect) const {
        const glm::ivec2 size = rect.size();
        CPLErrorReset();
        // A VRT whose source is missing reports a failure, and succeeds.
        if (band.RasterIO(GF_Read, rect.begin.x, rect.begin.y, size.x, size.y, cells, size.x, size.y, type, 0,
                          0, nullptr) != CE_None ||
            CPLGetLastErrorType() >= CE_Failure) {
            throw gdal_error("read", header.file);
        }
    }

    /// Through `strips`, unless that is null.
    [[nodiscard]] Grid<float> read_band(GDALRasterBand& band, const CellRect& rect,
                                        StripCache* strips = nullptr) const {
        const auto decode = [&](const CellRect& rows, std::span<std::byte> bytes) {
            read_into(bytes.data(), band.GetRasterDataType(), band, rows);
        };
        if (auto cached = strips != nullptr ? strips->read(rect, decode) : std::nullopt) {
            return std::move(*cached);
        }
        Grid<float> cells(rect.size());
        read_into(cells.cells().data(), GDT_Float32, band, rect);
        return cells;
    }

    [[nodiscard]] Grid<float> read_stored(int number, int overview, const CellRect& rect) const override {
        if (overview == kFullSize && !decoded_.empty()) {
            return decoded_.crop(rect);
        }
        GDALDatasetUniquePtr dataset = borrow();
        GDALRasterBand& full = *dataset->GetRasterBand(number + 1);
        GDALRasterBand* band = overview == kFullSize ? &full : full.GetOverview(overview);
        if (band == nullptr) {
            RangeMount::rethrow_failure();
            throw file_error("read", header.file, kChanged);
        }
        Grid<float> values =
            read_band(*band, rect, overview == kFullSize && !strips_.empty() ? &strips_[number] : nullptr);
        const auto cells = values.cells();
        if (full.GetRasterDataType() == GDT_Byte && !header.bands[number].is_unsigned()) {
            std::ranges::for_each(cells, [](float& byte) { byte -= byte > 127 ? 256 : 0; });
        }
        if (full.GetMaskFlags() == GMF_PER_DATASET) {
            std::ranges::transform(cells, read_band(*band->GetMaskBand(), rect).cells(), cells.begin(),
                                   [](float value, float mask) { return mask > 0 ? value : kVoid; });
        }
        request_.handles->give_back(address_, std::move(dataset));
        return values;
    }

    std::string address_;
    GdalRequest request_;
    Grid<float> decoded_;
    mutable std::deque<StripCache> strips_; ///< By band, if it is a wide file of compressed strips.
};

std::unique_ptr<Raster> as_raster(const std::filesystem::path& file, const std::string& address,
                                  GDALDatasetUniquePtr dataset, GdalRequest request) {
    const char* name = dataset->GetRasterBand(1)->GetMetadataItem("NETCDF_VARNAME");
    std::string variable = name != nullptr && EQUAL(dataset->GetDriverName(), "netCDF") ? name : "";
    variable = address.starts_with("NETCDF:") ? split(address, ":").back() : variable;
    auto raster = std::make_unique<GdalRaster>(file, address, std::move(dataset), std::move(request));
    return variable.empty() ? std::move(raster) : with_cf_conventions(std::move(raster), variable);
}

std::unique_ptr<Raster> open_variable(const std::filesystem::path& file,
                                      const std::vector<Variable>& variables, GdalRequest request) {
    std::vector<std::string> names;
    std::ranges::transform(variables, std::back_inserter(names), &Variable::name);
    const auto index =
        request.variable.empty() ? likeliest_heights(names) : find_choice(names, request.variable);
    if (!index) {
        throw file_error("open", file,
                         tr("it has no variable '{}', only {}", request.variable, fmt::join(names, ", ")));
    }
    const Variable& chosen = variables[*index];
    GDALDatasetUniquePtr dataset = open_dataset(chosen.address);
    if (!dataset || dataset->GetRasterCount() == 0) {
        throw gdal_error("open", file);
    }
    auto raster = as_raster(file, chosen.address, std::move(dataset), std::move(request));
    raster->header.variables = names;
    raster->header.notes.add(Topic::Variable,
                             tr("Variable {} is used, of {}", chosen.name, fmt::join(names, ", ")));
    return raster;
}

} // namespace

std::shared_ptr<GdalHandles> make_gdal_handles() {
    return std::make_shared<GdalHandles>();
}

std::unique_ptr<Raster> open_gdal_raster(const std::filesystem::path& file, GdalRequest request) {
    constexpr auto kTextDrivers = std::to_array<const char*>(
        {"VRT", "PNM", "USGSDEM", "ERS", "GXF", "ZMap", "ILWIS", "ISIS3", "PDS", "PDS4", "RRASTER", nullptr});
    const std::string address = request.mount ? request.mount->gdal_name() : gdal_name(file);
    GDALDatasetUniquePtr dataset = open_dataset(address, request.text ? kTextDrivers.data() : nullptr);
    if (!dataset) {
        return request.mount || CPLGetLastErrorType() >= CE_Failure ? throw gdal_error("open", file)
                                                                    : nullptr;
    }
    if (is_address(file)) {
        require_self_contained(*dataset, file);
    }
    // A GeoPackage of several tables opens as none of them, and a TIFF of several pages as the first.
    if (dataset->GetRasterCount() > 0) {
        return as_raster(file, address, std::move(dataset), std::move(request));
    }
    const std::vector<Variable> variables = variables_of(*dataset);
    if (variables.empty()) {
        throw file_error("open", file, tr("it holds no raster"));
    }
    return open_variable(file, variables, std::move(request));
}

void with_gdal_bytes(std::string bytes, const std::string& name, const std::function<void(Raster&)>& use) {
    constexpr std::array<const char*, 3> kTileDrivers{"WEBP", "GTiff", nullptr};
    start_gdal();
    const MemoryFile file(bytes);
    const std::string& address = file.name();
    GDALDatasetUniquePtr dataset = open_dataset(address, kTileDrivers.data());
    if (!dataset || dataset->GetRasterCount() == 0) {
        throw gdal_error("open", name);
    }
    require_self_contained(*dataset, name);
    GdalRaster raster(name, address, std::move(dataset), {.handles = make_gdal_handles()});
    use(raster);
}

PictureTags read_picture_tags(const std::filesystem::path& file) {
    constexpr std::array<const char*, 4> kPictureDrivers{"PNG", "JPEG", "BMP", nullptr};
    const GDALDatasetUniquePtr dataset = open_dataset(gdal_name(file), kPictureDrivers.data());
    if (!dataset) {
        return {};
    }
    const char* tag = dataset->GetMetadataItem("EXIF_Orientation");
    return {.frame = frame_of(*dataset),
            .orientation = tag != nullptr && tag[0] >= '1' && tag[0] <= '8' ? tag[0] - '0' : 1,
            .grey = dataset->GetRasterCount() == 1 ? std::optional(band_of(*dataset->GetRasterBand(1)))
                                                   : std::nullopt};
}

} // namespace relievo
