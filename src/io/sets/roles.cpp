#include "io/sets/roles.hpp"

#include "io/formats/lidar/point_cloud.hpp"
#include "io/heights/encoded_heights.hpp"
#include "io/heights/web_tiles.hpp"
#include "io/images/drape.hpp"
#include "io/locate.hpp"
#include "io/names.hpp"
#include "io/remote/remote_file.hpp"
#include "io/sets/attempts.hpp"
#include "io/sets/engine_tiles.hpp"
#include "io/sets/listing.hpp"
#include "io/sets/stacking.hpp"
#include "io/sets/tile_choice.hpp"

#include <bitset>

namespace relievo {
namespace {

/// From the most like a texture to the most like a DEM.
enum class Content : std::uint8_t { Colour, Encoded, Grey8, Grey16, Numeric };

struct Traits {
    Content content = Content::Numeric;
    Content by_values = content; ///< What it would be if no encoding were named.
    bool decodes = false;        ///< Whether its values bear out an encoding.
    Georeference place;
    bool paletted = false;
    bool classes = false;  ///< Whether it is grey with few values, as a mask is.
    std::string web_tiles; ///< The set that it is one of, if any.
};
using RoleAttempt = Attempt<Traits>;

bool has_few_values(const Raster& raster) {
    constexpr std::size_t kFew = 32;
    std::bitset<256> seen;
    for (const CellRect& rect : fetched_survey_rects(raster, 1 << 16)) {
        const Grid<float> values = raster.read(0, Raster::kFullSize, rect);
        for (const float value : values.cells()) {
            seen.set(is_void(value) ? 0 : static_cast<std::uint8_t>(value));
        }
    }
    return seen.count() <= kFew;
}

bool has_pixels(const RasterHeader& header) {
    return header.colour_bands() && (header.bands.front().is_unsigned() || header.frame);
}

Content content_of(Raster& raster, const Progress& progress) {
    const Band& band = raster.header.bands.front();
    if (has_pixels(raster.header)) {
        raster.load(progress);
        if (is_encoded(detect_encoding({&raster}).encoding)) {
            return Content::Encoded;
        }
        if (band_after_colours(raster)) {
            return Content::Numeric;
        }
        if (is_tinted(raster, raster.header.colour_bands().value())) {
            return Content::Colour;
        }
    } else if (band.type == SampleType::UInt8 && raster.header.frame) {
        raster.load(progress);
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

Traits traits_of(Raster& raster, const DemImport& import, const Progress& progress) {
    RasterHeader& header = raster.header;
    const Content by_values = content_of(raster, progress);
    const bool told = is_encoded(import.encoding) && has_pixels(header);
    Traits found{.content = told ? Content::Encoded : by_values,
                 .by_values = by_values,
                 .decodes =
                     by_values == Content::Encoded || (told && decodes_plausibly(raster, *import.encoding)),
                 .paletted = !header.bands.front().palette.empty(),
                 .web_tiles = tile_address(header).value_or(TileAddress()).set};
    found.classes = found.content == Content::Grey8 && header.frame && has_few_values(raster);
    if (found.content == Content::Encoded && !header.frame) {
        header.frame = frame_from_tile_name(header);
    }
    found.place = locate(header, "", false);
    return found;
}

/// A web map tile that shows no sign of an encoding has that of its set.
void spread_encodings(std::vector<RoleAttempt>& attempts) {
    std::map<std::string, Georeference> encoded;
    for (const RoleAttempt& attempt : attempts) {
        if (attempt.result.content == Content::Encoded && !attempt.result.web_tiles.empty()) {
            encoded.emplace(attempt.result.web_tiles, attempt.result.place);
        }
    }
    for (RoleAttempt& attempt : attempts) {
        Traits& own = attempt.result;
        if (const auto set = encoded.find(own.web_tiles);
            set != encoded.end() && own.content != Content::Encoded) {
            own = {.content = Content::Encoded, .place = set->second};
        }
    }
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

/// An encoding that the user names is not meant for a photo that comes with encoded heights.
void exempt_photos(std::vector<RoleAttempt>& attempts) {
    for (RoleAttempt& attempt : attempts) {
        Traits& own = attempt.result;
        const auto is_its_ground = [&](const RoleAttempt& other) {
            const Traits& ground = other.result;
            const bool one_set = in_one_set(attempt.file, other.file) ||
                                 (!own.web_tiles.empty() && own.web_tiles == ground.web_tiles);
            return ground.decodes && !one_set &&
                   (!own.place.located || !ground.place.located || lies_over(own.place, ground.place));
        };
        if (own.content == Content::Encoded && !own.decodes && std::ranges::any_of(attempts, is_its_ground)) {
            own.content = own.by_values;
        }
    }
}

/// How the files were given.
enum class Given : std::uint8_t { InFolders, ByName, AsPair };

/// Whether an image only comes with the DEM, as a mask or a preview does. The more the user has chosen it,
/// the more is needed to say so.
bool is_ancillary(const RoleAttempt& attempt, const Georeference& dem, Given given) {
    const Traits& own = attempt.result;
    const std::string stem = attempt.file.stem().string();
    const bool named = !ancillary_kind(attempt.file).empty();
    if (given == Given::AsPair) {
        return named && own.classes;
    }
    if (given == Given::ByName && own.content == Content::Colour) {
        return named && (!own.place.located || has_word(stem, "ql quicklook preview browse"));
    }
    const bool thumbnail = dem.located && !own.place.located && area(own.place.size) < area(dem.size) &&
                           own.web_tiles.empty() && !engine_tile(attempt.file);
    return named || thumbnail || (own.classes && !has_word(stem, "hillshade* shade* hs"));
}

/// For any file but `best`, the one that is most like a DEM.
bool is_texture(const RoleAttempt& attempt, const RoleAttempt& best, const std::vector<RoleAttempt>& all,
                Given given) {
    const Traits& own = attempt.result;
    if (attempt.failure || in_one_set(attempt.file, best.file) ||
        is_ancillary(attempt, best.result.place, given)) {
        return false;
    }
    const auto under_it = [&](const RoleAttempt& other) {
        return other.result.content > own.content && lies_over(own.place, other.result.place);
    };
    const bool tile = own.place.located && best.result.place.located;
    return own.content == Content::Colour ||
           (own.content == Content::Grey8 && std::ranges::any_of(all, under_it)) ||
           (!tile && own.content != Content::Numeric && all.size() == 2);
}

/// A photo shows trees and buildings, so it belongs on the model that has them.
std::optional<ElevationModel> model_for(const Paths& dem, const std::vector<RoleAttempt>& all) {
    const auto has = [&](ElevationModel model) { return std::ranges::count(dem, model, model_named) > 0; };
    const bool photo = std::ranges::any_of(all, [](const RoleAttempt& attempt) {
        return attempt.result.content == Content::Colour && !attempt.result.paletted &&
               attempt.result.place.located && ancillary_kind(attempt.file).empty();
    });
    return photo && has(ElevationModel::Dtm) && has(ElevationModel::Dsm) ? std::optional(ElevationModel::Dsm)
                                                                         : std::nullopt;
}

/// `files` are those that `paths` stand for.
FileRoles sort_by_content(const Paths& paths, const Paths& files, const DemImport& import, bool need_dem,
                          const Progress& progress) {
    if (files.size() == 1 && need_dem) {
        return {.dem = paths, .import = import};
    }
    auto attempts = open_each<Traits>(files, RasterOpener(import), progress.part(0.1, 0.2));
    try_each(attempts, progress.part(0.2, 1), [&](RoleAttempt& attempt, const Progress& part) {
        attempt.result = traits_of(*std::exchange(attempt.raster, nullptr), import, part);
    });
    exempt_photos(attempts);
    spread_encodings(attempts);

    // A broken file among many goes with the tiles, where it is named. One of a pair fails the pair.
    const Given named = files.size() <= 2 ? Given::AsPair : Given::ByName;
    const Given given = paths == files ? named : Given::InFolders;
    const auto failed = std::ranges::find_if(
        attempts, [](const RoleAttempt& attempt) { return attempt.failure.has_value(); });
    if (given == Given::AsPair && failed != attempts.end()) {
        throw failed->failure->while_opening({paths, import});
    }
    const RoleAttempt& best = *std::ranges::max_element(attempts, {}, [](const RoleAttempt& attempt) {
        const Content content = attempt.result.content;
        return std::tuple(!attempt.failure, content != Content::Colour, ancillary_kind(attempt.file).empty(),
                          content, height_likeness(attempt.file.stem().string()));
    });
    const bool images_only = !best.failure && best.result.content == Content::Colour && !need_dem;
    FileRoles roles{.import = import};
    std::vector<ImageFile> images;
    for (const RoleAttempt& attempt : attempts) {
        if (images_only ? !attempt.failure
                        : &attempt != &best && is_texture(attempt, best, attempts, given)) {
            images.push_back({attempt.file, attempt.result.place, attempt.result.paletted});
        } else {
            roles.dem.insert(&attempt == &best && !best.result.place.located ? roles.dem.begin()
                                                                             : roles.dem.end(),
                             attempt.file);
        }
    }
    roles.images = stack_images(images);
    roles.import.model = import.model ? import.model : model_for(roles.dem, attempts);
    // The first names the scene, so those that will be left out go last.
    std::ranges::stable_partition(roles.dem, [&](const std::filesystem::path& file) {
        const auto model = model_named(file);
        return file.extension() == best.file.extension() && ancillary_kind(file).empty() &&
               (!model || !roles.import.model || model == roles.import.model);
    });
    if (images_only) {
        std::ranges::move(std::exchange(roles.dem, {}),
                          std::back_inserter(roles.images.front())); // Opening it names them.
    }
    // A folder of one role keeps its name.
    if (images.empty()) {
        roles.dem = paths;
    } else if (images_only && roles.images.size() == 1) {
        roles.images = {paths};
    }
    return roles;
}

FileRoles roles_of_files(const Paths& paths, const DemImport& import, bool need_dem,
                         const Progress& progress) {
    const Paths files = list_files(paths, progress.part(0, 0.1));
    FileRoles roles = sort_by_content(paths, files, import, need_dem, progress);
    Paths coloured;
    std::ranges::copy_if(files, std::back_inserter(coloured), is_coloured_cloud);
    if (roles.images.empty() && !coloured.empty()) {
        roles.images = {coloured == files ? paths : coloured};
    }
    return roles;
}

std::vector<Paths> layers_of_files(const Paths& paths, const Progress& progress) {
    auto attempts = open_each<ImageFile>(list_files(paths, progress.part(0, 0.2)), RasterOpener(),
                                         progress.part(0.2, 0.5));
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

/// Each is a layer of its own, and there is nothing in it to look at until it has an area.
std::vector<Paths> take_templates(Paths& paths) {
    std::vector<Paths> layers;
    for (const std::filesystem::path& path : paths) {
        layers.insert(layers.end(), is_template(path) ? 1 : 0, {path});
    }
    std::erase_if(paths, is_template);
    return layers;
}

} // namespace

FileRoles assign_roles(Paths paths, const DemImport& import, bool need_dem, const Progress& progress) {
    const bool tiled_dem = need_dem && is_template(paths.front());
    std::vector<Paths> templates = take_templates(paths);
    FileRoles roles{.import = import};
    if (tiled_dem) {
        roles.dem = templates.front();
        templates.erase(templates.begin());
        roles.images = paths.empty() ? roles.images : assign_layers(paths, progress);
    } else if (!paths.empty()) {
        roles = roles_of_files(paths, import, need_dem, fetch_files(paths, progress));
    }
    roles.images.insert(roles.images.begin(), templates.begin(), templates.end());
    return roles;
}

std::vector<Paths> assign_layers(Paths paths, const Progress& progress) {
    std::vector<Paths> layers = take_templates(paths);
    if (!paths.empty()) {
        std::ranges::move(layers_of_files(paths, fetch_files(paths, progress)), std::back_inserter(layers));
    }
    return layers;
}

} // namespace relievo
