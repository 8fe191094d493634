#include "workspace/places/place_map.hpp"

#include "core/heights.hpp"
#include "geo/area.hpp"
#include "io/remote/http_client.hpp"
#include "io/remote/tile_raster.hpp"
#include "layers/ramps.hpp"

namespace relievo {
namespace {

/// A band of tiles that cover the map, at the map's own pixels.
Grid<float> on_map(const Raster& tiles, int band, const PlaceMapQuery& map) {
    const Grid<float> stored = tiles.read(band, Raster::kFullSize, full_rect(tiles.header.size));
    const MapFrame& frame = tiles.header.frame.value();
    const double world = 2 * kMercatorReach / frame.step[0].x; // In their pixels.
    const glm::dvec2 corner = glm::dvec2(frame.corner.x, -frame.corner.y) / frame.step[0].x + (world / 2);
    const glm::dvec2 first = to_web_map(from_web_map(map.part)).low * world - corner;
    const glm::dvec2 step = map.part.size() * world / glm::dvec2(map.pixels);
    Grid<float> values(map.pixels);
    for (int y = 0; y < values.rows(); ++y) {
        for (int x = 0; x < values.columns(); ++x) {
            values(x, y) = static_cast<float>(
                interpolated<double>(stored, first + (glm::dvec2(x, y) + 0.5) * step - 0.5));
        }
    }
    return values;
}

Image imagery_on(const PlaceMapQuery& map, int max_side) {
    const auto tiles = open_imagery_tiles(map.imagery.value().file(), from_web_map(map.part), max_side);
    Image picture(map.pixels);
    for (int band = 0; band < 4; ++band) {
        const Grid<float> values = on_map(*tiles, band, map);
        for (std::size_t i = 0; i < area(map.pixels); ++i) {
            picture.cells()[i][band] = static_cast<std::uint8_t>(values.cells()[i]);
        }
    }
    return picture;
}

/// Tints what `picture` leaves bare, and lights all from the north-west, as strongly as suits these slopes.
void add_relief(Image& picture, const Grid<float>& heights) {
    constexpr Rgba kSea{120, 160, 190, 255};
    const auto facing = [&](int x, int y) {
        const float rise = heights[glm::min(glm::ivec2(x, y) + 1, heights.size() - 1)] -
                           heights[glm::max(glm::ivec2(x, y) - 1, 0)];
        return is_void(rise) || heights(x, y) <= 0 ? 0 : rise;
    };
    double total = 1e-3;
    double sloping = 1e-3;
    for (int y = 0; y < heights.rows(); ++y) {
        for (int x = 0; x < heights.columns(); ++x) {
            total += std::abs(facing(x, y));
            sloping += facing(x, y) != 0 ? 1 : 0;
        }
    }
    const HeightRange range = range_of(heights.cells());
    const double low = std::max(range.low, 0.0F);
    for (int y = 0; y < heights.rows(); ++y) {
        for (int x = 0; x < heights.columns(); ++x) {
            Rgba& pixel = picture(x, y);
            const float height = heights(x, y);
            const bool bare = pixel.a < 128 && !is_void(height);
            if (bare) {
                pixel =
                    height <= 0
                        ? kSea
                        : colour_table(Ramp::Terrain).at((height - low) / std::max(range.high - low, 1.0));
            }
            const double light = 1 + ((bare ? 0.4 : 0.25) * std::tanh(0.5 * facing(x, y) * sloping / total));
            pixel = Rgba(glm::min(glm::dvec3(pixel) * light, 255.0), pixel.a);
        }
    }
}

} // namespace

PlaceMap PlaceMapQuery::run(const Progress& /*progress*/) const {
    const int max_side = 3 * std::max(pixels.x, pixels.y) / 2;
    Image picture(pixels);
    std::string problem;
    try {
        picture = imagery ? imagery_on(*this, max_side) : picture;
    } catch (const NetworkError& error) {
        problem = error.what();
    }
    if (has_relief()) {
        const Bounds ground = from_web_map(part);
        const auto tiles = open_elevation_tiles(
            elevation.file(), {.area = ground, .zoom = zoom_for(elevation, ground, max_side)});
        add_relief(picture, on_map(*tiles, 0, *this));
    }
    return {part, std::make_shared<const Image>(std::move(picture)), problem};
}

} // namespace relievo
