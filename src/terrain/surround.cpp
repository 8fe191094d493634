#include "terrain/surround.hpp"

#include "core/heights.hpp"
#include "terrain/heights/samples.hpp"

namespace relievo {
namespace {

class SmallImage final : public ImageSource {
public:
    explicit SmallImage(Image pixels) : pixels_(std::move(pixels)) {}

    [[nodiscard]] glm::ivec2 size() const override { return pixels_.size(); }
    [[nodiscard]] Image read(int level, const CellRect& rect) const override {
        Image pixels = pixels_;
        for (int i = 0; i < level; ++i) {
            pixels = downsample(pixels);
        }
        return pixels.crop(rect);
    }

private:
    Image pixels_;
};

} // namespace

std::shared_ptr<const ImageSource> surround_of(const ImageSource& image) {
    constexpr int kBlurSide = 64;
    constexpr int kWidestStrip = 6;
    const auto opaque = [](const Image& part) {
        return std::ranges::all_of(part.cells(), [](Rgba pixel) { return pixel.a == 255; });
    };
    Image pixels =
        sample_image(image, TexelGrid::over({glm::dvec2(0), glm::dvec2(1)}, {kBlurSide, kBlurSide}));
    if (opaque(pixels) || !opaque(pixels.crop(full_rect(pixels.size()).grown(-kWidestStrip)))) {
        return nullptr;
    }
    Image filled(pixels.size(), Rgba(255));
    for (int channel = 0; channel < 3; ++channel) {
        auto values = Grid<float>::unfilled(pixels.size());
        std::ranges::transform(pixels.cells(), values.cells().begin(), [=](Rgba pixel) {
            return pixel.a > 127 ? static_cast<float>(pixel[channel]) : kVoid;
        });
        values = with_voids_filled(std::move(values));
        for (std::size_t i = 0; i < values.cells().size(); ++i) {
            filled.cells()[i][channel] =
                static_cast<std::uint8_t>(std::clamp(values.cells()[i], 0.0F, 255.0F));
        }
    }
    return std::make_shared<SmallImage>(std::move(filled));
}

} // namespace relievo
