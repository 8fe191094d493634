#include "io/heights/encoded_heights.hpp"

#include "core/geometry.hpp"
#include "core/heights.hpp"
#include "core/strings.hpp"
#include "core/translation.hpp"
#include "io/heights/web_tiles.hpp"

#include <cmath>

namespace relievo {
namespace {

constexpr glm::vec3 kGsiVoid(128, 0, 0); ///< It is also sea level in Terrarium.

/// Black, white, and -9999 in Terrain-RGB and in Terrarium.
bool marks_void(glm::vec3 pixel) {
    return pixel == glm::vec3(0) || pixel == glm::vec3(255) || pixel == glm::vec3(0, 0, 10) ||
           pixel == glm::vec3(88, 241, 0);
}

/// What a sample of the pixels shows.
struct Evidence {
    HeightRange red;     ///< Signed, as GSI has it, unless that would split Terrarium's values.
    HeightRange heights; ///< As Terrain-RGB.
    bool gsi_void = false;
    bool grey = true;
    double pairs = 0;
    double rises = 0;             ///< Summed between neighbours, as Terrain-RGB.
    glm::dvec2 lower_digits{0.0}; ///< The same for green and for blue alone.
    double steps = 0;             ///< Neighbours that differ in red,
    double carries = 0; ///< and those of them whose green jumps the other way, as a lower digit does.

    void include(glm::vec3 pixel, glm::vec3 neighbour) {
        for (glm::vec3* each : {&pixel, &neighbour}) {
            grey &= each->r == each->g && each->g == each->b;
            each->r -= each->r > 200 ? 256 : 0;
        }
        const glm::vec3 change = neighbour - pixel;
        steps += change.r != 0 ? 1 : 0;
        carries += change.r * change.g < 0 && std::abs(change.g) > 48 ? 1 : 0;
        red.include(pixel.r);
        heights.include(decode_colour(Encoding::TerrainRgb, pixel.r, pixel.g, pixel.b));
        rises += std::abs((change.r * 65536) + (change.g * 256) + change.b) / 10;
        lower_digits += glm::abs(glm::dvec2(change.g, change.b));
        pairs += 1;
    }

    void include(const Raster& raster, const std::array<int, 3>& bands, const CellRect& rect) {
        const auto read = [&](int band) { return raster.read(band, Raster::kFullSize, rect); };
        const std::array planes{read(bands[0]), read(bands[1]), read(bands[2])};
        const auto alpha = raster.header.alpha_band();
        const Grid<float> cover = alpha ? read(*alpha) : Grid<float>(rect.size(), 1);
        const auto pixel = [&](glm::ivec2 at) {
            return glm::vec3(planes[0][at], planes[1][at], planes[2][at]);
        };
        const auto present = [&](glm::ivec2 at) {
            return cover[at] > 0 && !marks_void(pixel(at)) && pixel(at) != kGsiVoid;
        };
        for (int i = 0; std::cmp_less(i, area(rect.size())); ++i) {
            const glm::ivec2 at(i % rect.size().x, i / rect.size().x);
            gsi_void |= pixel(at) == kGsiVoid;
            for (const glm::ivec2 step : {glm::ivec2(1, 0), glm::ivec2(0, 1)}) {
                if (const glm::ivec2 next = glm::min(at + step, rect.size() - 1);
                    present(at) && present(next)) {
                    include(pixel(at), pixel(next));
                }
            }
        }
    }

    /// Whether red and green behave as digits of one number, if red changes at all.
    [[nodiscard]] std::optional<bool> like_digits() const {
        return steps > 0 ? std::optional(2 * carries > steps) : std::nullopt;
    }
};

Evidence gather_evidence(const std::vector<const Raster*>& set) {
    constexpr std::size_t kMaxTiles = 16;
    Evidence evidence;
    for (std::size_t i = 0; i < set.size(); i += divide_up(set.size(), kMaxTiles)) {
        for (const CellRect& rect : fetched_survey_rects(*set[i], 1 << 18)) {
            evidence.include(*set[i], set[i]->header.colour_bands().value(), rect);
        }
    }
    return evidence;
}

bool lies_in_japan(const MapFrame& web_mercator) {
    return Bounds{{1.35e7, 2.2e6}, {1.72e7, 5.9e6}}.contains(web_mercator.corner);
}

/// For colours that both could give. A height in GSI's encoding reads as ten times as much, less 10,000 m.
EncodingGuess terrain_rgb_or_gsi(const Evidence& seen, const std::optional<MapFrame>& frame) {
    const bool deep = seen.heights.low < -500;
    if (frame && (seen.rises / seen.pairs > 1.5 * frame->step[0].x || (deep && lies_in_japan(*frame)))) {
        return {Encoding::Gsi, Encoding::TerrainRgb};
    }
    return {Encoding::TerrainRgb,
            !frame && deep && seen.heights.span() > 6000 ? std::optional(Encoding::Gsi) : std::nullopt};
}

/// That is land below 655 m in GSI's encoding, and the deep sea in Terrain-RGB. `placed` says that it lies
/// outside Japan.
EncodingGuess with_no_red(const Evidence& seen, bool placed) {
    if (seen.lower_digits[0] == 0 ||
        seen.lower_digits[1] <= 8 * seen.lower_digits[0]) { // Blue is no lower digit.
        return {};
    }
    return placed ? EncodingGuess{Encoding::TerrainRgb, Encoding::Gsi}
                  : EncodingGuess{Encoding::Gsi, Encoding::TerrainRgb};
}

bool holds_bytes(const Raster& raster, int band) {
    return std::ranges::all_of(survey_rects(raster.header.size, 1 << 16), [&](const CellRect& rect) {
        return std::ranges::all_of(raster.read(band, Raster::kFullSize, rect).cells(), [&](float value) {
            return is_void(value) || value == raster.header.bands[band].nodata ||
                   value == std::clamp(std::floor(value), 0.0F, 255.0F);
        });
    });
}

} // namespace

float decode_colour(Encoding encoding, float red, float green, float blue) {
    const double code = (red * 65536.0) + (green * 256.0) + blue;
    if (encoding == Encoding::Brightness) {
        return brightness(red, green, blue);
    }
    constexpr double kSignBit = 1 << 23;
    if (encoding == Encoding::Gsi) {
        return code == kSignBit ? kVoid
                                : static_cast<float>((code > kSignBit ? code - (2 * kSignBit) : code) / 100);
    }
    if (code == 0 || code == (2 * kSignBit) - 1) {
        return kVoid;
    }
    return static_cast<float>(encoding == Encoding::TerrainRgb ? (code / 10) - 10000 : (code / 256) - 32768);
}

EncodingGuess detect_encoding(const std::vector<const Raster*>& set) {
    const RasterHeader& header = set.front()->header;
    const auto bands = header.colour_bands();
    if (!bands || header.bands[bands->front()].type != SampleType::UInt8) {
        return {};
    }
    // Red is the highest digit, and Earth's heights allow it few values.
    const Evidence seen = gather_evidence(set);
    const bool tile = tile_shaped(header.size);
    if (seen.pairs == 0) {
        return {seen.gsi_void ? Encoding::Terrarium : Encoding::Brightness};
    }
    if (seen.grey || seen.like_digits() == false) {
        return {};
    }
    const bool one_colour = seen.heights.span() == 0;
    if (seen.red.low >= 85 && seen.red.high <= 163) {
        return {!one_colour && seen.like_digits().value_or(tile) ? Encoding::Terrarium
                                                                 : Encoding::Brightness};
    }
    if (seen.red.low < -17 || seen.red.high > 13 || (one_colour && seen.heights.low != 0)) {
        return {.unknown = seen.like_digits() == true && seen.steps > 100};
    }
    const auto frame = frame_from_tile_name(header);
    if (seen.gsi_void || seen.red.low < 0 || seen.red.high > 2) {
        return {seen.like_digits().value_or(tile) ? Encoding::Gsi : Encoding::Brightness};
    }
    return seen.red.high >= 1 || (frame && lies_in_japan(*frame)) ? terrain_rgb_or_gsi(seen, frame)
                                                                  : with_no_red(seen, frame.has_value());
}

bool decodes_plausibly(const Raster& raster, Encoding encoding) {
    constexpr double kGreatestRelief = 12'000;
    const std::array<int, 3> bands = raster.header.colour_bands().value();
    HeightRange range;
    for (const CellRect& rect : fetched_survey_rects(raster, 1 << 16)) {
        const auto read = [&](int band) { return raster.read(band, Raster::kFullSize, rect); };
        const std::array planes{read(bands[0]), read(bands[1]), read(bands[2])};
        for (std::size_t i = 0; i < planes[0].cells().size(); ++i) {
            range.include(
                decode_colour(encoding, planes[0].cells()[i], planes[1].cells()[i], planes[2].cells()[i]));
        }
    }
    return range.span() < kGreatestRelief && std::max(-range.low, range.high) < kGreatestRelief;
}

std::string_view title_of(Encoding encoding) {
    constexpr auto kTitles =
        std::to_array<std::string_view>({"brightness", "Terrain-RGB", "Terrarium", "GSI"});
    return kTitles.at(static_cast<std::size_t>(encoding));
}

void add_doubt(const EncodingGuess& guess, ImportNotes& notes) {
    if (guess.unknown) {
        notes.warn(Topic::Encoding,
                   tr("Red and green seem to be digits of one number, in an encoding that is not known"));
    }
    if (guess.or_else) {
        const std::string other(title_of(*guess.or_else));
        notes.warn(Topic::Encoding,
                   tr("The colours fit the {} encoding as well, but {} seems likelier", other,
                      title_of(guess.encoding)),
                   Cure{tr("Use {}", other), "encoding", lower_case(other)});
    }
}

std::optional<int> band_after_colours(const Raster& raster) {
    const std::vector<Band>& bands = raster.header.bands;
    for (int band = 0; bands.size() > 3 && bands.back().type != SampleType::UInt8 &&
                       band < std::min<std::ptrdiff_t>(std::ssize(bands), 8);
         ++band) {
        if (bands[band].role != Band::Role::Alpha && !holds_bytes(raster, band)) {
            return band >= 3 ? std::optional(band) : std::nullopt;
        }
    }
    return std::nullopt;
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
