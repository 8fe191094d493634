#include "io/images/drape.hpp"

#include "core/heights.hpp"
#include "geo/common_grid.hpp"

#include <glm/geometric.hpp>
#include <glm/vec4.hpp>

#include <array>
#include <bit>

namespace relievo {
namespace {

constexpr int kProbesASide = 33;

Bounds cell_centres(glm::ivec2 cells) {
    return {glm::dvec2(0), glm::dvec2(cells - 1)};
}

double fineness(const DrapedImage& image) {
    return std::sqrt(std::abs(glm::determinant(image.overlap.pixels_per_cell)));
}

glm::vec4 premultiplied(Rgba pixel) {
    return glm::vec4(pixel.r, pixel.g, pixel.b, 1) * (static_cast<float>(pixel.a) / 255);
}

/// Bilinear and premultiplied, with colours up to 255 and alpha up to 1.
glm::vec4 sample_pixels(const Image& image, glm::dvec2 at) {
    at = glm::clamp(at, glm::dvec2(0), glm::dvec2(image.size() - 1));
    const glm::ivec2 corner(at);
    const glm::ivec2 other = glm::min(corner + 1, image.size() - 1);
    const glm::vec2 part(at - glm::dvec2(corner));
    const auto along = [&](int y) {
        return glm::mix(premultiplied(image(corner.x, y)), premultiplied(image(other.x, y)), part.x);
    };
    return glm::mix(along(corner.y), along(other.y), part.y);
}

class Drape final : public ImageSource {
public:
    Drape(std::vector<DrapedImage> images, glm::ivec2 cells)
        : images_(std::move(images)), last_cell_(cells - 1) {
        std::ranges::reverse(images_);
        std::ranges::stable_sort(images_, std::greater(),
                                 [](const DrapedImage& image) { return resolution_class(fineness(image)); });

        // The finest image's own pixels if it is square with the DEM, and otherwise slightly smaller ones. A
        // whole number of them to each, and at least one to a cell, so that its edge is sharp.
        const ImageFootprint& finest = images_.front().overlap;
        const glm::dmat2& scale = finest.pixels_per_cell;
        const bool square = finest.to_pixels.affine() && scale[0].y == 0 && scale[1].x == 0;
        density_ = glm::dvec2(glm::length(scale[0]), glm::length(scale[1])) * (square ? 1 : 1.25);
        density_ *= glm::ceil(0.999 / density_);
        constexpr double kMaxSide = 1 << 24;
        density_ = glm::min(density_, kMaxSide / last_cell_);
        if (square) {
            // From the corner of a block of its pixels, so that its coarser levels line up too.
            constexpr double kBlock = 64;
            const glm::dvec2 first = finest.to_pixels({0, 0}) + 0.5;
            corner_ = (glm::floor(first / kBlock) * kBlock - first) / glm::dvec2(scale[0].x, scale[1].y);
            corner_ = glm::clamp(corner_, -kMaxSide / density_, glm::dvec2(0));
        }
        size_ = glm::ceil((last_cell_ - corner_) * density_);
    }

    [[nodiscard]] glm::ivec2 size() const override { return size_; }

    [[nodiscard]] Bounds extent() const override {
        return {corner_ / last_cell_, (corner_ + glm::dvec2(size_) / density_) / last_cell_};
    }

    [[nodiscard]] Image read(int level, const CellRect& rect) const override {
        // Beyond the DEM its edge repeats, so that filtering does not fade an image that ends there too.
        const glm::dvec2 spacing = static_cast<double>(1 << level) / density_;
        std::array<std::vector<double>, 2> cells;
        for (const int axis : {0, 1}) {
            for (int i = rect.begin[axis]; i < rect.end[axis]; ++i) {
                cells.at(axis).push_back(
                    std::clamp(corner_[axis] + ((i + 0.5) * spacing[axis]), 0.0, last_cell_[axis]));
            }
        }
        Grid<glm::vec4> layers(rect.size(), glm::vec4(0));
        for (const DrapedImage& image : images_) {
            paint_under(layers, image, cells, spacing);
        }
        Image result(rect.size());
        std::ranges::transform(layers.cells(), result.cells().begin(), [](const glm::vec4& sum) {
            return sum.a > 0 ? Rgba(glm::vec4(glm::vec3(sum) / sum.a, 255 * sum.a) + 0.499F) : Rgba(0);
        });
        return result;
    }

private:
    static void paint_under(Grid<glm::vec4>& layers, const DrapedImage& image,
                            const std::array<std::vector<double>, 2>& cells, glm::dvec2 spacing) {
        const ImageFootprint& overlap = image.overlap;
        CellRect part;
        for (const int axis : {0, 1}) {
            const std::vector<double>& along = cells.at(axis);
            part.begin[axis] =
                static_cast<int>(std::ranges::lower_bound(along, overlap.cells.low[axis]) - along.begin());
            part.end[axis] =
                static_cast<int>(std::ranges::upper_bound(along, overlap.cells.high[axis]) - along.begin());
        }
        if (part.empty()) {
            return;
        }
        Grid<glm::dvec2> positions = overlap.to_pixels(
            std::span(cells[0]).subspan(part.begin.x, part.size().x),
            std::span(cells[1]).subspan(part.begin.y, part.size().y), std::max(spacing.x, spacing.y));

        const glm::ivec2 size = image.pixels->size();
        const double pixels_per_texel = std::max(glm::length(overlap.pixels_per_cell[0]) * spacing.x,
                                                 glm::length(overlap.pixels_per_cell[1]) * spacing.y);
        const int coarsest = std::bit_width(static_cast<unsigned>(std::max(size.x, size.y) - 1));
        const int level = std::clamp(static_cast<int>(std::log2(pixels_per_texel) + 0.4), 0, coarsest);
        Bounds reach;
        for (glm::dvec2& at : positions.cells()) {
            at = overlap.pixels.contains(at) ? (at + 0.5) / static_cast<double>(1 << level) - 0.5
                                             : glm::dvec2(kVoid);
            reach.include(at);
        }
        if (reach.empty()) {
            return;
        }
        const CellRect needed = CellRect{glm::ivec2(reach.low) - 1, glm::ivec2(reach.high) + 2}.clipped(
            full_rect(divide_up(size, 1 << level)));
        const Image source = image.pixels->read(level, needed);
        for (int y = 0; y < positions.rows(); ++y) {
            for (int x = 0; x < positions.columns(); ++x) {
                if (glm::vec4& sum = layers[part.begin + glm::ivec2(x, y)];
                    sum.a < 1 && !std::isnan(positions(x, y).x)) {
                    sum += (1 - sum.a) * sample_pixels(source, positions(x, y) - glm::dvec2(needed.begin));
                }
            }
        }
    }

    std::vector<DrapedImage> images_; ///< The uppermost first.
    glm::dvec2 last_cell_;
    glm::dvec2 density_{1}; ///< Pixels to a cell.
    glm::dvec2 corner_{0};  ///< Of the first pixel, in cells.
    glm::ivec2 size_{0};
};

} // namespace

std::optional<ImageFootprint> find_overlap(const Georeference& image, const Georeference& dem) {
    // Either may be a speck on the other, and only the smaller is sure to project well.
    ImageFootprint overlap{.to_pixels = Reprojection(dem, image),
                           .pixels = image.footprint().grown(glm::dvec2(0.02))};
    const Reprojection to_cells(image, dem);
    const Bounds ground = cell_centres(dem.size);
    std::vector<glm::dvec2> probes = spread_over(ground, kProbesASide);
    std::ranges::transform(spread_over(image.footprint(), kProbesASide), std::back_inserter(probes),
                           [&](glm::dvec2 pixel) { return to_cells(pixel); });
    std::erase_if(probes, [&](glm::dvec2 cell) {
        return !ground.contains(cell) || !overlap.pixels.contains(overlap.to_pixels(cell));
    });
    if (probes.empty()) {
        return std::nullopt;
    }
    for (const glm::dvec2 cell : probes) {
        overlap.cells.include(cell);
    }
    const glm::dvec2 middle = std::ranges::min(
        probes, {}, [&](glm::dvec2 cell) { return glm::distance(cell, overlap.cells.centre()); });
    overlap.pixels_per_cell = overlap.to_pixels.derivative(middle);
    overlap.cells = overlap.cells.grown(2.0 * ground.size() / double{kProbesASide - 1});
    return std::isnormal(glm::determinant(overlap.pixels_per_cell)) ? std::optional(overlap) : std::nullopt;
}

double covered_fraction(const std::vector<DrapedImage>& images, glm::ivec2 cells) {
    const std::vector<glm::dvec2> probes = spread_over(cell_centres(cells), kProbesASide);
    const auto covered = std::ranges::count_if(probes, [&](glm::dvec2 cell) {
        return std::ranges::any_of(images, [&](const DrapedImage& image) {
            return image.overlap.cells.contains(cell) &&
                   image.overlap.pixels.contains(image.overlap.to_pixels(cell));
        });
    });
    return static_cast<double>(covered) / static_cast<double>(probes.size());
}

std::shared_ptr<const ImageSource> make_drape(std::vector<DrapedImage> images, glm::ivec2 cells) {
    return std::make_shared<Drape>(std::move(images), cells);
}

} // namespace relievo
