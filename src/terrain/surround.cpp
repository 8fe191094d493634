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

Surround surround_of(const Image& pixels) {
    CoarseMask opaque;
    for (std::size_t i = 0; i < opaque.size(); ++i) {
        opaque[i] = pixels.cells()[i].a == 255;
    }
    if (opaque.all() || opaque.none()) {
        return {};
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
    return {std::make_shared<SmallImage>(std::move(filled)), opaque};
}

} // namespace relievo
