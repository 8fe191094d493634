#include "terrain/terrain.hpp"

#include "geo/area.hpp"
#include "io/heights/open_dem.hpp"
#include "io/images/open_texture.hpp"
#include "io/images/resample_image.hpp"
#include "io/import_error.hpp"
#include "io/remote/remote_file.hpp"
#include "io/sets/dependencies.hpp"
#include "io/sets/tiles.hpp"
#include "io/vectors/vector_file.hpp"
#include "platform/process.hpp"
#include "scene/options/overrides.hpp"

#include <utility>

namespace relievo {
namespace {

/// All that the heights depend on. Empty if a file has changed since `opened`, when what is open may be the
/// old one.
std::string identity_of(const DemInput& input, bool turned, std::chrono::system_clock::time_point opened,
                        const Progress& progress) {
    std::string text = turned ? "turned\n" : "";
    for (const Override& each : overrides()) {
        text += each.get({.dem = input.import}) + '\n';
    }
    Paths named = input.files; // A path within an archive says which part is used.
    if (std::ranges::any_of(named, is_template)) {
        return "";
    }
    for (const std::filesystem::path& file : named) {
        text += absolute_path(local_copy(file)).string() + '\n';
    }
    named.emplace_back(input.import.crs);
    for (const std::filesystem::path& file : files_read_by(named, progress.silent())) {
        if (changed_since(file, opened)) {
            return "";
        }
        text += file.string() + ' ' + file_stamp(file) + '\n';
    }
    return text;
}

std::shared_ptr<const Dem> open_and_scan(const DemInput& input, const LoadOptions& options, TileCheck check,
                                         const Progress& progress) {
    const auto start = std::chrono::system_clock::now();
    OpenedDem file = open_dem(input.files, input.import, options.budget, progress.part(0, 0.3), check);
    if (file.georeference.rotated() && !options.as_stored) {
        file = turned_north_up(std::move(file));
    }
    if (options.on_opened) {
        options.on_opened(file.georeference);
    }
    const ScanOptions scan{
        .budget = options.budget.heights,
        .exact = options.exact,
        .cells_only = options.cells_only,
        .as_stored = options.as_stored,
        .on_preview = options.on_preview,
        .identity = [&, turned = file.turned] { return identity_of(input, turned, start, progress); }};
    std::shared_ptr<const Dem> dem;
    try {
        dem = scan_dem(file, input.import, scan, progress.part(progress.done(), 1));
    } catch (const FileError&) {
        if (file.files.size() == 1 || check == TileCheck::EveryCell) {
            throw;
        }
    }
    // If the DEM was read whole, this closes the file. Its cached blocks would stay in the readers' heaps.
    file = {};
    release_free_memory();
    // Damage within a tile shows only in the scan, which leaves the others unchecked.
    return dem ? dem : open_and_scan(input, options, TileCheck::EveryCell, progress);
}

} // namespace

const LoadedImage* Terrain::image_of(const Layer& layer) const {
    const auto found = std::ranges::find(images, layer.image, &LoadedImage::input);
    return layer.is_image() && found != images.end() ? &*found : nullptr;
}

LoadedVectors Terrain::vectors_of(const std::filesystem::path& file) const {
    const auto found = std::ranges::find(vectors, file, &LoadedVectors::input);
    return found != vectors.end() ? *found : LoadedVectors{.input = file, .loading = true};
}

ImportNotes Terrain::notes() const {
    ImportNotes all = dem->notes;
    for (const LoadedImage& image : images) {
        for (Note note : image.opened.notes) {
            note.text.insert(0, images.size() > 1 ? short_name(image.input.files) + ": " : "");
            all.add(std::move(note));
        }
    }
    return all;
}

std::string Terrain::credit(const Layers& layers) const {
    std::vector<std::string> credits{dem->georeference.credit,
                                     pair.value ? pair.value->after().georeference.credit : ""};
    for (const Layer& layer : layers) {
        const LoadedImage* image = image_of(layer);
        credits.push_back(image != nullptr && layer.visible ? image->opened.credit : "");
    }
    std::string all;
    for (const std::string& each : credits) {
        all += all.find(each) == std::string::npos ? (all.empty() ? "" : ". ") + each : "";
    }
    return all;
}

std::shared_ptr<const Dem> load_dem(const DemInput& input, const LoadOptions& options,
                                    const Progress& progress) {
    try {
        return open_and_scan(input, options, TileCheck::Length, fetch_files(input.files, progress));
    } catch (const ImportError& error) {
        throw error.while_opening(input);
    }
}

LoadedImage load_image(const ImageInput& input, const Georeference& ground, std::size_t budget,
                       const Progress& progress) {
    const Progress reading = fetch_files(input.files, progress);
    LoadedImage image{input};
    if (input.files.empty()) {
        image.opened = open_sample_texture(input.import, budget);
    } else if (const auto data = find_data_band(input.files, input.import, reading)) {
        image.opened = open_data_raster(input, *data, ground, budget, reading);
    } else {
        image.opened = open_texture(input.files, input.import, ground, budget, reading);
    }
    if (image.opened.pixels) {
        const Image coarse =
            resample_image(*image.opened.pixels,
                           TexelGrid::over({glm::dvec2(0), glm::dvec2(1)}, glm::ivec2(kCoarseMaskSide)));
        image.mean = mean_colour(coarse);
        image.surround = image.data() ? Surround() : surround_of(coarse);
    }
    return image;
}

DemPair load_pair(std::shared_ptr<const Dem> dem, const DemInput& first, DemInput second,
                  const MemoryBudget& budget, const Progress& progress) {
    if (second.files == first.files && second.import == DemImport()) {
        second.import = first.import;
        second.import.returns = first.import.returns == Returns::Surface ? Returns::Ground : Returns::Surface;
    }
    if (is_place(second) && !second.import.area && dem->site()) {
        second.import.area = area_of(dem->georeference);
    }
    LoadOptions options{.budget = budget};
    options.budget.heights = budget.image; // As much as a layer has.
    return {std::move(dem), load_dem(second, options, progress)};
}

Terrain load_terrain(const Sources& sources, LoadOptions options, const Progress& progress) {
    // The images come before the scan, so that a bad one is reported at once.
    Terrain terrain{.input = sources.dem};
    options.on_opened = [&](const Georeference& ground) {
        terrain.images.clear();
        for (const ImageInput& input : sources.images) {
            terrain.images.push_back(
                load_image(input, ground, options.budget.image / sources.images.size(), progress.silent()));
        }
    };
    const bool paired = !sources.other_dem.files.empty();
    options.cells_only &= !paired; // The two are first compared at a coarse level.
    terrain.dem = load_dem(sources.dem, options, progress.part(0, paired ? 0.5 : 1));
    if (paired) {
        terrain.pair = {sources.other_dem,
                        std::make_shared<DemPair>(load_pair(terrain.dem, sources.dem, sources.other_dem,
                                                            options.budget, progress.part(0.5, 1)))};
    }
    for (const std::filesystem::path& file : sources.vectors) {
        LoadedVectors& loaded = terrain.vectors.emplace_back(LoadedVectors{file});
        try {
            loaded.value =
                std::make_shared<Features>(read_features(file, terrain.dem->georeference, progress.silent()));
        } catch (const FileError& error) {
            loaded.error = error.what();
        }
    }
    return terrain;
}

} // namespace relievo
