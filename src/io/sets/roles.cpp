#include "io/sets/roles.hpp"

#include "io/heights/encoded_heights.hpp"
#include "io/images/drape.hpp"
#include "io/input_file.hpp"
#include "io/locate.hpp"
#include "io/names.hpp"
#include "io/sets/attempts.hpp"
#include "io/sets/stacking.hpp"

namespace relievo {
namespace {

/// From the most like a texture to the most like a DEM.
enum class Content : std::uint8_t { Colour, Encoded, Grey8, Grey16, Numeric };

struct Traits {
    Content content = Content::Numeric;
    Georeference place;
    bool paletted = false;
};

Content content_of(Raster& raster, const DemImport& import, const Progress& progress) {
    const Band& band = raster.header.bands.front();
    if (const auto bands = raster.header.colour_bands();
        bands && (band.is_unsigned() || raster.header.frame)) {
        raster.load(progress);
        if (is_encoded(import.encoding) || is_encoded(detect_encoding(raster))) {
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
        return Content::Numeric;
    }
    return band.type == SampleType::UInt8 ? Content::Grey8 : Content::Grey16;
}

/// Whether most of `upper` lies on `lower`, as a hillshade does on its DEM and a neighbouring tile does not.
bool lies_over(const Georeference& upper, const Georeference& lower) {
    const auto covers_most = [](const Georeference& cover, const Georeference& ground) {
        const auto overlap = find_overlap(cover, ground);
        if (!overlap) {
            return false;
        }
        const std::vector<DrapedImage> draped{{*overlap}};
        return covered_fraction(draped, ground.size) > 0.5;
    };
    try {
        return upper.located && lower.located && area(lower.size) > 0 &&
               (covers_most(lower, upper) || covers_most(upper, lower));
    } catch (const Error&) {
        return false;
    }
}

/// For any file but the one that is most like a DEM.
bool is_texture(const Traits& own, const Traits& best, const std::vector<Attempt<Traits>>& all) {
    const auto under_it = [&](const auto& other) {
        return other.result.content > own.content && lies_over(own.place, other.result.place);
    };
    const bool tile = own.place.located && best.place.located;
    return own.content == Content::Colour ||
           (own.content == Content::Grey8 && std::ranges::any_of(all, under_it)) ||
           (!tile && own.content != Content::Numeric && all.size() == 2);
}

} // namespace

FileRoles assign_roles(const Paths& paths, const DemImport& import, bool need_dem, const Progress& progress) {
    const Paths files = list_files(paths);
    if (files.size() == 1 && need_dem) {
        return {.dem = paths};
    }
    auto attempts = open_each<Traits>(files, RasterOpener(import), progress.part(0, 0.2));
    try_each(attempts, progress.part(0.2, 1), [&](Attempt<Traits>& attempt, const Progress& part) {
        const std::unique_ptr<Raster> raster = std::move(attempt.raster);
        Traits& found = attempt.result;
        found.content = content_of(*raster, import, part);
        if (found.content == Content::Encoded && !raster->header.frame) {
            raster->header.frame = frame_from_tile_name(raster->header);
        }
        found.place = locate(raster->header, "", false);
        found.paletted = !raster->header.bands.front().palette.empty();
    });

    // A broken file among many goes with the tiles, where it is named. One of a pair fails the pair.
    const Attempt<Traits>* best = nullptr;
    const auto rank = [](const Attempt<Traits>& attempt) {
        return std::pair(attempt.result.content, height_likeness(attempt.file.stem().string()));
    };
    for (const Attempt<Traits>& attempt : attempts) {
        if (attempt.failure && paths == files && files.size() <= 2) {
            throw FileError(*attempt.failure);
        }
        const bool better = best == nullptr || rank(attempt) > rank(*best);
        best = !attempt.failure && better ? &attempt : best;
    }
    FileRoles roles;
    std::vector<ImageFile> images;
    for (const Attempt<Traits>& attempt : attempts) {
        const bool texture = &attempt == best
                                 ? attempt.result.content == Content::Colour && !need_dem
                                 : !attempt.failure && is_texture(attempt.result, best->result, attempts);
        if (texture) {
            images.push_back({attempt.file, attempt.result.place, attempt.result.paletted});
        } else {
            roles.dem.push_back(attempt.file);
        }
    }
    roles.images = stack_images(images);
    // A folder of one role keeps its name.
    if (images.empty()) {
        roles.dem = paths;
    } else if (roles.dem.empty() && roles.images.size() == 1) {
        roles.images = {paths};
    }
    return roles;
}

std::vector<Paths> assign_layers(const Paths& paths, const Progress& progress) {
    auto attempts = open_each<ImageFile>(list_files(paths), RasterOpener(), progress.part(0, 0.5));
    try_each(attempts, progress.part(0.5, 1), [](Attempt<ImageFile>& attempt, const Progress&) {
        const std::unique_ptr<Raster> raster = std::move(attempt.raster);
        RasterHeader& header = raster->header;
        attempt.result = {attempt.file, locate(header, "", false), !header.bands.front().palette.empty()};
    });
    std::vector<ImageFile> images;
    Paths broken;
    for (const Attempt<ImageFile>& attempt : attempts) {
        if (attempt.failure) {
            broken.push_back(attempt.file);
        } else {
            images.push_back(attempt.result);
        }
    }
    if (images.empty()) {
        throw FileError(*attempts.front().failure);
    }
    std::vector<Paths> layers = stack_images(images);
    std::ranges::copy(broken, std::back_inserter(layers.front())); // Opening that layer names them.
    return layers.size() == 1 ? std::vector<Paths>{paths} : layers;
}

} // namespace relievo
