#pragma once

#include "io/formats/gdal_checks.hpp"
#include "io/raster.hpp"
#include "io/remote/range_mount.hpp"

#include <functional>
#include <memory>

namespace relievo {

/// The open GDAL handles of one terrain's files. A handle serves one thread at a time, so each read borrows
/// one, and only a few stay open however many tiles there are.
class GdalHandles;
[[nodiscard]] std::shared_ptr<GdalHandles> make_gdal_handles();

struct GdalRequest {
    std::shared_ptr<GdalHandles> handles;
    std::string variable; ///< Empty for the likeliest.
    bool text = false;    ///< Keeps a stray header beside a text file from claiming it.
    CheckSource check_source;
    std::shared_ptr<const RangeMount> mount; ///< If the file is read from a server by ranges.
};

/// Null if GDAL does not know the format. Cells are read from the file when asked for.
[[nodiscard]] std::unique_ptr<Raster> open_gdal_raster(const std::filesystem::path& file,
                                                       GdalRequest request);

/// Lends `use` a WebP or TIFF file that is in memory. `name` is for messages.
void with_gdal_bytes(std::string bytes, const std::string& name, const std::function<void(Raster&)>& use);

/// What GDAL finds in and beside a picture that another reader decodes.
struct PictureTags {
    std::optional<MapFrame> frame;
    int orientation = 1;      ///< As in EXIF.
    std::optional<Band> grey; ///< If that is its only band.
};
[[nodiscard]] PictureTags read_picture_tags(const std::filesystem::path& file);

} // namespace relievo
