#include "io/images/open_texture.hpp"

#include "geo/common_grid.hpp"
#include "io/formats/lidar/point_cloud.hpp"
#include "io/images/drape.hpp"
#include "io/images/raster_image.hpp"
#include "io/locate.hpp"
#include "io/sample.hpp"
#include "io/sets/attempts.hpp"
#include "io/sets/engine_tiles.hpp"
#include "io/sets/listing.hpp"

#include <fmt/format.h>

namespace relievo {
namespace {

struct ImagePlace {
    Georeference own;
    std::optional<ImageFootprint> overlap; ///< With the ground.
};
using ImageAttempt = Attempt<ImagePlace>;

/// The loaded rasters as images, which share the budget by their size.
std::vector<std::shared_ptr<const ImageSource>> colour(std::vector<ImageAttempt>& attempts,
                                                       const TextureImport& import, std::size_t budget,
                                                       ImportNotes& notes, const Progress& progress) {
    std::vector<std::unique_ptr<Raster>> rasters;
    double pixels = 0;
    for (ImageAttempt& attempt : attempts) {
        const RasterHeader& header = rasters.emplace_back(std::move(attempt.raster))->header;
        pixels += static_cast<double>(area(header.size));
        const std::string_view look =
            header.colour_bands() || !header.bands.front().palette.empty() ? tr("colour") : tr("grey");
        notes.add(Topic::TextureFiles,
                  attempts.size() > 1 ? tr("Draped as images: {} in {}", header.format, look)
                                      : tr("Draped as an image: {} in {}, {} x {} pixels", header.format,
                                           look, header.size.x, header.size.y),
                  kRoutine);
    }
    const std::vector<BandMapping> mappings = choose_band_mappings(rasters, import, notes);
    std::vector<std::shared_ptr<const ImageSource>> images;
    double done = 0;
    for (std::size_t i = 0; i < rasters.size(); ++i) {
        const double fraction = static_cast<double>(area(rasters[i]->header.size)) / pixels;
        images.push_back(as_image(std::move(rasters[i]), mappings[i],
                                  static_cast<std::size_t>(fraction * static_cast<double>(budget)),
                                  progress.part(done, done + fraction)));
        done += fraction;
    }
    return images;
}

void load_each(std::vector<ImageAttempt>& attempts, ImportNotes& notes, const Progress& progress) {
    try_each(attempts, progress,
             [](ImageAttempt& attempt, const Progress& part) { attempt.raster->load(part); });
    drop_failures(attempts, Topic::TextureFiles, notes);
}

/// Several georeferenced images keep their places relative to one another, and stretch as a whole. One that
/// cannot be placed beside the first is left for keep_overlapping() to report.
Georeference own_ground(const std::vector<ImageAttempt>& attempts) {
    std::vector<Georeference> all;
    for (const ImageAttempt& attempt : attempts) {
        const Georeference& place = attempt.result.own;
        const Georeference& first = attempts.front().result.own;
        if (place.degrees == first.degrees || (!place.wkt.empty() && !first.wkt.empty())) {
            all.push_back(place);
        }
    }
    return common_grid(all.front(), all);
}

/// Finds the overlaps. The images that miss go, with a note.
void keep_overlapping(std::vector<ImageAttempt>& attempts, const Georeference& ground, ImportNotes& notes) {
    const Cure stretch{tr("Stretch It"), "stretch-texture"};
    Paths missing;
    for (ImageAttempt& attempt : attempts) {
        try {
            attempt.result.overlap = find_overlap(attempt.result.own, ground);
            if (!attempt.result.overlap) {
                missing.push_back(attempt.file);
            }
        } catch (const Error& why) {
            notes.warn(Topic::TexturePlace,
                       tr("{} cannot be placed on the DEM: {}", attempt.file.filename().string(), why.what()),
                       stretch);
        }
    }
    std::erase_if(attempts, [](const ImageAttempt& attempt) { return !attempt.result.overlap; });
    for (const std::filesystem::path& file : missing) {
        const std::string text = tr("{} misses the DEM, and is not shown", file.filename().string());
        notes.add(attempts.empty() ? Note{Topic::TexturePlace, text, kWarning, stretch}
                                   : Note{Topic::TexturePlace, text});
    }
}

void add_placed_notes(const Georeference& image, const Georeference& ground, bool reprojected, double covered,
                      ImportNotes& notes) {
    notes.add(Topic::TexturePlace, reprojected ? tr("The texture is reprojected from {}",
                                                    image.crs.empty() ? "degrees" : image.crs)
                                               : tr("The texture is placed by its georeferencing"));
    if (image.crs.empty() != ground.crs.empty() && !reprojected) {
        notes.add(Topic::TexturePlace, tr("It is assumed to have the DEM's coordinate system"));
    }
    if (covered < 0.99) {
        notes.add(Topic::TexturePlace,
                  covered < 0.02 ? tr("The texture covers little of the terrain")
                                 : tr("The texture covers about {:.0f}% of the terrain", 100 * covered));
    }
}

bool located(const ImageAttempt& attempt) {
    return attempt.result.own.located;
}

/// An image with no georeferencing can only stand alone.
void refuse_unplaced_tiles(std::vector<ImageAttempt>& attempts, bool any_located) {
    bool first = true;
    for (ImageAttempt& attempt : attempts) {
        if (!attempt.failure && !located(attempt) && (any_located || !std::exchange(first, false))) {
            attempt.failure = ImportError(file_error(
                "open", attempt.file, tr("tiles need georeferencing to be joined, or names like a_x0_y1")));
        }
    }
}

} // namespace

OpenedImage open_texture(const Paths& paths, const TextureImport& import, const Georeference& ground,
                         std::size_t budget, const Progress& progress) {
    OpenedImage texture;
    ImportNotes& notes = texture.notes;
    auto attempts = open_each<ImagePlace>(list_files(paths, progress.part(0, 0.02)),
                                          RasterOpener::for_images(ground), progress.part(0.02, 0.04));
    join_point_clouds(attempts);
    join_engine_tiles(attempts, false, progress.part(0.04, 0.05));
    try_each(attempts, progress.part(0.05, 0.1), [&](ImageAttempt& attempt, const Progress&) {
        if (area(attempt.raster->header.size) == 0) {
            throw file_error("open", attempt.file, tr("it is a table, not an image"));
        }
        attempt.result.own = locate(attempt.raster->header, import.crs, import.flip);
    });
    const bool any_located = std::ranges::any_of(attempts, located);
    refuse_unplaced_tiles(attempts, any_located);
    drop_failures(attempts, Topic::TextureFiles, notes);

    if (is_template(attempts.front().file)) {
        notes.add(attempts.front().raster->header.notes);
    }
    texture.credit = attempts.front().result.own.credit;
    const bool stretched = import.stretch || !any_located || !ground.located;
    if (import.flip) {
        notes.add(Topic::TexturePlace, tr("Its top and bottom are flipped"));
    }
    texture.placed = !stretched;
    if (stretched) {
        const bool surprising = !import.stretch && any_located != ground.located;
        notes.add(Topic::TexturePlace,
                  surprising ? tr("The texture is stretched over the terrain, as {} has no georeferencing",
                                  any_located ? tr("the DEM") : tr("it"))
                             : tr("The texture is stretched over the terrain"),
                  surprising ? kNotable : kRoutine);
    }
    if (stretched && attempts.size() == 1) {
        load_each(attempts, notes, progress.part(0.1, 0.5));
        texture.pixels = colour(attempts, import, budget, notes, progress.part(0.5, 1)).front();
        return texture;
    }

    const Georeference target = stretched ? own_ground(attempts) : ground;
    keep_overlapping(attempts, target, notes);
    if (attempts.empty()) {
        return texture;
    }
    load_each(attempts, notes, progress.part(0.1, 0.5));
    const auto pixels = colour(attempts, import, budget, notes, progress.part(0.5, 1));
    std::vector<DrapedImage> images;
    images.reserve(attempts.size());
    for (std::size_t i = 0; i < attempts.size(); ++i) {
        images.push_back({attempts[i].result.overlap.value(), pixels[i]});
    }
    if (images.size() > 1) {
        notes.add(Topic::TextureFiles, tr("{} image tiles joined", images.size()));
    }
    if (!stretched) {
        add_placed_notes(attempts.front().result.own, ground, !images.front().overlap.to_pixels.affine(),
                         covered_fraction(images, ground.size), notes);
    }
    texture.pixels = make_drape(std::move(images), target.size);
    return texture;
}

OpenedImage open_sample_texture(const TextureImport& import, std::size_t budget) {
    std::vector<ImageAttempt> attempts(1);
    attempts.front().raster = open_sample("texture");
    attempts.front().raster->header.mirror.y = import.flip;
    OpenedImage texture;
    texture.notes.add(Topic::TexturePlace, tr("The texture is stretched over the terrain"), kRoutine);
    texture.pixels = colour(attempts, import, budget, texture.notes, {}).front();
    return texture;
}

} // namespace relievo
