#include "io/images/band_mapping.hpp"

#include "core/heights.hpp"
#include "core/translation.hpp"

namespace relievo {
namespace {

BandMapping choose_bands(const RasterHeader& header, const TextureImport& import, ImportNotes& notes) {
    const auto count = std::ssize(header.bands);
    BandMapping mapping{.bands = header.colour_bands().value_or(std::array{0, 0, 0}),
                        .alpha = header.alpha_band()};
    for (std::size_t i = 0; !import.bands.empty() && i < mapping.bands.size(); ++i) {
        const int band = import.bands[i % import.bands.size()];
        if (band > count) {
            throw file_error("open", header.file, tr("it has no band {}, only {}", band, count));
        }
        mapping.bands.at(i) = band - 1;
    }
    const auto [red, green, blue] = mapping.bands;
    const bool choice = count - (mapping.alpha ? 1 : 0) > (red == blue ? 1 : 3);
    if (red != green || red != blue) {
        notes.add(
            Topic::TextureBands,
            tr("Bands {}, {} and {} of {} are red, green and blue", red + 1, green + 1, blue + 1, count),
            choice ? kNotable : kRoutine);
    } else {
        notes.add(Topic::TextureBands,
                  tr("Band {} of {} is shown {}", red + 1, count,
                     header.bands[red].palette.empty() ? tr("as grey") : tr("through its palette")),
                  choice ? kNotable : kRoutine);
    }
    if (mapping.alpha) {
        const bool ignored = import.ignore_alpha || std::ranges::count(mapping.bands, *mapping.alpha) > 0;
        notes.add(
            Topic::TextureAlpha,
            tr("Band {} is tagged as alpha{}", *mapping.alpha + 1, ignored ? tr(", which is ignored") : ""),
            kRoutine);
        mapping.alpha = ignored ? std::nullopt : mapping.alpha;
    }
    return mapping;
}

/// Some of a band's valid values, from a small overview if there is one.
void sample_values(const Raster& raster, int band, std::size_t wanted, std::vector<float>& values) {
    int overview = Raster::kFullSize;
    for (int i = 0; i < std::ssize(raster.header.overviews); ++i) {
        overview = area(raster.size(i)) >= wanted && area(raster.size(i)) < area(raster.size(overview))
                       ? i
                       : overview;
    }
    for (const CellRect& rect : survey_rects(raster.size(overview), 4 * wanted)) {
        const Grid<float> cells = raster.read(band, overview, rect);
        std::ranges::copy_if(cells.cells(), std::back_inserter(values), [&](float value) {
            return value != raster.header.bands[band].nodata && std::abs(value) < 1e30F;
        });
    }
}

/// Measurements rarely fill their type, so they are stretched as a GIS would. Empty if they are better left.
std::optional<glm::vec2> stretch_for(std::vector<float> values, const RasterHeader& header,
                                     const Band& band) {
    // An undeclared black collar would take up the dark end.
    if (std::ranges::any_of(values, [](float value) { return value != 0; })) {
        std::erase(values, 0.0F);
    }
    if (values.empty()) {
        return std::nullopt;
    }
    const glm::vec2 range(percentile(values, 0.02), percentile(values, 0.98));
    const bool artwork = band.is_unsigned() && range[1] > band.white() * (header.frame ? 0.75F : 0.25F);
    return range[0] < range[1] && !artwork ? std::optional(range) : std::nullopt;
}

/// Aerial photos carry infrared in a band tagged as alpha. Real alpha is nearly all clear or opaque.
void check_alpha(const Raster& raster, int alpha, ImportNotes& notes) {
    std::vector<float> values;
    sample_values(raster, alpha, 1 << 14, values);
    const float white = raster.header.bands[alpha].white();
    const auto partial =
        std::ranges::count_if(values, [=](float value) { return value > 0 && value < white; });
    if (raster.header.frame && 2 * partial > std::ssize(values)) {
        notes.warn(Topic::TextureAlpha,
                   tr("Most pixels are partly transparent, so the alpha band may be infrared"),
                   Cure{tr("Ignore Alpha"), "ignore-alpha"});
    }
}

} // namespace

Image BandMapping::read(const Raster& raster, int overview, const CellRect& rect) const {
    const Band& first = raster.header.bands[bands[0]];
    const bool single = bands[0] == bands[1] && bands[0] == bands[2];
    const float gain = 255 / (range[1] - range[0]);
    const auto to_byte = [](float value) {
        return static_cast<std::uint8_t>(valid_min(255, valid_max(0, value + 0.5F)));
    };

    // A pixel is transparent only if every band says so: a nodata value of 0 must not remove pure blue.
    Image image(rect.size(), Rgba(0));
    const auto pixels = image.cells();
    for (int channel = 0; channel < (single ? 1 : 3); ++channel) {
        const Grid<float> plane = raster.read(bands.at(channel), overview, rect);
        const float nodata = raster.header.bands[bands.at(channel)].nodata.value_or(kVoid);
        for (std::size_t i = 0; i < pixels.size(); ++i) {
            const float value = plane.cells()[i];
            const std::uint8_t cover = is_void(value) || value == nodata ? 0 : 255;
            const std::uint8_t byte = to_byte((value - range[0]) * gain);
            if (!single) {
                pixels[i][channel] = byte;
                pixels[i].a |= cover;
            } else if (first.palette.empty()) {
                pixels[i] = {byte, byte, byte, cover};
            } else if (cover > 0 && value >= 0 && value < static_cast<float>(first.palette.size())) {
                pixels[i] = first.palette[static_cast<std::size_t>(value)];
            }
        }
    }
    if (alpha) {
        const Band& band = raster.header.bands[*alpha];
        const float alpha_gain = 255 / (band.is_unsigned() ? band.white() : 1);
        const Grid<float> plane = raster.read(*alpha, overview, rect);
        for (std::size_t i = 0; i < pixels.size(); ++i) {
            pixels[i].a = std::min(pixels[i].a, to_byte(plane.cells()[i] * alpha_gain));
        }
    }
    return image;
}

std::vector<BandMapping> choose_band_mappings(std::span<const std::unique_ptr<Raster>> rasters,
                                              const TextureImport& import, ImportNotes& notes) {
    std::vector<BandMapping> mappings;
    std::vector<std::size_t> deep;
    std::vector<float> values;
    for (const auto& raster : rasters) {
        BandMapping& mapping = mappings.emplace_back(choose_bands(raster->header, import, notes));
        const Band& band = raster->header.bands[mapping.bands[0]];
        const double signed_white = band.type == SampleType::Float ? 1 : 255;
        mapping.range =
            import.range.value_or(glm::dvec2(0, band.is_unsigned() ? band.white() : signed_white));
        if (band.type != SampleType::UInt8 && band.palette.empty() && !import.range) {
            deep.push_back(mappings.size() - 1);
            for (const int each : mapping.bands) {
                sample_values(*raster, each, std::max<std::size_t>((1 << 18) / rasters.size(), 1 << 10),
                              values);
            }
        }
        if (mapping.alpha) {
            check_alpha(*raster, *mapping.alpha, notes);
        }
    }
    std::optional<glm::vec2> stretch;
    if (!deep.empty()) {
        const RasterHeader& header = rasters[deep.front()]->header;
        stretch = stretch_for(std::move(values), header, header.bands[mappings[deep.front()].bands[0]]);
    }
    for (const std::size_t index : deep) {
        mappings[index].range = stretch.value_or(mappings[index].range);
    }
    const glm::vec2 range = stretch.value_or(mappings.front().range);
    if (rasters.front()->header.bands[mappings.front().bands[0]].palette.empty()) {
        notes.add(Topic::TextureRange,
                  tr("Values from {:g} to {:g} run from black to white", range[0], range[1]),
                  stretch ? kNotable : kRoutine);
    }
    return mappings;
}

} // namespace relievo
