#include "layers/surface_colours.hpp"

#include "core/parallel.hpp"
#include "layers/style.hpp"
#include "terrain/light/horizon.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace relievo {
namespace {

/// A rect of a grid, to read between its samples.
template <class Texel, class Value>
struct Patchwork {
    CellRect rect;
    Grid<Texel> texels;

    [[nodiscard]] Value at(glm::dvec2 position) const {
        return interpolated<Value>(texels, position - glm::dvec2(rect.begin));
    }
};

CellRect rect_around(glm::dvec2 from, glm::dvec2 to, glm::ivec2 size) {
    return {glm::clamp(glm::ivec2(from) - 1, glm::ivec2(0), size - 1),
            glm::clamp(glm::ivec2(to) + 3, glm::ivec2(1), size)};
}

/// The coarsest level that still has about a sample for each pixel.
int level_for(glm::dvec2 samples, glm::ivec2 pixels) {
    const glm::dvec2 each = samples / glm::dvec2(pixels);
    return std::max(0, static_cast<int>(std::floor(std::log2(1.01 * std::min(each.x, each.y)))));
}

/// As in analysis.glsl.
double hillshade(glm::dvec2 slope, const Look& look) {
    double sum = 0;
    double weights = 0;
    for (const double turn : {-90, -45, 0, 45}) {
        const glm::dvec3 sun = direction(look.sun_azimuth + turn, look.sun_altitude);
        const double along = glm::dot(slope, horizontal(sun));
        weights += (along * along) + 1e-12;
        sum += ((along * along) + 1e-12) * std::max(sun.y - along, 0.0);
    }
    return sum / weights / std::sqrt(1 + glm::dot(slope, slope));
}

class Baker {
public:
    Baker(const Terrain& terrain, const Scene& scene, const Bounds& uv_bounds)
        : terrain_(&terrain), look_(&scene.look), style_(style_of(terrain, scene.look)),
          placement_(place(*terrain.dem, scene.relief)), uv_bounds_(uv_bounds), last_(terrain.dem->size - 1),
          image_(style_.mode == SurfaceMode::Texture ? terrain.texture.pixels.get() : nullptr),
          size_(choose_size(scene.quality == Quality::Best ? 2 : 1)),
          level_(level_for(uv_bounds.size() * last_, size_)) {}

    [[nodiscard]] glm::ivec2 size() const { return size_; }

    [[nodiscard]] Image bake(const CellRect& block) const {
        Image pixels = paint_texture(block);
        const bool covered = look_->texture_opacity == 1 &&
                             std::ranges::all_of(pixels.cells(), [](Rgba pixel) { return pixel.a == 255; });
        if (covered && !style_.contour_interval && !look_->water_level) {
            return pixels;
        }
        const Pyramid& pyramid = *terrain_->dem->pyramid;
        const auto sample_at = [&](glm::dvec2 pixel) {
            return fraction_of(pixel) * last_ / static_cast<double>(1 << level_);
        };
        const CellRect rect =
            rect_around(sample_at(block.begin - 1), sample_at(block.end), level_size(pyramid.size(), level_));
        const Patchwork<float, float> heights{rect, with_voids_filled(pyramid.read(level_, rect).heights)};
        const Patchwork<float, float> sky{rect, style_.mode == SurfaceMode::SkyView ? sky_view(rect)
                                                                                    : Grid<float>()};
        const bool sloped = !is_lit(style_.mode) || style_.contour_interval;
        for (int y = 0; y < pixels.rows(); ++y) {
            for (int x = 0; x < pixels.columns(); ++x) {
                const glm::dvec2 pixel(block.begin + glm::ivec2(x, y));
                const auto height_at = [&](double east, double south) {
                    return heights.at(sample_at(pixel + glm::dvec2(east, south)));
                };
                const double height = std::fmax(height_at(0, 0), placement_.range.low);
                const glm::dvec2 rise = sloped ? glm::dvec2(height_at(0.5, 0) - height_at(-0.5, 0),
                                                            height_at(0, 0.5) - height_at(0, -0.5))
                                               : glm::dvec2(0);
                const double open = sky.texels.empty() ? 1 : sky.at(sample_at(pixel));
                pixels(x, y) =
                    finish(pixels(x, y), height, std::isnan(rise.x + rise.y) ? glm::dvec2(0) : rise, open);
            }
        }
        return pixels;
    }

private:
    [[nodiscard]] glm::dvec2 fraction_of(glm::dvec2 pixel) const {
        return uv_bounds_.low + (pixel + 0.5) / glm::dvec2(size_) * uv_bounds_.size();
    }
    [[nodiscard]] glm::dvec2 pixels_a_share() const {
        return glm::dvec2(image_->size()) / image_->extent().size();
    }

    [[nodiscard]] glm::ivec2 choose_size(int fineness) const {
        const glm::dvec2 native = uv_bounds_.size() * (image_ != nullptr ? pixels_a_share() : last_);
        const double longer = std::max(native.x, native.y);
        // Colours need more pixels than a small DEM has cells, or coasts and contours would blur.
        const double least = image_ != nullptr && !style_.contour_interval && !look_->water_level ? 0 : 1024;
        const double most = (image_ != nullptr ? 4096 : 2048) * fineness;
        return glm::max(glm::ivec2(glm::round(native * std::clamp(longer, least * fineness, most) / longer)),
                        1);
    }

    /// Transparent with no texture.
    [[nodiscard]] Image paint_texture(const CellRect& block) const {
        Image pixels(block.size(), Rgba(0));
        if (image_ == nullptr) {
            return pixels;
        }
        const int level = level_for(uv_bounds_.size() * pixels_a_share(), size_);
        const auto texel_at = [&](glm::ivec2 pixel) {
            return (fraction_of(pixel) - image_->extent().low) * pixels_a_share() /
                       static_cast<double>(1 << level) -
                   0.5;
        };
        const CellRect rect =
            rect_around(texel_at(block.begin), texel_at(block.end), divide_up(image_->size(), 1 << level));
        const Patchwork<Rgba, glm::vec4> texture{rect, image_->read(level, rect)};
        for (int y = 0; y < pixels.rows(); ++y) {
            for (int x = 0; x < pixels.columns(); ++x) {
                pixels(x, y) = texture.at(texel_at(block.begin + glm::ivec2(x, y))) + 0.5F;
            }
        }
        return pixels;
    }

    [[nodiscard]] Grid<float> sky_view(const CellRect& rect) const {
        const Dem& dem = *terrain_->dem;
        const Horizons horizons(*dem.pyramid, level_, rect,
                                placement_.cell_size(dem.size) / true_steepening(), kSkyReach);
        Grid<float> open(rect.size(), 1);
        for (int i = 0; i < kSkyDirections; ++i) {
            const Grid<float> rises = horizons.towards(sky_direction(i));
            std::ranges::transform(
                open.cells(), rises.cells(), open.cells().begin(), [](float fraction, float rise) {
                    return fraction - (valid_max(0, rise / std::sqrt(1 + (rise * rise))) / kSkyDirections);
                });
        }
        return open;
    }

    [[nodiscard]] double true_steepening() const { return std::max(placement_.measuring_scale(), 1e-30); }

    /// `rise` is for a pixel east and south.
    [[nodiscard]] Rgba ground_colour(double height, glm::dvec2 rise, double open) const {
        const glm::dvec2 gradient = rise * glm::dvec2(size_) / (uv_bounds_.size() * placement_.extent);
        switch (style_.mode) {
        case SurfaceMode::Hillshade:
            return style_.scale.at(hillshade(gradient * placement_.scale, *look_));
        case SurfaceMode::Slope:
            return style_.scale.at(glm::degrees(std::atan(glm::length(gradient) * true_steepening())));
        case SurfaceMode::Aspect:
            return rise == glm::dvec2(0)
                       ? Rgba(184)
                       : style_.scale.at(glm::degrees(std::atan2(gradient.x, -gradient.y)) + 180);
        case SurfaceMode::SkyView:
            return style_.scale.at(100 * open);
        default:
            return style_.scale.at(height);
        }
    }

    [[nodiscard]] Rgba finish(Rgba texel, double height, glm::dvec2 rise, double open) const {
        glm::dvec3 colour = glm::mix(glm::dvec3(ground_colour(height, rise, open)), glm::dvec3(texel),
                                     texel.a / 255.0 * look_->texture_opacity);
        if (const auto interval = style_.contour_interval; interval && rise != glm::dvec2(0)) {
            const double line = std::round(height / *interval);
            const double pixels_away = std::abs(height - (line * *interval)) / glm::length(rise);
            colour *= 1 - ((std::fmod(line, kIndexContourEvery) == 0 ? 0.55 : 0.3) *
                           std::max(0.0, 1 - pixels_away));
        }
        if (const auto level = look_->water_level; level && height <= *level) {
            const double depth = (*level - height) / std::max(*level - placement_.range.low,
                                                              (0.02 * placement_.range.span()) + 1e-30);
            colour = glm::mix(glm::dvec3(29, 77, 124), glm::dvec3(89, 162, 175), std::exp(-3 * depth));
        }
        return {colour + 0.5, 255};
    }

    const Terrain* terrain_;
    const Look* look_;
    Style style_;
    Placement placement_;
    Bounds uv_bounds_;
    glm::dvec2 last_;
    const ImageSource* image_;
    glm::ivec2 size_;
    int level_;
};

} // namespace

Image surface_colours(const Terrain& terrain, const Scene& scene, const Bounds& uv_bounds,
                      const Progress& progress) {
    const Baker baker(terrain, scene, uv_bounds);
    auto image = Image::unfilled(baker.size());
    const std::vector<CellRect> blocks = blocks_of(full_rect(image.size()), {256, 256});
    parallel_for(static_cast<int>(blocks.size()), [&](int i) {
        progress.report(i / static_cast<double>(blocks.size()));
        image.paste(baker.bake(blocks[i]), full_rect(blocks[i].size()), blocks[i].begin);
    });
    return image;
}

} // namespace relievo
