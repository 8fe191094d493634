#include "layers/composite.hpp"
#include "support/fixtures.hpp"
#include "support/property.hpp"
#include "support/reading.hpp"

namespace relievo::test {

namespace {

/// One colour, or else a file that can no longer be read.
class PlainImage final : public ImageSource {
public:
    explicit PlainImage(std::optional<Rgba> colour) : colour_(colour) {}

    [[nodiscard]] glm::ivec2 size() const override { return {4, 4}; }
    [[nodiscard]] Image read(int /*level*/, const CellRect& rect) const override {
        return colour_ ? Image(rect.size(), *colour_) : throw Error("It is gone.");
    }

private:
    std::optional<Rgba> colour_;
};

ResolvedLayer plain(std::optional<Rgba> colour, float opacity = 1, Blend blend = Blend::Normal) {
    return {LayerKind::Imagery, opacity, blend, std::make_shared<PlainImage>(colour)};
}

Composite composite_of(std::vector<ResolvedLayer> layers) {
    return composite({.heights = pyramid_of(Grid<float>({2, 2})), .layers = std::move(layers)},
                     TexelGrid::over({glm::dvec2(0), glm::dvec2(1)}, {3, 3}));
}

// From the W3C's "Compositing and Blending Level 1", and IEC 61966-2-1.

double blended(Blend blend, double below, double above) {
    const double overlay = below <= 0.5 ? 2 * below * above : 1 - (2 * (1 - below) * (1 - above));
    return std::array{above, below * above, 1 - ((1 - below) * (1 - above)), overlay}.at(
        static_cast<int>(blend));
}

double decoded(double srgb) {
    return srgb <= 0.04045 ? srgb / 12.92 : std::pow((srgb + 0.055) / 1.055, 2.4);
}

double encoded(double linear) {
    return linear <= 0.0031308 ? linear * 12.92 : (1.055 * std::pow(linear, 1 / 2.4)) - 0.055;
}

} // namespace

TEST(Compositing, BlendsInSrgbAndThenFadesInLinearLight) {
    for_all(400, [] {
        const auto any_byte = [] { return any_int(0, 255); };
        const Rgba below(any_byte(), any_byte(), any_byte(), 255);
        const Rgba above(any_byte(), any_byte(), any_byte(), any_int(0, 1) == 0 ? 255 : any_byte());
        const double opacity = std::min(any_real(0, 1.3), 1.0);
        const auto blend = static_cast<Blend>(any_int(0, 3));
        const Rgba result = composite_of({plain(below), plain(above, opacity, blend)}).colours(1, 1);
        for (const int channel : {0, 1, 2}) {
            const double under = below[channel] / 255.0;
            const double mixed =
                std::lerp(decoded(under), decoded(blended(blend, under, above[channel] / 255.0)),
                          opacity * above.a / 255);
            RC_ASSERT(std::abs(result[channel] - (255 * encoded(mixed))) < 1.2);
        }
        RC_ASSERT(result.a == 255);
    });
}

TEST(Compositing, LeavesOutAnImageThatFailsAndNeverReadsOneThatIsHidden) {
    const ResolvedLayer broken = plain(std::nullopt);
    const Composite on_top = composite_of({plain(kRed), broken});
    EXPECT_EQ(on_top.colours(1, 1), kRed);
    EXPECT_EQ(on_top.failures, (ReadFailures{{broken.image, "It is gone."}}));
    EXPECT_TRUE(composite_of({broken, plain(kRed)}).failures.empty());
    EXPECT_EQ(composite_of({}).colours(1, 1), kClay);
}

TEST(Compositing, OnlyAHillshadeDependsOnTheSunAndTheExaggeration) {
    const Folder folder;
    const Terrain terrain =
        load_terrain({.dem = {{write_raster(folder / "a.tif", hills({90, 70}), utm(30))}}}, {});
    for (const Named<LayerKind>& each : kComputedLayers) {
        const auto stack = [&](const Look& look, const Relief& relief) {
            return stack_of(terrain, {{.kind = each.value}}, look, place(*terrain.dem, relief),
                            terrain.dem->pyramid);
        };
        const bool follows = each.value == LayerKind::Hillshade;
        EXPECT_EQ(stack({.sun_azimuth = 10}, {}) != stack({}, {}), follows) << each.key;
        EXPECT_EQ(stack({}, {.vertical = {VerticalScale::Form::Exaggeration, 3}}) != stack({}, {}), follows)
            << each.key;
        EXPECT_EQ(stack({.contours = true}, {.size = 731}), stack({}, {})) << each.key;
    }
}

TEST(Compositing, TilesAreAsFineAsTheFinestLayerThatShows) {
    const Folder folder;
    const Layer fine{.image = {{write_image(folder / "fine.png", quadrants({900, 900}))}}};
    const Layer coarse{.image = {{write_image(folder / "coarse.png", quadrants({30, 30}))}}};
    Layer faint = coarse;
    faint.style.opacity = 0.5;
    const Terrain terrain = load_terrain(
        {{{write_raster(folder / "a.tif", hills({31, 31}), utm(30))}}, {fine.image, coarse.image}}, {});
    const auto density = [&](const Layers& layers) {
        return stack_of(terrain, layers, {}, place(*terrain.dem, {}), terrain.dem->pyramid).layout.density.x;
    };
    EXPECT_EQ(density({fine, faint}), 30);
    EXPECT_EQ(density({fine, coarse}), 1);
    EXPECT_GE(density({{.kind = LayerKind::Slope}, faint}), 4);
}

} // namespace relievo::test
