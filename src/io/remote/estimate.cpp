#include "io/remote/estimate.hpp"

#include "geo/area.hpp"
#include "io/remote/degree_tiles.hpp"
#include "io/remote/http_client.hpp"
#include "io/remote/tile_raster.hpp"

#include <fmt/format.h>

namespace relievo {
namespace {

// Rules of thumb for compressed bytes.
constexpr double kBytesAnEncodedCell = 1.5;
constexpr double kBytesAFloatCell = 3;
constexpr double kBytesAPixel = 0.3;
constexpr double kCogBlockSide = 1024;

/// A first look reads no more of a larger raster than about this, with the coarser levels.
constexpr double kFirstLookSide = 2600;

/// Tiles reach past the edges by one, on average.
double pixels_fetched(glm::dvec2 size, double tile_side) {
    size = size * std::min(1.0, kFirstLookSide / std::max(size.x, size.y)) + tile_side;
    return size.x * size.y;
}

std::string metres_text(double metres) {
    return metres < 10 ? fmt::format("{:.2g} m", metres) : fmt::format("{:.0f} m", metres);
}

/// `world_size` gives the pixels round the world of a source, at up to a zoom.
PlaceEstimate estimate_for(const EstimateQuery& query, const auto& world_size) {
    const auto& [area, elevation, zoom, imagery, quick] = query;
    PlaceEstimate estimate{size_in_metres(area)};
    if (is_degree_template(elevation.address)) {
        const auto files = static_cast<double>(degree_tiles_of(elevation, area).size());
        estimate.cells = glm::ceil(estimate.size_m / elevation.cell_m);
        estimate.bytes = kBytesAFloatCell * std::max(pixels_fetched(estimate.cells, kCogBlockSide),
                                                     files * kCogBlockSide * kCogBlockSide / 4);
    } else {
        estimate.cells = glm::ceil(to_web_map(area).size() *
                                   world_size(elevation, area, elevation_zoom(elevation, area, zoom)));
        estimate.bytes = kBytesAnEncodedCell * pixels_fetched(estimate.cells, elevation.tile_size);
    }
    if (imagery) {
        const glm::dvec2 pixels =
            to_web_map(area).size() * world_size(*imagery, area, zoom_for(*imagery, area, kImagerySide));
        estimate.pixel_m = estimate.size_m.x / pixels.x;
        estimate.bytes += kBytesAPixel * pixels_fetched(pixels, imagery->tile_size);
    }
    return estimate;
}

} // namespace

PlaceEstimate EstimateQuery::at_best() const {
    return estimate_for(*this, [](const OnlineSource& source, const Bounds&, int finest) {
        return std::ldexp(source.tile_size, finest);
    });
}

PlaceEstimate EstimateQuery::run(const Progress& /*progress*/) const {
    try {
        return estimate_for(*this, finest_world_size);
    } catch (const NetworkError&) {
        return imagery ? estimate_for({area, elevation, zoom}, finest_world_size)
                       : throw; // Its layer will say why.
    }
}

std::string PlaceEstimate::resolution() const {
    const int decimals = std::min(size_m.x, size_m.y) < 1e4 ? 1 : 0;
    const std::string sides =
        fmt::format("{:.{}f} × {:.{}f}", size_m.x / 1000, decimals, size_m.y / 1000, decimals);
    const std::string cell = metres_text(size_m.x / cells.x);
    return pixel_m ? tr("{} km in cells of {}, with imagery of {}", sides, cell, metres_text(*pixel_m))
                   : tr("{} km in cells of {}", sides, cell);
}

std::string PlaceEstimate::download() const {
    return tr("about {:.0f} MB", std::ceil(bytes / 1e6));
}

} // namespace relievo
