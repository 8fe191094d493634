#include "io/images/resample_image.hpp"

namespace relievo {

Image resample_image(const ImageSource& image, const TexelGrid& texels) {
    const glm::ivec2 size = image.size();
    const glm::dvec2 pixels_per_uv = glm::dvec2(size) / image.extent().size();
    const int coarsest = std::bit_width(static_cast<unsigned>(std::max(size.x, size.y) - 1));
    const int level = std::min(level_for(pixels_per_uv * texels.spacing), coarsest);

    const glm::dvec2 samples_per_uv = pixels_per_uv / static_cast<double>(1 << level);
    const Resampler resampler(texels, divide_up(size, 1 << level), samples_per_uv,
                              -image.extent().low * samples_per_uv - 0.5);
    const Image pixels = image.read(level, resampler.source_rect());
    if (resampler.aligned()) {
        return resampler.nearest(pixels);
    }

    // Premultiplied, so that transparent pixels lend no colour.
    auto weighted = Grid<glm::vec4>::unfilled(pixels.size());
    std::ranges::transform(pixels.cells(), weighted.cells().begin(), [](Rgba pixel) {
        return glm::vec4(pixel.r, pixel.g, pixel.b, 1) * static_cast<float>(pixel.a);
    });
    const Grid<glm::vec4> mixed = resampler.bilinear(weighted);
    auto result = Image::unfilled(mixed.size());
    std::ranges::transform(mixed.cells(), result.cells().begin(), [](const glm::vec4& sum) {
        return sum.a < 0.5F ? Rgba(0)
                            : Rgba(glm::min(glm::vec4(glm::vec3(sum) * (1 / sum.a), sum.a) + 0.5F, 255.0F));
    });
    return result;
}

Rgba mean_colour(Image pixels) {
    const bool any = std::ranges::any_of(pixels.cells(), [](Rgba pixel) { return pixel.a > 0; });
    while (area(pixels.size()) > 1) {
        pixels = downsample(pixels);
    }
    return any ? pixels(0, 0) : Rgba(128, 128, 128, 0);
}

} // namespace relievo
