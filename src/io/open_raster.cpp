#include "io/open_raster.hpp"

#include "core/translation.hpp"
#include "geo/area.hpp"
#include "io/formats/exr.hpp"
#include "io/formats/gdal_header.hpp"
#include "io/formats/gdal_raster.hpp"
#include "io/formats/jpgis.hpp"
#include "io/formats/lidar/point_cloud.hpp"
#include "io/formats/netcdf/classic_length.hpp"
#include "io/formats/netcdf/gmt_grid.hpp"
#include "io/formats/picture.hpp"
#include "io/formats/raw.hpp"
#include "io/formats/tables/open_table.hpp"
#include "io/formats/tables/text_file.hpp"
#include "io/formats/tables/text_grid.hpp"
#include "io/formats/whitebox.hpp"
#include "io/import_error.hpp"
#include "io/remote/remote_file.hpp"
#include "io/remote/tile_raster.hpp"
#include "io/sets/unpack.hpp"
#include "platform/paths.hpp"

#include <map>
#include <mutex>

namespace relievo {
namespace {

/// Heights stored as bytes can pass for text, but hardly for lines with digits in them.
bool is_prose(std::string_view start) {
    return start.find_first_of("\n\r") != std::string_view::npos &&
           start.find_first_of("0123456789") != std::string_view::npos;
}

/// For a file that no reader takes.
[[noreturn]] void refuse(const std::filesystem::path& file, std::string_view start, bool text) {
    const auto error = [&](std::string_view why) { return file_error("open", file, why); };
    if (const Archive kind = archive_kind(file); kind != Archive::None) {
        if (kind == Archive::Sequential) {
            unpack(file, {}); // It could not be listed, and this throws the reason.
        }
        throw error(tr("the archive is damaged, or holds no DEM or image"));
    }
    if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
        throw error(tr("it is UTF-16 text. Save it as UTF-8"));
    }
    if (start.starts_with("\x89HDF")) {
        throw error(tr("it is HDF5, but not a whole netCDF-4 or BAG file with a grid in it"));
    }
    if (start.starts_with("CDF")) {
        throw error(tr("it is netCDF, but holds no grid"));
    }
    if (has_extension(file, ".hdr .prj")) {
        throw error(tr("it only describes another file. Open the one of the same name beside it"));
    }
    if (has_extension(file, ".bil .flt .bsq .bip")) {
        throw error(is_address(file) ? tr("it needs its .hdr file, so open the URL of a zip that has both")
                                     : tr("the .hdr file that must lie beside it is missing or damaged"));
    }
    if (text) {
        throw ImportError(
            error(tr(
                "it is text, but neither an ASCII grid nor a table with columns of numbers for x, y and z")),
            "", {.unknown_format = true});
    }
    throw ImportError(error(tr("it is not a DEM or image in a known format")),
                      tr("If it is headerless RAW, add --raw"),
                      {.topic = Topic::RawLayout, .unknown_format = true});
}

} // namespace

struct RasterOpener::Checked {
    std::mutex mutex;
    std::map<std::filesystem::path, std::string>
        faults; ///< Empty for a file that passed, or is being checked.
};

RasterOpener::RasterOpener(DemImport import)
    : import_(std::move(import)), handles_(make_gdal_handles()), checked_(std::make_shared<Checked>()) {}

RasterOpener RasterOpener::for_images(Georeference ground) {
    RasterOpener opener;
    opener.ground_ = std::move(ground);
    opener.for_images_ = true;
    return opener;
}

std::unique_ptr<Raster> RasterOpener::recognise(const std::filesystem::path& file) const {
    if (auto mount = mount_ranges(file)) {
        return open_gdal_raster(file, {.handles = handles_, .mount = std::move(mount)});
    }
    const InputFile input(file);
    // The flags are not meant for a texture that is opened with the RAW file.
    const bool raw = told_to_read_raw(import_);
    if (raw && !has_extension(file, ".png .jpg .jpeg .bmp .tga .tif .tiff .webp .jp2 .gif .ppm .pgm .pnm")) {
        return open_raw(input, import_);
    }
    if (classic_netcdf_length(input) > input.size()) { // libnetcdf allocates whatever a header claims.
        throw file_error("open", file, kCutShort);
    }
    const std::string start = input.start(4096);
    const bool text = looks_like_text(start);
    const auto by_gdal = [&] {
        return open_gdal_raster(
            file, {.handles = handles_,
                   .variable = import_.variable,
                   .text = text && is_prose(start),
                   .check_source = [opener = *this, file](const auto& source, const Progress& progress) {
                       opener.check_source(file, source, progress);
                   }});
    };
    const std::initializer_list<std::function<std::unique_ptr<Raster>()>> readers{
        [&] { return open_picture(input); },
        [&] { return open_exr(input); },
        [&] { return open_point_cloud(input, import_, for_images_); },
        [&] { return open_gmt_grid(input); },
        [&] { return open_whitebox(input); },
        [&] { return open_jpgis(input); },
        [&] { return text ? open_text_grid(input, import_) : nullptr; },
        by_gdal,
        [&] { return open_renamed_srtm(input); },
        [&] { return text ? open_table(input, import_) : nullptr; },
        [&] {
            return raw || has_extension(file, ".raw .r16 .r32 .bin") ? open_raw(input, import_) : nullptr;
        },
    };
    for (const auto& reader : readers) {
        if (std::unique_ptr<Raster> raster = reader()) {
            return raster;
        }
    }
    refuse(file, start, text);
}

std::unique_ptr<Raster> RasterOpener::open(const std::filesystem::path& file) const {
    if (is_template(file)) {
        return open_tiles(file);
    }
    require_readable(file);
    std::unique_ptr<Raster> raster = recognise(file);
    RasterHeader& header = raster->header;
    if (!header.frame) {
        header.frame = world_file_frame(file);
    }
    if (const auto white =
            header.bands.front().is_unsigned() ? netpbm_white(InputFile(file)) : std::nullopt) {
        std::ranges::for_each(header.bands, [&](Band& band) { band.max_value = white; });
    }
    return raster;
}

std::unique_ptr<Raster> RasterOpener::open_tiles(const std::filesystem::path& file) const {
    if (!is_zoom_template(file)) {
        throw file_error("open", file, tr("files of one degree can only be a DEM"));
    }
    if (!for_images_) {
        return open_elevation_tiles(file, import_);
    }
    Bounds area;
    try {
        area = area_of(ground_);
    } catch (const Error& why) {
        throw file_error("open", file, why.what());
    }
    return open_imagery_tiles(file, area);
}

void RasterOpener::check_source(const std::filesystem::path& vrt, const std::filesystem::path& source,
                                const Progress& progress) const {
    const std::filesystem::path real = canonical_path(source);
    if (real.empty()) {
        return; // Anything but a plain file is left to fail when it is read.
    }
    std::unique_lock lock(checked_->mutex);
    const auto [entry, is_new] = checked_->faults.try_emplace(real);
    if (is_new) {
        lock.unlock();
        std::string fault;
        try {
            open(source)->load(progress);
        } catch (const FileError& error) {
            fault = error.cause();
        }
        lock.lock();
        entry->second = fault;
    }
    if (!entry->second.empty()) {
        throw file_error("open", vrt, tr("it refers to {}, and {}", source.string(), entry->second));
    }
}

} // namespace relievo
