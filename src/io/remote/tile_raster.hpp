#pragma once

#include "core/geometry.hpp"
#include "io/raster.hpp"
#include "io/remote/catalogue.hpp"

namespace relievo {

/// The finest zoom of a source at which the longer side of `area` has at most `max_side` pixels.
[[nodiscard]] int zoom_for(const OnlineSource& source, const Bounds& area, int max_side);

/// The same for elevations, unless the user has `chosen` one. Throws an Error past kMaxElevationSide.
[[nodiscard]] int elevation_zoom(const OnlineSource& source, const Bounds& area, std::optional<int> chosen);

/// The pixels round the world at the finest zoom, up to `zoom`, that the server has in `area`. It fetches a
/// few tiles.
[[nodiscard]] double finest_world_size(const OnlineSource& source, const Bounds& area, int zoom);

/// The sides that elevations and imagery are given, unless the user names a zoom. Elevations of this size are
/// read whole, and imagery only as far as the view needs.
inline constexpr int kElevationSide = 2200;
inline constexpr int kImagerySide = 16384;
/// An export would fetch every tile, which is then about 16,000 requests.
inline constexpr int kMaxElevationSide = 32768;

// Web map tiles as a raster in Web Mercator that covers an area and a little more. Its overviews are the
// coarser zooms.

/// Of `import.area`, in one band of metres.
[[nodiscard]] std::unique_ptr<Raster> open_elevation_tiles(const std::filesystem::path& file,
                                                           const DemImport& import);
[[nodiscard]] std::unique_ptr<Raster> open_imagery_tiles(const std::filesystem::path& file,
                                                         const Bounds& area, int max_side = kImagerySide);

} // namespace relievo
