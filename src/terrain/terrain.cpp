#include "terrain/terrain.hpp"

#include "io/heights/open_dem.hpp"
#include "io/images/open_texture.hpp"
#include "io/images/sample_image.hpp"
#include "io/sets/tiles.hpp"
#include "platform/process.hpp"

#include <utility>

namespace relievo {
const LoadedImage* Terrain::image_of(const Layer& layer) const {
    const auto found = std::ranges::find(images, layer.image, &LoadedImage::input);
    return layer.is_image() && found != images.end() ? &*found : nullptr;
}

ImportNotes Terrain::notes() const {
    ImportNotes all = dem->notes;
    for (const LoadedImage& image : images) {
        for (const Note& note : image.opened.notes) {
            all.add(note.topic,
                    images.size() > 1 ? short_name(image.input.files) + ": " + note.text : note.text,
                    note.weight);
        }
    }
    return all;
}

std::shared_ptr<const Dem> load_dem(const DemInput& input, const LoadOptions& options,
                                    const Progress& progress) {
    OpenedDem file = open_dem(input.files, input.import, options.budget, progress.part(0, 0.3));
    if (file.georeference.rotated() && !options.as_stored) {
        file = turned_north_up(std::move(file));
    }
    if (options.on_opened) {
        options.on_opened(file.georeference);
    }
    const ScanOptions scan{.budget = options.budget.heights,
                           .exact = options.exact,
                           .cells_only = options.cells_only,
                           .as_stored = options.as_stored,
                           .on_preview = options.on_preview};
    std::shared_ptr<const Dem> dem = scan_dem(file, input.import, scan, progress.part(progress.done(), 1));
    // If the DEM was read whole, this closes the file. Its cached blocks would stay in the readers' heaps.
    file = {};
    release_free_memory();
    return dem;
}

LoadedImage load_image(const ImageInput& input, const Georeference& ground, std::size_t budget,
                       const Progress& progress) {
    LoadedImage image{input, input.files.empty()
                                 ? open_sample_texture(input.import, budget)
                                 : open_texture(input.files, input.import, ground, budget, progress)};
    if (image.opened.pixels) {
        image.mean = mean_colour(*image.opened.pixels);
    }
    return image;
}

Terrain load_terrain(const Sources& sources, LoadOptions options, const Progress& progress) {
    // The images come before the scan, so that a bad one is reported at once.
    Terrain terrain{.input = sources.dem};
    options.on_opened = [&](const Georeference& ground) {
        for (const ImageInput& input : sources.images) {
            terrain.images.push_back(
                load_image(input, ground, options.budget.image / sources.images.size(), progress.silent()));
        }
    };
    terrain.dem = load_dem(sources.dem, options, progress);
    return terrain;
}

std::optional<double> floor_of(const Placement& placement, const Look& look) {
    return look.base ? std::optional(placement.y_of(placement.range.low) -
                                     (look.base_thickness / 100 * placement.size()))
                     : std::nullopt;
}

Placement place(const Dem& dem, const Relief& relief) {
    const auto& cell_m = dem.georeference.cell_m;
    const glm::dvec2 ground = glm::dvec2(dem.size - 1) * cell_m.value_or(glm::dvec2(1));
    const double ground_scale = relief.size / std::max(ground.x, ground.y);

    Placement placement{.extent = ground * ground_scale,
                        .range = dem.pyramid->stats().range,
                        .occupied = dem.summary.occupied};
    if (dem.kind == HeightKind::Measured) {
        placement.datum = placement.range.low;
        placement.span = placement.range.span() > 0 ? placement.range.span() : 1;
        placement.true_scale = cell_m ? std::optional(ground_scale) : std::nullopt;
    }

    const double natural = placement.true_scale.value_or(kDefaultHeight / placement.span);
    switch (relief.vertical.form) {
    case VerticalScale::Form::Natural:
        placement.scale = natural;
        break;
    case VerticalScale::Form::Height:
        placement.scale = relief.vertical.value / placement.span;
        break;
    case VerticalScale::Form::Exaggeration:
        placement.scale = relief.vertical.value * natural;
        break;
    }
    return placement;
}

} // namespace relievo
