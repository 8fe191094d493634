// The shape, place and sharpness of the terrain, in small pictures through the real program.
#include "support/pictures.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

namespace relievo::test {
namespace {

/// The share of pixels whose brightness is found nowhere within two pixels in `reference`.
double fraction_out_of_place(const Image& image, const Image& reference) {
    constexpr int kFiltering = 10; // Grey levels: a thin highlight may be averaged differently.
    int strays = 0;
    for (int y = 0; y < image.rows(); ++y) {
        for (int x = 0; x < image.columns(); ++x) {
            const Image near = reference.crop(CellRect{{x, y}, {x + 1, y + 1}}.grown(2));
            const auto [darkest, lightest] =
                std::ranges::minmax(near.cells(), {}, [](Rgba pixel) { return pixel.g; });
            strays +=
                image(x, y).g + kFiltering < darkest.g || image(x, y).g - kFiltering > lightest.g ? 1 : 0;
        }
    }
    return static_cast<double>(strays) / image.cells().size();
}

double linear(int srgb) {
    return std::pow(((srgb / 255.0) + 0.055) / 1.055, 2.4);
}

} // namespace

TEST_F(Picture, FromAboveTheTextureLooksLikeItsFile) {
    const Image paint = quadrants({90, 50});
    const Words files{heightmap(Grid<float>({31, 21}, 0.3F)), "--texture", texture(paint), "--camera", "top"};
    for (const Words& mesh : {Words{}, Words{"--num", "3"}, Words{"--num", "130", "--sampling", "nearest"}}) {
        const Image seen = render(files + mesh);
        EXPECT_EQ(std::ranges::count(seen.cells(), kLoud), 0) << "no margin";
        const Image expected = quadrants({240, 160});
        for (const int y : {0, 77, 82, 159}) {
            for (const int x : {0, 117, 122, 239}) {
                EXPECT_TRUE(same_hue(seen(x, y), expected(x, y))) << x << "," << y;
            }
        }
    }
}

TEST_F(Picture, LevelGroundUnderTheDefaultSunKeepsATexturesGrey) {
    const Image seen =
        render({heightmap(Grid<float>({31, 21}, 0.3F)), "--texture", grey_texture(), "--camera", "top"});
    EXPECT_LT(mean_difference(seen, Image(seen.size(), Rgba(128))), 4);
}

TEST_F(Picture, ReliefIsNotMirrored) {
    // One hill, in the north-east. Its north-west flank faces the sun.
    const auto hill = [](int x, int y) { return std::max(0.0, 1 - (std::hypot(x - 90, y - 20) / 18)); };
    const Words files{heightmap(heights_from({121, 81}, hill)), "--texture", grey_texture()};
    for (const Words& mesh : {Words{}, Words{"--num", "40"}}) {
        const Image top = render(files + mesh + Words{"--camera", "top"});
        const int flat = top(60, 120).g;
        EXPECT_GT(top(168, 28).g, flat + 10);
        EXPECT_LT(top(192, 52).g, flat - 30);
        EXPECT_NEAR(top(48, 28).g, flat, 1);

        // From the south at half its height, it stands to the right; from the east, to the right as well.
        for (const char* camera : {"0,10,120,0,0", "120,10,0,270,0"}) {
            const Image side = render(files + mesh + Words{"--camera", camera});
            const auto horizon = side.row(78);
            EXPECT_EQ(std::ranges::count(horizon.first(120), kLoud), 120) << camera;
            EXPECT_LT(std::ranges::count(horizon.last(120), kLoud), 110) << camera;
        }
    }
}

TEST_F(Picture, SlopesAreLitByTheCosineLawInLinearLight) {
    // A plane that rises 30 units over 100 towards the east, so it faces the west by 16.7 degrees.
    const Words scene{heightmap(heights_from({61, 41}, [](int x, int) { return x / 60.0; })),
                      "--texture",
                      grey_texture(),
                      "--height",
                      "30",
                      "--camera",
                      "top"};
    const auto light = [&](double azimuth) {
        return linear(render(scene + Words{"--sun", fmt::format("{},45", azimuth)})(120, 80).g);
    };
    const auto cosine = [](double azimuth) {
        return glm::dot(glm::normalize(glm::dvec3(-0.3, 1, 0)), direction(azimuth, 45));
    };
    const double fraction = (light(240) - light(90)) / (light(270) - light(90));
    EXPECT_NEAR(fraction, (cosine(240) - cosine(90)) / (cosine(270) - cosine(90)), 0.04);
    EXPECT_NEAR((light(0) - light(90)) / (light(270) - light(90)), 0.5, 0.04);
    EXPECT_EQ(light(0), light(180));
}

TEST_F(Picture, ASmoothSurfaceMirrorsTheSunAndMetalTintsIt) {
    const Words scene{heightmap(Grid<float>({9, 9}, 0.0F)),
                      "--texture",
                      texture(Image({4, 4}, Rgba(14, 14, 100, 255))),
                      "--camera",
                      "0,20,20,0,-45",
                      "--sun",
                      "0,45"};
    const Image matte = render(scene);
    EXPECT_NEAR(matte(120, 80).b, matte(40, 80).b, 6);
    const Image polished = render(scene + Words{"--smoothness", "0.8"});
    EXPECT_GT(polished(120, 80).r, polished(40, 80).r + 120);
    const Image metal = render(scene + Words{"--smoothness", "0.4", "--metallic", "1"});
    EXPECT_TRUE(same_hue(metal(120, 80), kBlue));
    EXPECT_GT(metal(120, 80).b, metal(5, 155).b + 40);
    EXPECT_LT(mean_difference(matte, render(scene + Words{"--smoothness", "0.001"})), 0.1)
        << "the two shaders agree";
}

TEST_F(Picture, NoCrackShowsTheBackground) {
    const Words dem{heightmap(rough_heights({1203, 917}, 6)), "--resolution", "500x400", "--quality",
                    "draft"};
    for (const Words& view :
         {Words{"--camera", "0,40,5,20,-80"},
          Words{"--camera", "3,130,0,200,-88", "--height", "120", "--size", "300"},
          Words{"--camera", "-20,17,10,100,-50", "--texture", texture(quadrants({3000, 3000}))}}) {
        const Image seen = render(dem + view);
        EXPECT_EQ(std::ranges::count(seen.cells(), kLoud), 0) << view[1];
    }
}

TEST_F(Picture, TilesOfAPlaneShowNoSeam) {
    const std::string dem = write_raster(
        folder / "a.tif", heights_from({1500, 1100}, [](int x, int y) { return (2.0 * x) + y; }), utm(10));
    for (const char* quality : {"draft", "normal"}) {
        const Image seen =
            render({dem, "--texture", texture(Image({2500, 2500}, Rgba(128, 128, 128, 255))), "--camera",
                    "-30,14,25,50,-30", "--resolution", "600x400", "--quality", quality});
        int roughest = 0;
        for (int y = 200; y < 399; ++y) {
            for (int x = 0; x < 599; ++x) {
                roughest = std::max({roughest, std::abs(seen(x, y).g - seen(x + 1, y).g),
                                     std::abs(seen(x, y).g - seen(x, y + 1).g)});
            }
        }
        EXPECT_LE(roughest, 1) << quality;
    }
}

TEST_F(Picture, AVoidIsAHoleOfItsOwnSizeWithNoDarkRim) {
    const auto ground = [](int x, int y) { return std::hypot(x - 800, y - 300) < 150 ? kVoid : 500; };
    const Image seen = render({write_raster(folder / "a.tif", heights_from({1201, 801}, ground), {}),
                               "--camera", "top", "--quality", "draft"});
    EXPECT_EQ(seen(160, 60), kLoud);
    const auto holes = std::ranges::count(seen.cells(), kLoud);
    EXPECT_NEAR(std::sqrt(holes / 3.1416), 30, 1);
    EXPECT_EQ(std::ranges::count(seen.cells(), seen(10, 10)) + holes, 240 * 160);
}

TEST_F(Picture, AutomaticDetailMatchesTheFullResolutionGrid) {
    const Words scene{heightmap(rough_heights({513, 513}, 8)), "--resolution", "480x320"};
    for (const char* camera : {"home", "-20,22,30,30,-20"}) {
        const Words view = scene + Words{"--camera", camera};
        const Image full = render(view + Words{"--num", "256"});
        const Image automatic = render(view);
        EXPECT_LT(fraction_out_of_place(automatic, full), 0.002) << camera;
        EXPECT_LT(fraction_out_of_place(full, automatic), 0.002) << camera;
        EXPECT_GT(fraction_out_of_place(full, render(view + Words{"--num", "32"})), 0.02)
            << "a coarse grid would not pass";
    }
}

TEST_F(Picture, RepeatsToThePixelAndMatchesWhenStreamed) {
    Grid<float> heights = rough_heights({2400, 2000}, 9);
    std::ranges::for_each(heights.cells(), [](float& height) { height *= 3000; });
    const Words view{write_raster(folder / "a.tif", heights, utm(10)), "--camera", "-20,14,30,30,-20"};
    const Image in_memory = render(view);
    EXPECT_EQ(mean_difference(render(view), in_memory), 0);
    EXPECT_EQ(mean_difference(render(view + Words{"--memory", "96"}), in_memory), 0);

    Format format = utm(10);
    format.overviews = true;
    write_raster(folder / "a.tif", heights, format);
    const Image from_overviews = render(view + Words{"--memory", "96"});
    EXPECT_EQ(mean_difference(render(view + Words{"--memory", "96"}), from_overviews), 0);
    EXPECT_LT(mean_difference(from_overviews, in_memory), 3);
}

TEST_F(Picture, ATextureBeyondTheGlLimitIsSharpUpClose) {
    // Stripes two pixels wide, 20,000 pixels over 100 units: the 240-pixel picture spans 0.2 units, or ten
    // pairs.
    const Image stripes = image_from({20000, 200}, [](int x, int) { return x % 4 < 2 ? kRed : kGreen; });
    const std::string camera = fmt::format("30,{},0,0,-90", distance_spanning(0.2 / 1.5));
    const Words scene{heightmap(Grid<float>({201, 3}, 0.0F)), "--camera", camera, "--texture"};
    for (const Words& files :
         {Words{texture(stripes)}, Words{texture(stripes), "--num", "2"},
          Words{write_image(folder / "a.tif", stripes, {.driver = "GTiff"}), "--memory", "64"}}) {
        const Image seen = render(scene + files);
        for (int x = 6; x < 240; x += 12) {
            ASSERT_TRUE(same_hue(seen(x, 80), x % 24 < 12 ? kRed : kGreen)) << x << " " << files.back();
        }
    }
}

TEST_F(Picture, HoldsSteadyAtArmsLengthOnAContinent) {
    // 4,000 km wide, in metres. Two metres up in the far corner, on the line between two colours.
    const std::string dem = write_raster(folder / "a.tif", Grid<float>({1001, 1001}, 0.0F),
                                         {.transform = {{0, 4000, 0, 0, 0, -4000}}});
    const Image paint = image_from({1000, 4}, [](int x, int) { return x < 990 ? kRed : kGreen; });
    const Words scene{dem,         "--texture", texture(paint),    "--size",  "4000000",
                      "--quality", "draft",     "--colour-levels", "--camera"};
    // The eastern edge, 2,000 km from the origin, must move by the same pixels for each 10 cm.
    for (int step = 0; step < 4; ++step) {
        const Image seen = render(scene + Words{fmt::format("{},2,1900000,0,-90", 2e6 - (0.1 * step))});
        const double pixels_per_metre = 160 / Camera().span_at(2);
        EXPECT_NEAR(240 - std::ranges::count(seen.row(80), kLoud), 120 + (0.1 * step * pixels_per_metre), 1);
    }
}

TEST_F(Picture, NothingClipsOrFightsFromAHandsHeightToTheHorizon) {
    // 100 km of plain, with a red ridge 90 km away hiding a green one just behind it.
    const auto ridges = [](int, int y) { return y == 50 || y == 47 ? 6000 : 0; };
    const std::string dem = write_raster(folder / "a.tif", heights_from({1001, 1001}, ridges),
                                         {.transform = {{0, 100, 0, 0, 0, -100}}});
    const Image paint = image_from({4, 1000}, [](int, int y) { return y < 48 ? kGreen : kRed; });
    const Words scene{dem,     "--texture", texture(paint), "--size", "100000", "--camera", "0,0.2,45000,0,0",
                      "--sun", "180,45",    "--quality",    "draft"};
    for (const Words& driver :
         {Words{}, Words{"MESA_GL_VERSION_OVERRIDE=3.3", "MESA_EXTENSION_OVERRIDE=-GL_ARB_clip_control"} +
                       mesa_only()}) {
        const Image seen = render(scene, driver);
        for (int y = 72; y < 160; ++y) {
            for (int x = 60; x < 180; ++x) {
                ASSERT_TRUE(same_hue(seen(x, y), kRed)) << x << "," << y << " " << driver.size();
            }
        }
    }
}

TEST_F(Picture, NormalQualitySmoothsEdgesAndDistantTexture) {
    const Image checks = image_from(
        {1024, 1024}, [](int x, int y) { return (x + y) % 2 == 0 ? Rgba(255) : Rgba(0, 0, 0, 255); });
    const Words flat{heightmap(Grid<float>({9, 9}, 0.0F)), "--texture"};
    const Image blended = render(flat + Words{texture(checks)});
    EXPECT_LT(
        mean_difference(blended, render(flat + Words{texture(Image({4, 4}, Rgba(188, 188, 188, 255)))})),
        0.3);

    const auto partly_covered = [](const Image& image) {
        return std::ranges::count_if(image.cells(), [](Rgba pixel) { return pixel.g > 20 && pixel.g < 160; });
    };
    EXPECT_GT(partly_covered(blended), 80);
    EXPECT_EQ(partly_covered(render(flat + Words{texture(checks), "--quality", "draft"})), 0);
    EXPECT_LT(mean_difference(render(flat + Words{texture(checks), "--quality", "best"}), blended), 1);
}

TEST_F(Picture, WireframeDrawsTheGridsOwnEdges) {
    const Image seen = render({heightmap(Grid<float>({31, 21}, 0.0F)), "--texture", grey_texture(),
                               "--camera", "top", "--num", "1", "--wireframe"});
    const int plain = seen(90, 20).g;
    EXPECT_LT(seen(120, 20).g, plain - 25) << "the middle column";
    EXPECT_LT(seen(30, 20).g, plain - 25) << "the diagonal from north-west to south-east";
    EXPECT_EQ(seen(30, 60).g, plain) << "and not the other";
}

TEST_F(Picture, WithNoFileShowsTheSample) {
    const Image seen = render({});
    EXPECT_NEAR(std::ranges::count(seen.cells(), kLoud), 0.55 * 240 * 160, 0.15 * 240 * 160);
    EXPECT_GT(mean_difference(render({"--colour-levels"}), seen), 5);
}

} // namespace relievo::test
