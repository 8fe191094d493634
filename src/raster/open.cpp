#include "raster/open.hpp"

#include "core/error.hpp"
#include "raster/gdal_dem.hpp"
#include "raster/gdal_file.hpp"
#include "raster/gdal_image.hpp"
#include "raster/mipmapped_image.hpp"
#include "raster/picture.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace relievo {

std::string_view sample_file(std::string_view name); // Defined by relievo_embed.

namespace {

DemFile as_dem(const Picture& picture) {
    DemFile dem{.heights = std::make_shared<MemoryHeights>(picture.grey()), .kind = HeightKind::Heightmap};
    if (picture.traits().colour) {
        dem.notes.emplace_back("A colour picture: its brightness is used as height");
    }
    return dem;
}

ImageFile as_image(const Picture& picture) {
    return {.pixels = std::make_shared<MipmappedImage>(picture.rgba())};
}

RasterTraits traits_of(const std::filesystem::path& file, const Progress& progress) {
    require_readable(file);
    return is_picture(file) ? picture_traits(file, progress) : gdal_traits(file);
}

} // namespace

void require_readable(const std::filesystem::path& file) {
    if (access(file.c_str(), R_OK) != 0) {
        throw file_error("open", file, std::generic_category().message(errno));
    }
    if (!std::filesystem::is_regular_file(file)) {
        throw file_error("open", file,
                         std::filesystem::is_directory(file) ? "it is a folder" : "it is not a regular file");
    }
    if (std::filesystem::is_empty(file)) {
        throw file_error("open", file, "the file is empty");
    }
}

DemFile open_dem(const std::filesystem::path& file, const MemoryBudget& budget, const Progress& progress) {
    require_readable(file);
    limit_gdal_cache(budget.file_blocks);
    DemFile dem = is_picture(file) ? as_dem(Picture::load(file, progress)) : open_gdal_dem(file);
    const glm::ivec2 size = dem.heights->size();
    if (size.x < 2 || size.y < 2) {
        throw file_error("open", file,
                         fmt::format("it has {} x {} cells, and a terrain needs 2 x 2", size.x, size.y));
    }
    return dem;
}

ImageFile open_image(const std::filesystem::path& file, const MemoryBudget& budget,
                     const Progress& progress) {
    require_readable(file);
    return is_picture(file) ? as_image(Picture::load(file, progress))
                            : open_gdal_image(file, budget.image, progress);
}

DemFile open_sample_dem() {
    return as_dem(Picture::decode(sample_file("height"), "the sample"));
}

ImageFile open_sample_image() {
    return as_image(Picture::decode(sample_file("texture"), "the sample"));
}

Sources assign_roles(std::span<const std::filesystem::path> files, const Progress& progress) {
    if (files.size() > 2) {
        throw Error(fmt::format("Cannot open {} files together: give one DEM and at most one texture.",
                                files.size()));
    }
    const RasterTraits first = traits_of(files.front(), progress);
    if (files.size() == 1) {
        return first.colour ? Sources{.texture = files[0]} : Sources{.dem = files[0]};
    }
    const RasterTraits second = traits_of(files[1], progress);
    const bool second_is_dem = first.colour == second.colour ? second.bits > first.bits : first.colour;
    return second_is_dem ? Sources{.dem = files[1], .texture = files[0]}
                         : Sources{.dem = files[0], .texture = files[1]};
}

} // namespace relievo
