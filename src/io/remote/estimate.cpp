#include "io/remote/estimate.hpp"

#include "geo/area.hpp"
#include "io/remote/degree_tiles.hpp"
#include "io/remote/tile_raster.hpp"

#include <fmt/format.h>

namespace relievo {
namespace {

// Rules of thumb for compressed bytes.
constexpr double kBytesAnEncodedCell = 1.5;
constexpr double kBytesAFloatCell = 3;
constexpr double kBytesAPixel = 0.3;
constexpr double kCogBlockCells = 1024 * 1024;

/// A first look reads no more of a larger raster than about this, with the coarser levels.
constexpr double kFirstLookSide = 2600;

glm::dvec2 pixels_at(const OnlineSource& source, const Bounds& area, int zoom) {
    return to_web_map(area).size() * std::ldexp(source.tile_size, zoom);
}

/// Tiles reach past the edges by one, on average.
double pixels_fetched(glm::dvec2 size, double tile_side) {
    size = size * std::min(1.0, kFirstLookSide / std::max(size.x, size.y)) + tile_side;
    return size.x * size.y;
}

std::string metres_text(double metres) {
    return metres < 10 ? fmt::format("{:.2g} m", metres) : fmt::format("{:.0f} m", metres);
}

} // namespace

PlaceEstimate::PlaceEstimate(const Bounds& area, const OnlineSource& elevation, std::optional<int> zoom,
                             const std::optional<OnlineSource>& imagery)
    : size_m(size_in_metres(area)) {
    if (is_degree_template(elevation.address)) {
        const auto files = static_cast<double>(degree_tiles_of(elevation, area).size());
        cell_m = elevation.cell_m;
        cells = glm::round(size_m / cell_m);
        bytes = kBytesAFloatCell * std::max(pixels_fetched(cells, 1024), files * kCogBlockCells / 4);
    } else {
        const glm::dvec2 pixels = pixels_at(elevation, area,
                                            zoom ? std::clamp(*zoom, elevation.min_zoom, elevation.max_zoom)
                                                 : zoom_for(elevation, area, kElevationSide));
        cell_m = size_m.x / pixels.x;
        cells = glm::round(pixels);
        bytes = kBytesAnEncodedCell * pixels_fetched(pixels, elevation.tile_size);
    }
    if (imagery) {
        const glm::dvec2 pixels = pixels_at(*imagery, area, zoom_for(*imagery, area, kImagerySide));
        pixel_m = size_m.x / pixels.x;
        bytes += kBytesAPixel * pixels_fetched(pixels, imagery->tile_size);
    }
}

std::string PlaceEstimate::resolution() const {
    const int decimals = std::min(size_m.x, size_m.y) < 1e4 ? 1 : 0;
    return fmt::format("{:.{}f} × {:.{}f} km in cells of {}{}", size_m.x / 1000, decimals, size_m.y / 1000,
                       decimals, metres_text(cell_m),
                       pixel_m ? ", with imagery of " + metres_text(*pixel_m) : "");
}

std::string PlaceEstimate::download() const {
    return fmt::format("about {:.0f} MB", std::ceil(bytes / 1e6));
}

} // namespace relievo
