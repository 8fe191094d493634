#include "io/sets/stacking.hpp"

#include "core/error.hpp"
#include "core/grid.hpp"
#include "geo/common_grid.hpp"
#include "io/sets/engine_tiles.hpp"

#include <tuple>

namespace relievo {

namespace {

/// More than this is a survey's pile of overlapping frames, which is better seen as one mosaic.
constexpr std::size_t kMaxStacked = 8;

/// An image, measured in the cells of one grid that all share.
struct Outline {
    const ImageFile* image;
    Bounds bounds; ///< Empty if it has no place, and so is stretched over everything.
    double fineness = 0;
    std::size_t layer = 0;
    std::string engine_set; ///< If it is placed by the numbers in its name.
};

Outline outline_of(const ImageFile& image, const Georeference& grid) {
    try {
        const Bounds bounds =
            image.place.located ? outline_in(grid, image.place, image.place.footprint()) : Bounds();
        const double pixels_per_cell = std::sqrt(static_cast<double>(area(image.place.size)) / bounds.area());
        return std::isnormal(pixels_per_cell) ? Outline{&image, bounds, resolution_class(pixels_per_cell)}
                                              : Outline{&image};
    } catch (const Error&) {
        return {&image}; // Opening its layer will say why.
    }
}

/// Tiles often share a margin, so only an overlap of most of the smaller one counts.
bool same_ground(const Bounds& a, const Bounds& b) {
    return a.empty() || b.empty() || 2 * a.intersection(b).area() > std::min(a.area(), b.area());
}

} // namespace

std::vector<Paths> stack_images(const std::vector<ImageFile>& images) {
    const auto model =
        std::ranges::find_if(images, [](const ImageFile& image) { return image.place.located; });
    Paths all;
    std::vector<Outline> outlines;
    for (const ImageFile& image : images) {
        all.push_back(image.file);
        outlines.push_back(outline_of(image, model != images.end() ? model->place : Georeference()));
    }
    for (Outline& each : outlines) {
        each.engine_set = each.bounds.empty() ? engine_tile(each.image->file).value_or(EngineTile()).set : "";
    }
    std::ranges::stable_sort(outlines, {}, [](const Outline& each) {
        return std::tuple(each.image->paletted, !each.bounds.empty(), each.fineness);
    });

    std::vector<Paths> layers;
    for (auto upper = outlines.begin(); upper != outlines.end(); ++upper) {
        for (const Outline& lower : std::span(outlines.begin(), upper)) {
            const bool side_by_side = !lower.engine_set.empty() && lower.engine_set == upper->engine_set;
            if (!side_by_side && same_ground(lower.bounds, upper->bounds)) {
                upper->layer = std::max(upper->layer, lower.layer + 1);
            }
        }
        if (upper->layer == kMaxStacked) {
            return {all};
        }
        layers.resize(std::max(layers.size(), upper->layer + 1));
        layers[upper->layer].push_back(upper->image->file);
    }
    return layers.size() == 1 ? std::vector<Paths>{all} : layers;
}

} // namespace relievo
