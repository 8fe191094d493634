#pragma once

#include "geo/georeference.hpp"
#include "io/raster.hpp"

#include <functional>
#include <memory>

namespace relievo {

class GdalHandles;

/// Opens the files of one terrain. Any thread may use it.
class RasterOpener {
public:
    /// `import` says how to read RAW files and text, and which variable.
    explicit RasterOpener(DemImport import = {});
    /// One to which lidar gives its colours, and not its heights. Tiles from a server cover `ground`.
    [[nodiscard]] static RasterOpener for_images(Georeference ground = {});

    /// Recognises the file by its content and reads its header. Throws an Error that names the file and the
    /// cause.
    [[nodiscard]] std::unique_ptr<Raster> open(const std::filesystem::path& file) const;

private:
    struct Checked;

    [[nodiscard]] std::unique_ptr<Raster> recognise(const std::filesystem::path& file) const;
    [[nodiscard]] std::unique_ptr<Raster> open_tiles(const std::filesystem::path& file) const;
    void check_source(const std::filesystem::path& vrt, const std::filesystem::path& source,
                      const Progress& progress) const;

    DemImport import_;
    bool for_images_ = false;
    Georeference ground_;
    std::shared_ptr<GdalHandles> handles_;
    std::shared_ptr<Checked> checked_; ///< The sources of VRTs, which may refer to one another.
};

} // namespace relievo
