#include "raster/roles.hpp"

#include "raster/drape.hpp"
#include "raster/encoded_heights.hpp"
#include "raster/input_file.hpp"
#include "raster/locate.hpp"
#include "raster/names.hpp"
#include "raster/open_raster.hpp"

#include <map>

namespace relievo {
namespace {

/// From the most like a texture to the most like a DEM.
enum class Content : std::uint8_t { Colour, Encoded, Grey8, Grey16, Numbers };

struct Traits {
    Content content = Content::Numbers;
    Georeference place;
};

/// Judged by the pixels, since heightmaps are often saved as colour.
bool is_tinted(const Raster& raster, const std::array<int, 3>& bands) {
    // JPEG noise tints grey a little, and a heightmap may carry a small coloured caption.
    constexpr std::size_t kTintedOneIn = 50;
    const Band& band = raster.header.bands[bands[0]];
    const float noise = band.type == SampleType::UInt8 ? 6 : 0;
    std::size_t tinted = 0;
    std::size_t pixels = 0;
    for (const Window& window : survey_windows(raster.header.size, 1 << 18)) {
        const auto read = [&](int channel) {
            return raster.read(bands.at(channel), Raster::kFullSize, window);
        };
        const std::array planes{read(0), read(1), read(2)};
        for (std::size_t i = 0; i < area(window.size()); ++i, ++pixels) {
            const auto [low, high] =
                std::minmax({planes[0].cells()[i], planes[1].cells()[i], planes[2].cells()[i]});
            tinted += high - low > noise ? 1 : 0;
        }
    }
    return tinted * kTintedOneIn > pixels;
}

Content content_of(Raster& raster, const DemImport& import, const Progress& progress) {
    const Band& band = raster.header.bands.front();
    if (const auto bands = raster.header.colour_bands();
        bands && (band.is_unsigned() || raster.header.frame)) {
        raster.load(progress);
        if (import.encoding.value_or(Encoding::Brightness) != Encoding::Brightness ||
            detect_encoding(raster) != Encoding::Brightness) {
            return Content::Encoded;
        }
        if (is_tinted(raster, *bands)) {
            return Content::Colour;
        }
    }
    if (std::ranges::any_of(band.palette,
                            [](Rgba entry) { return entry.r != entry.g || entry.g != entry.b; })) {
        return Content::Colour;
    }
    if (!band.is_unsigned()) {
        return Content::Numbers;
    }
    return band.type == SampleType::UInt8 ? Content::Grey8 : Content::Grey16;
}

/// Whether most of `upper` lies on `lower`, as a hillshade does on its DEM and a neighbouring tile does not.
bool lies_over(const Georeference& upper, const Georeference& lower) {
    try {
        const auto overlap = upper.located && lower.located && area(lower.size) > 0
                                 ? find_overlap(lower, upper)
                                 : std::nullopt;
        const auto reverse = overlap ? find_overlap(upper, lower) : std::nullopt;
        return reverse && std::max(covered_share({{*overlap}}, upper.size),
                                   covered_share({{*reverse}}, lower.size)) > 0.5;
    } catch (const Error&) {
        return false;
    }
}

/// For any file but the one that is most like a DEM.
bool is_texture(const Traits& own, const Traits& best, const std::map<std::filesystem::path, Traits>& all) {
    const auto under_it = [&](const auto& other) {
        return other.second.content > own.content && lies_over(own.place, other.second.place);
    };
    const bool tile = own.place.located && best.place.located;
    return own.content == Content::Colour ||
           (own.content == Content::Grey8 && std::ranges::any_of(all, under_it)) ||
           (!tile && own.content != Content::Numbers && all.size() == 2);
}

} // namespace

Sources assign_roles(const Paths& paths, const DemImport& import, bool need_dem, const Progress& progress) {
    const Paths files = list_files(paths);
    if (files.size() == 1 && need_dem) {
        return {.dem = paths};
    }
    std::vector<Attempt> attempts = open_each(files, RasterOpener(import), progress.part(0, 0.2));
    std::map<std::filesystem::path, Traits> traits;
    std::ranges::for_each(files, [&](const std::filesystem::path& file) { traits[file] = {}; });
    try_each(attempts, progress.part(0.2, 1), [&](Attempt& attempt, const Progress& part) {
        const std::unique_ptr<Raster> raster = std::move(attempt.raster);
        Traits& found = traits.at(attempt.file);
        found.content = content_of(*raster, import, part);
        if (found.content == Content::Encoded && !raster->header.frame) {
            raster->header.frame = frame_from_tile_name(raster->header);
        }
        found.place = locate(raster->header, "", false);
    });

    // A broken file among many goes with the tiles, where it is named. One of a pair fails the pair.
    Sources sources;
    const Attempt* best = nullptr;
    const auto rank = [&](const Attempt& attempt) {
        return std::pair(traits.at(attempt.file).content, height_likeness(attempt.file.stem().string()));
    };
    for (const Attempt& attempt : attempts) {
        if (attempt.failure && paths == files && files.size() <= 2) {
            throw FileError(*attempt.failure);
        }
        const bool better = best == nullptr || rank(attempt) > rank(*best);
        best = !attempt.failure && better ? &attempt : best;
    }
    for (const Attempt& attempt : attempts) {
        const bool texture =
            &attempt == best
                ? traits.at(attempt.file).content == Content::Colour && !need_dem
                : !attempt.failure && is_texture(traits.at(attempt.file), traits.at(best->file), traits);
        (texture ? sources.texture : sources.dem).push_back(attempt.file);
    }
    // A folder of one role keeps its name.
    if (sources.texture.empty() || sources.dem.empty()) {
        (sources.texture.empty() ? sources.dem : sources.texture) = paths;
    }
    return sources;
}

} // namespace relievo
