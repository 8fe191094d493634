#include "io/remote/tile_server.hpp"

#include "core/heights.hpp"
#include "core/strings.hpp"
#include "core/tasks/parallel.hpp"
#include "core/translation.hpp"
#include "io/formats/gdal_raster.hpp"
#include "io/formats/picture.hpp"
#include "io/heights/encoded_heights.hpp"
#include "io/images/band_mapping.hpp"
#include "io/remote/http_cache.hpp"

#include <fmt/format.h>

namespace relievo {
namespace {

constexpr int kMaxTileSide = 2052;
constexpr std::size_t kRecentBytes = 24U << 20U;

std::string tile_url(std::string url, int zoom, glm::ivec2 tile) {
    const int count = 1 << zoom;
    for (const auto& [key, number] : {std::pair("{z}", zoom),
                                      {"{x}", tile.x & (count - 1)},
                                      {"{y}", tile.y},
                                      {"{-y}", count - 1 - tile.y}}) {
        url = replaced(url, key, std::to_string(number));
    }
    return replaced(replaced(url, "{s}", "a"), "{r}",
                    ""); // Leaflet's subdomain and its suffix for dense screens.
}

/// A raster that no longer needs the bytes that it came from.
class DecodedTile final : public DecodedRaster {
public:
    explicit DecodedTile(Raster& encoded) {
        header = encoded.header;
        const glm::ivec2 size = header.size;
        if (size.x != size.y || size.x < 8 || size.x > kMaxTileSide || header.bands.size() > 4) {
            throw file_error("open", header.file,
                             tr("it has {} x {} pixels in {} bands", size.x, size.y, header.bands.size()));
        }
        encoded.load({});
        for (int band = 0; band < std::ssize(header.bands); ++band) {
            planes().push_back(encoded.read(band, kFullSize, full_rect(size)));
        }
    }
};

std::unique_ptr<Raster> decode_tile(std::string_view bytes, const std::string& url) {
    try {
        if (bytes.starts_with("RIFF") || bytes.starts_with("II") || bytes.starts_with("MM")) {
            std::unique_ptr<Raster> tile;
            with_gdal_bytes(std::string(bytes), shown_name(url),
                            [&](Raster& encoded) { tile = std::make_unique<DecodedTile>(encoded); });
            return tile;
        }
        if (bytes.starts_with("\x89PNG") || bytes.starts_with("\xFF\xD8")) {
            return std::make_unique<DecodedTile>(*open_embedded_picture(bytes, shown_name(url)));
        }
    } catch (const FileError& error) {
        throw NetworkError(url, tr("the reply is no usable tile, as {}", error.cause()));
    }
    throw NetworkError(url, tr("the reply is not a PNG, JPEG, WebP or TIFF tile"));
}

void read_pixels(const Raster& tile, const CellRect& rect, const OnlineSource& /*source*/, Image& pixels) {
    const RasterHeader& header = tile.header;
    const BandMapping mapping{header.colour_bands().value_or(std::array{0, 0, 0}),
                              header.alpha_band(),
                              {0, header.bands.front().white()}};
    pixels = mapping.read(tile, Raster::kFullSize, rect);
}

void read_pixels(const Raster& tile, const CellRect& rect, const OnlineSource& source, Grid<float>& heights) {
    const Band& band = tile.header.bands.front();
    if (band.type != SampleType::UInt8) {
        heights = tile.read(0, Raster::kFullSize, rect);
        for (float& value : heights.cells()) {
            value = value == band.nodata ? kVoid : static_cast<float>((value * band.scale) + band.offset);
        }
        return;
    }
    Image colours;
    read_pixels(tile, rect, source, colours);
    heights = Grid<float>::unfilled(colours.size());
    std::ranges::transform(colours.cells(), heights.cells().begin(), [&](Rgba colour) {
        return colour.a > 0 ? decode_colour(source.encoding.value_or(Encoding::Brightness), colour.r,
                                            colour.g, colour.b)
                            : kVoid;
    });
}

/// Beside a void, the nearest cell decides.
float pixel_between(const Grid<float>& heights, glm::dvec2 at) {
    return static_cast<float>(interpolated_height(heights, at));
}

Rgba pixel_between(const Image& image, glm::dvec2 at) {
    const auto mixed = interpolated<glm::dvec4>(image, at);
    return mixed.a > 254.5 ? Rgba(mixed + 0.5) : image[glm::ivec2(at + 0.5)];
}

} // namespace

std::unique_ptr<Raster> fetch_tile(const OnlineSource& source, int zoom, glm::ivec2 tile) {
    const std::string url = tile_url(source.address, zoom, tile);
    std::unique_ptr<Raster> decoded;
    const auto bytes = fetch_cached(url, [&](std::string_view body) { decoded = decode_tile(body, url); });
    return decoded || !bytes ? std::move(decoded) : decode_tile(*bytes, url);
}

template <class Pixel>
Grid<Pixel> TileServer<Pixel>::read(int zoom, const CellRect& rect) const {
    auto pixels = Grid<Pixel>::unfilled(rect.size());
    const auto paste = [&](glm::ivec2 tile, const Grid<Pixel>& from) {
        const CellRect shared = CellRect{tile * side_, (tile + 1) * side_}.clipped(rect);
        pixels.paste(from, shared.moved(-tile * side_), shared.begin - rect.begin);
    };
    std::vector<glm::ivec2> absent;
    for (const CellRect& tile : blocks_of({rect.begin / side_, divide_up(rect.end, side_)}, {1, 1})) {
        if (const Tile kept = find({tile.begin, zoom})) {
            paste(tile.begin, *kept);
        } else {
            absent.push_back(tile.begin);
        }
    }
    concurrent_for(
        static_cast<int>(absent.size()), [&](int i) { paste(absent[i], *load({absent[i], zoom})); },
        HttpClient::kMaxConnections);
    return pixels;
}

template <class Pixel>
TileServer<Pixel>::Tile TileServer<Pixel>::find(glm::ivec3 key) const {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(recent_, key, &std::pair<glm::ivec3, Tile>::first);
    if (found == recent_.end()) {
        return nullptr;
    }
    recent_.splice(recent_.begin(), recent_, found);
    return found->second;
}

template <class Pixel>
TileServer<Pixel>::Tile TileServer<Pixel>::load(glm::ivec3 key) const {
    // A finer zoom may wait for a coarser one, but never the other way round.
    const HttpCache::Claim claim({fmt::format("{} {} {} {}", fmt::ptr(this), key.x, key.y, key.z)});
    if (Tile meanwhile = find(key)) {
        return meanwhile;
    }
    Grid<Pixel> pixels;
    if (const std::unique_ptr<Raster> raster = fetch_tile(source_, key.z, key)) {
        if (side_of_tile(*raster) != side_) {
            throw NetworkError(tile_url(source_.address, key.z, key),
                               tr("the tile differs in size from the others"));
        }
        const glm::ivec2 border = (raster->header.size - side_) / 2;
        read_pixels(*raster, {border, border + side_}, source_, pixels);
    } else {
        pixels = enlarged(key.z, key);
    }
    const auto tile = std::make_shared<const Grid<Pixel>>(std::move(pixels));
    const std::scoped_lock lock(mutex_);
    recent_.emplace_front(key, tile);
    recent_.resize(std::min(recent_.size(), std::max<std::size_t>(kRecentBytes / tile->bytes(), 16)));
    return tile;
}

template <class Pixel>
Grid<Pixel> TileServer<Pixel>::enlarged(int zoom, glm::ivec2 tile) const {
    Grid<Pixel> pixels{glm::ivec2(side_)};
    if (zoom <= source_.min_zoom) {
        if constexpr (std::is_same_v<Pixel, float>) {
            std::ranges::fill(pixels.cells(), kVoid);
        }
        return pixels;
    }
    // With a margin from the neighbours, so that two enlarged tiles meet with no crease.
    const CellRect own{tile * (side_ / 2), (tile + 1) * (side_ / 2)};
    const CellRect around = own.grown(1).clipped(full_rect(glm::ivec2(2, 1) * (side_ << (zoom - 1))));
    const Grid<Pixel> coarse = read(zoom - 1, around).crop(own.grown(1).moved(-around.begin));
    for (int y = 0; y < side_; ++y) {
        for (int x = 0; x < side_; ++x) {
            pixels(x, y) = pixel_between(coarse, glm::dvec2(x, y) / 2.0 + 0.75);
        }
    }
    return pixels;
}

template class TileServer<float>;
template class TileServer<Rgba>;

} // namespace relievo
