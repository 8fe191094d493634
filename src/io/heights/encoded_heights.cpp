#include "io/heights/encoded_heights.hpp"

#include "core/heights.hpp"

#include <cmath>
#include <regex>

namespace relievo {
namespace {

/// What a sample of the pixels shows.
struct Evidence {
    HeightRange red;
    bool varied = false; ///< Whether green or blue changes anywhere.
    bool grey = true;
    std::size_t steps = 0;   ///< Neighbours that differ in red,
    std::size_t carries = 0; ///< and those of them whose green jumps the other way, as a lower digit does.
    glm::vec3 first{kVoid};

    void include(glm::vec3 pixel, glm::vec3 neighbour) {
        first = is_void(first.r) ? pixel : first;
        red.include(pixel.r);
        varied |= pixel != first;
        grey &= pixel.r == pixel.g && pixel.g == pixel.b;
        const glm::vec3 change = neighbour - pixel;
        steps += change.r != 0 ? 1 : 0;
        carries += change.r * change.g < 0 && std::abs(change.g) > 48 ? 1 : 0;
    }
};

Evidence gather_evidence(const Raster& raster, const std::array<int, 3>& bands) {
    const auto alpha = raster.header.alpha_band();
    Evidence evidence;
    for (const CellRect& rect : survey_rects(raster.header.size, 1 << 18)) {
        const auto read = [&](int band) { return raster.read(band, Raster::kFullSize, rect); };
        const std::array planes{read(bands[0]), read(bands[1]), read(bands[2])};
        const Grid<float> cover = alpha ? read(*alpha) : Grid<float>(rect.size(), 1);
        const auto pixel = [&](glm::ivec2 at) {
            return glm::vec3(planes[0][at], planes[1][at], planes[2][at]);
        };
        const auto present = [&](glm::ivec2 at) { return cover[at] > 0 && pixel(at) != glm::vec3(0); };
        for (int i = 0; std::cmp_less(i, area(rect.size())); ++i) {
            const glm::ivec2 at(i % rect.size().x, i / rect.size().x);
            for (const glm::ivec2 step : {glm::ivec2(1, 0), glm::ivec2(0, 1)}) {
                if (const glm::ivec2 next = glm::min(at + step, rect.size() - 1);
                    present(at) && present(next)) {
                    evidence.include(pixel(at), pixel(next));
                }
            }
        }
    }
    return evidence;
}

bool tile_shaped(glm::ivec2 size) {
    return size.x == size.y && size.x >= 256 && size.x % 256 <= 4;
}

} // namespace

float decode_colour(Encoding encoding, float red, float green, float blue) {
    const double code = (red * 65536.0) + (green * 256.0) + blue;
    if (encoding == Encoding::Brightness) {
        return brightness(red, green, blue);
    }
    if (code == 0) {
        return kVoid;
    }
    return static_cast<float>(encoding == Encoding::TerrainRgb ? (code / 10) - 10000 : (code / 256) - 32768);
}

Encoding detect_encoding(const Raster& raster) {
    const auto bands = raster.header.colour_bands();
    if (!bands || raster.header.bands[bands->front()].type != SampleType::UInt8) {
        return Encoding::Brightness;
    }
    // Red is the highest digit, and Earth's heights allow it few values.
    const Evidence seen = gather_evidence(raster, *bands);
    const bool terrain_rgb = seen.red.high <= 2 && (seen.red.high >= 1 || tile_shaped(raster.header.size));
    const bool terrarium = seen.red.low >= 85 && seen.red.high <= 163;
    if (seen.grey || (!terrain_rgb && !terrarium)) {
        return Encoding::Brightness;
    }
    const Encoding encoding = terrain_rgb ? Encoding::TerrainRgb : Encoding::Terrarium;
    if (!seen.varied) {
        return decode_colour(encoding, seen.first.r, seen.first.g, seen.first.b) == 0 ? encoding
                                                                                      : Encoding::Brightness;
    }
    const bool like_digits = seen.steps > 0
                                 ? 2 * seen.carries > seen.steps
                                 : seen.red.low > 0 && (terrain_rgb || tile_shaped(raster.header.size));
    return like_digits ? encoding : Encoding::Brightness;
}

std::optional<MapFrame> frame_from_tile_name(const RasterHeader& header) {
    const std::string name = std::filesystem::absolute(header.file).lexically_normal();
    std::smatch match;
    if (!tile_shaped(header.size) ||
        !std::regex_search(name, match, std::regex(R"(\D(\d\d?)([/_-])(\d{1,7})\2(\d{1,7})(@\dx)?\.\w+$)"))) {
        return std::nullopt;
    }
    const double tiles = std::exp2(std::stoi(match[1]));
    const glm::dvec2 tile(std::stoi(match[3]), std::stoi(match[4]));
    if (tiles > 1 << 22 || std::max(tile.x, tile.y) >= tiles) {
        return std::nullopt;
    }
    // Pixels beyond a multiple of 256 are a border that overlaps the neighbours.
    constexpr double kEquator = 2 * 20037508.342789244;
    const int border = header.size.x % 256;
    const double cell = kEquator / tiles / (header.size.x - border);
    const glm::dvec2 corner = (tile / tiles - 0.5) * kEquator - (cell * border / 2);
    MapFrame frame = MapFrame::from({corner.x, -corner.y}, glm::dvec2(cell));
    frame.crs = "EPSG:3857";
    return frame;
}

bool is_tinted(const Raster& raster, const std::array<int, 3>& bands) {
    // JPEG noise tints grey a little, and a heightmap may carry a small coloured caption.
    constexpr std::size_t kTintedOneIn = 50;
    const Band& band = raster.header.bands[bands[0]];
    const float noise = band.type == SampleType::UInt8 ? 6 : 0;
    std::size_t tinted = 0;
    std::size_t pixels = 0;
    for (const CellRect& rect : survey_rects(raster.header.size, 1 << 18)) {
        const auto read = [&](int channel) {
            return raster.read(bands.at(channel), Raster::kFullSize, rect);
        };
        const std::array planes{read(0), read(1), read(2)};
        for (std::size_t i = 0; i < area(rect.size()); ++i, ++pixels) {
            const auto [low, high] =
                std::minmax({planes[0].cells()[i], planes[1].cells()[i], planes[2].cells()[i]});
            tinted += high - low > noise ? 1 : 0;
        }
    }
    return tinted * kTintedOneIn > pixels;
}

} // namespace relievo
