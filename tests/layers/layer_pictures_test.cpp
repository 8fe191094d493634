#include "support/pictures.hpp"
#include "support/reading.hpp"

#include <gmock/gmock.h>

#include <numbers>

namespace relievo::test {

// Layers through the real program: its flags, its pictures, and the textures that it exports.
namespace {

/// 256 x 256 cells of 10 m: a plain at 30 m in the north, and two hollows in rolling ground to its south.
class Layered : public Picture {
protected:
    /// Unlit and from above, so that a pixel is the ground's own colour.
    Image map(const Words& flags) {
        return render(Words{dem, "--camera", "top", "--resolution", "1024x1024", "--lighting", "0",
                            "--quality", "draft"} +
                      flags);
    }

    Image baked(const Words& flags) {
        const Outcome outcome = relievo(
            Words{"export", dem, "-o", folder / "a.obj", "--max-triangles", "50", "--lighting", "0"} + flags);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return read_image(folder / "a-texture.png");
    }

    static double height_at(int x, int y) {
        return 30 + (25 * std::cos(x * std::numbers::pi / 64) *
                     std::pow(std::sin(std::max(y - 60, 0) * std::numbers::pi / 196), 2));
    }

    const std::string dem = write_raster(folder / "dem.tif", heights_from({256, 256}, height_at),
                                         {.transform = {{-5, 10, 0, 5, 0, -10}}});
    const std::string paint = texture(quadrants({128, 128}));
    const std::string grey = write_image(folder / "grey.png", Image({4, 4}, Rgba(128, 128, 128, 255)));
};

void expect_colour(Rgba seen, Rgba expected) {
    for (const int channel : {0, 1, 2}) {
        EXPECT_NEAR(seen[channel], expected[channel], 1) << channel;
    }
}

} // namespace

TEST_F(Layered, EachStyleGoesToTheLayerBeforeIt) {
    const glm::ivec2 north_west(200, 100);
    expect_colour(map({"--layer", paint, "--layer", grey})[north_west], Rgba(128));
    expect_colour(map({"--layer", grey, "--style", "blend=multiply", "--layer", paint})[north_west], kRed);
    expect_colour(map({"--layer", paint, "--layer", grey, "--style", "Blend=Multiply"})[north_west],
                  {110, 15, 15, 255});
    expect_colour(map({"--layer", paint, "--style", "flip-texture=on", "--layer", grey, "--style",
                       "visible=off"})[north_west],
                  kBlue);
    expect_colour(
        map({paint, "--layer", "clay", "--style", "colour=000000", "--style", "opacity=0.5"})[north_west],
        {161, 19, 19, 255});
}

TEST_F(Layered, ClassesChangeColourAtTheirBreaks) {
    const Image picture = map({"--layer", "tint", "--style", "ramp=grey", "--style", "classes=20,40"});
    for (int x = 2; x < 1024; x += 5) {
        const double height =
            30 + (25 * std::cos((x + 0.5) * 255 / 1024 * std::numbers::pi / 64)); // On row 158.
        if (std::abs(std::abs(height - 30) - 10) > 0.7) {
            expect_colour(picture(x, 634), Rgba((height > 20 ? 128 : 0) + (height > 40 ? 127 : 0)));
        }
    }
}

TEST_F(Layered, AnExportHasTheColoursOfTheScreen) {
    for (const Words& flags : {Words{paint, "--texture-opacity", "0.5"},
                               {"--surface", "aspect"},
                               {"--surface", "slope", "--contours", "5"},
                               {paint, "--layer", "sky-view", "--style", "blend=overlay", "--layer",
                                "hillshade", "--style", "blend=multiply", "--sun", "70,20"}}) {
        EXPECT_LT(mean_difference(baked(flags), map(flags)), 0.5) << testing::PrintToString(flags);
    }
}

TEST_F(Layered, AnExportFloodsOnlyWhatTheScreenDoes) {
    const Words flags{"--layer", "clay", "--water", "20", "--flood-from", "640,-1580"};
    const Image screen = map(flags);
    const Image texture = baked(flags);
    const auto is_water = [](Rgba pixel) { return pixel.b > pixel.r; };
    EXPECT_TRUE(is_water(texture(257, 634)));
    EXPECT_FALSE(is_water(texture(771, 634))) << "the other hollow";
    const auto wet = std::ranges::count_if(screen.cells(), is_water);
    EXPECT_NEAR(std::ranges::count_if(texture.cells(), is_water), wet, 0.01 * wet);
}

TEST_F(Layered, LightingMixesTheLitPictureWithThePlainOne) {
    const auto at = [&](const char* lighting) {
        return map({paint, "--sun", "90,4", "--lighting", lighting})(130, 634);
    };
    EXPECT_EQ(at("0"), kBlue);
    EXPECT_GT(glm::distance(glm::vec4(at("1")), glm::vec4(kBlue)), 20);
    expect_colour(at("0.5"), Rgba((glm::ivec4(at("0")) + glm::ivec4(at("1"))) / 2));
}

TEST_F(Layered, AWrongStyleIsAWrongCallThatSaysWhy) {
    Words crowd;
    for (int i = 0; i < 40; ++i) {
        crowd = crowd + Words{"--layer", "clay"};
    }
    for (const auto& [flags, cause] :
         {std::pair(Words{"--style", "opacity=1", "--layer", "tint"}, "must follow the --layer"),
          {{"--layer", "tint", "--style", "opacity"}, "KEY=VALUE"},
          {{"--layer", "tint", "--style", "opacty=1"}, "one of the keys opacity"},
          {{"--layer", "tint", "--style", "opacity=2"}, "from 0 to 1"},
          {{"--layer", "slope", "--style", "classes=30,5"}, "rising breaks"},
          {{"--layer", "aspect", "--style", "ramp=magma"}, "does not apply"},
          {crowd, "at most 32 layers"}}) {
        const Outcome outcome = relievo(Words{"render", dem, "-o", folder / "x.png"} + flags);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, testing::HasSubstr(cause));
    }
    EXPECT_THAT(relievo({"render", dem, "--layer", paint, "-o", paint}).err,
                testing::HasSubstr("also an input"));
}

} // namespace relievo::test
