#pragma once

#include "core/image.hpp"
#include "raster/traits.hpp"

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

class GDALDataset;
class GDALRasterBand;

namespace relievo {

/// Registers the drivers that Relievo uses, and no others, so that neither a file nor its sidecars can reach
/// any other. Safe to call often and from any thread.
void start_gdal();

void limit_gdal_cache(std::size_t bytes);

/// 1 to 8, and 1 if the JPEG does not say.
[[nodiscard]] int exif_orientation(const std::filesystem::path& jpeg);

[[nodiscard]] RasterTraits gdal_traits(const std::filesystem::path& file);

/// Empty if the band has none.
[[nodiscard]] std::vector<Rgba> palette_of(GDALRasterBand& band);

/// A raster file open in GDAL. A GDAL handle serves one thread at a time, so each reader borrows its own.
class GdalFile {
public:
    using Handle = std::unique_ptr<GDALDataset, std::function<void(GDALDataset*)>>;

    explicit GdalFile(std::filesystem::path file);

    /// The handle comes back when it goes out of scope, which must happen before this object does.
    [[nodiscard]] Handle borrow() const;

    [[nodiscard]] glm::ivec2 size() const { return size_; }

    /// Throws an Error unless `status`, a CPLErr, is success.
    void check(int status) const;

    // Relievo's rasters start in the north-west, wherever the file's do.

    /// Whether the file's columns run west, and whether its rows run north.
    [[nodiscard]] glm::bvec2 reversed() const { return reversed_; }
    /// Where `window` lies in a raster of `size` that is stored the file's way round.
    [[nodiscard]] Window as_stored(const Window& window, glm::ivec2 size) const;

private:
    [[nodiscard]] Handle open() const;

    std::filesystem::path file_;
    glm::ivec2 size_{0};
    glm::bvec2 reversed_{false};
    mutable std::mutex mutex_;
    mutable std::vector<Handle> idle_;
};

} // namespace relievo
