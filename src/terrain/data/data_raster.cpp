#include "terrain/data/data_raster.hpp"

#include "core/strings.hpp"
#include "core/translation.hpp"
#include "geo/common_grid.hpp"
#include "io/heights/open_dem.hpp"
#include "terrain/data/class_levels.hpp"
#include "terrain/heights/summary.hpp"

namespace relievo {
namespace {

constexpr std::size_t kMaxNameBytes = 70;

/// Its numbers as the file gives them, with none of the guesses that suit heights.
OpenedDem open_numbers(const ImageInput& input, const DataBand& data, const Progress& progress) {
    return open_dem(input.files,
                    {.band = std::to_string(data.number),
                     .kind = HeightKind::Measured,
                     .crs = input.import.crs,
                     .unit_m = 1,
                     .depths = false,
                     .flip = input.import.flip},
                    std::nullopt, progress);
}

/// To the cells that the DEM needs, so that a continent's file costs no more than its part.
void crop_to(const Georeference& ground, OpenedDem& file) {
    Georeference& place = file.georeference;
    const Bounds cells = outline_in(place, ground, ground.footprint()).intersection(place.footprint());
    if (cells.empty()) {
        return;
    }
    const CellRect rect =
        CellRect{glm::round(cells.low), glm::ivec2(glm::round(cells.high)) + 1}.grown(1).clipped(
            full_rect(place.size));
    place = place.part(rect);
    file.heights = std::make_shared<CroppedHeights>(file.heights, rect);
}

PlacedGrid::Reader read_classes(const OpenedDem& file, const Band& band, std::size_t budget,
                                DataRaster::Description& description, const Progress& progress) {
    const auto levels = std::make_shared<ClassLevels>(file.heights, budget, progress);
    for (const float code : levels->codes()) {
        const auto whole = static_cast<int>(std::clamp(code, -1e9F, 1e9F));
        const bool painted = whole >= 0 && whole < std::ssize(band.palette);
        description.range.include(code);
        description.classes.push_back(
            {code, painted ? band.palette[whole] : category_colour(description.classes.size()),
             band.class_names.contains(whole) ? first_line(band.class_names.at(whole), kMaxNameBytes) : ""});
    }
    return [levels](int level, const CellRect& rect) { return levels->read(level, rect); };
}

PlacedGrid::Reader read_values(const OpenedDem& file, std::size_t budget,
                               DataRaster::Description& description, const Progress& progress) {
    const auto pyramid = std::make_shared<Pyramid>(
        file.heights, PyramidOptions{.budget = std::max<std::size_t>(budget, 1 << 16)}, progress);
    description.range = pyramid->stats().range;
    description.usual = usual_range(coarse_level(*pyramid, 300'000).heights, 0.01);
    return [pyramid](int level, const CellRect& rect) { return pyramid->read(level, rect).heights; };
}

} // namespace

Rgba category_colour(std::size_t index) {
    constexpr std::array<Rgba, 12> kColours{{{66, 133, 214, 255},
                                             {243, 146, 45, 255},
                                             {74, 170, 92, 255},
                                             {222, 70, 74, 255},
                                             {150, 106, 196, 255},
                                             {240, 208, 66, 255},
                                             {64, 192, 200, 255},
                                             {232, 130, 186, 255},
                                             {146, 98, 68, 255},
                                             {168, 204, 84, 255},
                                             {44, 74, 132, 255},
                                             {150, 150, 150, 255}}};
    return kColours.at(index % kColours.size());
}

HeightRange usual_range(const Grid<float>& values, double fraction) {
    std::vector<float> valid;
    std::ranges::remove_copy_if(values.cells(), std::back_inserter(valid), is_void);
    const HeightRange usual = valid.empty()
                                  ? HeightRange()
                                  : HeightRange{percentile(valid, fraction), percentile(valid, 1 - fraction)};
    return usual.span() > 0 ? usual : range_of(valid);
}

const DataRaster::Class* DataRaster::class_of(float code) const {
    const auto found = std::ranges::lower_bound(description_.classes, code, {}, &Class::code);
    return found != description_.classes.end() && found->code == code ? &*found : nullptr;
}

Grid<float> DataRaster::values(const TexelGrid& texels) const {
    return grid_.sample(SampleGrid::of(texels, cells_),
                        has_classes() ? PlacedGrid::Filter::Nearest : PlacedGrid::Filter::Bilinear);
}

Image DataRaster::colours(const TexelGrid& texels) const {
    const Grid<float> numbers = values(texels);
    auto image = Image::unfilled(numbers.size());
    std::ranges::transform(numbers.cells(), image.cells().begin(), [&](float value) {
        const Class* found = class_of(value);
        return found != nullptr ? found->colour : Rgba(128, 128, 128, is_void(value) ? 0 : 255);
    });
    return image;
}

glm::ivec2 DataRaster::size() const {
    return glm::clamp(glm::ceil(density() * glm::dvec2(cells_ - 1)), 1.0, double{1 << 24});
}

Image DataRaster::read(int level, const CellRect& rect) const {
    return colours({.spacing = std::ldexp(1.0, level) / glm::dvec2(size()), .rect = rect});
}

OpenedImage open_data_raster(const ImageInput& input, const DataBand& data, const Georeference& ground,
                             std::size_t budget, const Progress& progress) {
    OpenedDem file = open_numbers(input, data, progress.part(0, 0.3));
    const bool classes = data.content == RasterContent::Classes;
    OpenedImage image{.placed = file.georeference.located && ground.located && !input.import.stretch};
    for (const Note& note : file.notes) {
        if (note.topic == Topic::Files) {
            image.notes.add(Topic::TextureFiles, note.text, note.weight);
        }
    }
    image.notes.add(Topic::TexturePlace,
                    image.placed ? tr("The layer is placed by its georeferencing")
                                 : tr("The layer is stretched over the terrain"),
                    image.placed ? kRoutine : kNotable);
    if (!image.placed) {
        file.georeference = stretched_over(ground, file.georeference.size);
    }

    DataRaster::Description description{.unit = first_line(data.band.unit, kMaxNameBytes)};
    try {
        if (!find_overlap(file.georeference, ground)) {
            image.notes.warn(Topic::TexturePlace,
                             tr("{} misses the DEM, and is not shown", short_name(input.files)),
                             Cure{tr("Stretch It"), "stretch-texture"});
            return image;
        }
        if (classes || !file.heights->has_level(1)) { // A crop has no overviews.
            crop_to(ground, file);
        }
        auto read = classes ? read_classes(file, data.band, budget, description, progress.part(0.3, 1))
                            : read_values(file, budget, description, progress.part(0.3, 1));
        auto grid = PlacedGrid::of(file.georeference, ground, std::move(read));
        if (!grid || description.range.empty()) {
            throw Error(tr("it has no data on the DEM"));
        }
        image.notes.add(Topic::TextureContent, classes ? tr("Shown as {} classes", description.classes.size())
                                                       : tr("Shown as values, from {:g} to {:g}",
                                                            description.range.low, description.range.high));
        image.pixels = std::make_shared<DataRaster>(std::move(*grid), ground.size, std::move(description));
    } catch (const FileError&) {
        throw;
    } catch (const Error& why) {
        throw file_error("open", file.file, why.what());
    }
    return image;
}

} // namespace relievo
