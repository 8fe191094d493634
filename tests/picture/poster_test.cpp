// Pages, their type, and the light and the lens of the best pictures.
#include "picture/page/contour_labels.hpp"
#include "support/exporting.hpp"
#include "support/pictures.hpp"
#include "support/property.hpp"
#include "support/reading.hpp"
#include "text/painting.hpp"
#include "text/typesetting.hpp"

namespace relievo::test {
namespace {

/// Round the pixels in which two pictures differ.
Bounds changed_between(const Image& a, const Image& b) {
    Bounds changed;
    for (const CellRect& pixel : blocks_of(full_rect(a.size()), {1, 1})) {
        if (a[pixel.begin] != b[pixel.begin]) {
            changed.include(glm::dvec2(pixel.begin));
        }
    }
    return changed;
}

class Poster : public Picture {
protected:
    std::string save(const std::string& name, const Words& flags) {
        const Outcome outcome =
            relievo(Words{"render", dem, "--quality", "draft", "-o", folder / name} + flags);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return folder / name;
    }

    const std::string dem = measured(hills({120, 90}));
};

} // namespace

TEST_F(Poster, PaperGivesThePixelsTheMarginAndTheDotsPerInchInTheFile) {
    const Words page{"--paper",  "A5",    "--orientation", "portrait", "--dpi",        "100",
                     "--layout", "plain", "--margin",      "25.4",     "--background", "ff00ff"};
    const Image png = read_image(save("a.png", page));
    EXPECT_EQ(png.size(), glm::ivec2(583, 827));
    EXPECT_EQ(changed_between(png, Image(png.size(), Rgba(255))), (Bounds{{100, 100}, {482, 726}}));
    EXPECT_THAT(run({"pngcheck", "-v", folder / "a.png"}).out, testing::HasSubstr("(100 dpi)"));
    EXPECT_THAT(run({"file", save("a.jpg", page)}).out, testing::HasSubstr("(DPI), density 100x100"));
    EXPECT_THAT(run({"gdalinfo", save("a.tif", {"--dpi", "150"})}).out,
                testing::HasSubstr("XRESOLUTION=150"));
    EXPECT_LT(read_image(save("b.png", page + Words{"--frame", "on"}))(300, 97).r, 128);

    const Outcome huge = relievo({"render", "--paper", "a0", "--dpi", "600", "-o", folder / "no.png"});
    EXPECT_EQ(huge.status, 2);
    EXPECT_THAT(huge.err, testing::HasSubstr("lower the dots per inch"));
}

TEST_F(Poster, APdfHasItsPapersSizeItsTextAsTextAndThePngsPicture) {
    const Words page{"--paper",   "a4",         "--dpi",    "72",   "--title", "Zürich 山 <b>%s",
                     "--caption", "שלום",       "--credit", "© Me", "--label", "500600,4999500,Hut, upper",
                     "--legend",  "--scale-bar"};
    const std::string pdf = save("a.pdf", page);
    EXPECT_THAT(run({"pdfinfo", pdf}).out, testing::HasSubstr("(A4)"));
    const std::string words = run({"pdftotext", pdf, "-"}).out;
    for (const char* expected : {"Zürich", "山", "<b>%s", "© Me", "Hut, upper", "Elevation", "ש"}) {
        EXPECT_THAT(words, testing::HasSubstr(expected));
    }
    ASSERT_EQ(run({"pdftoppm", "-r", "72", "-png", "-singlefile", pdf, folder / "back"}).status, 0);
    const Image png = read_image(save("a.png", page));
    // Poppler resamples it, since A4 is no whole number of points.
    const auto quartered = [&](const Image& image) {
        return downsample(downsample(image.crop(full_rect(png.size()))));
    };
    EXPECT_LT(mean_difference(quartered(read_image(folder / "back.png")), quartered(png)), 2);
}

TEST(Type, IsShaped) {
    const auto parts = [](const std::string& words) {
        return std::ranges::count_if(letter_outlines(words, {1e5, 1e5}),
                                     [](const Ring& ring) { return area_of(ring) > 0; });
    };
    EXPECT_EQ(parts("س ل م"), 3);
    EXPECT_EQ(parts("سلم"), 1) << "Arabic letters join";
    EXPECT_LT(size_of({"AV"}).x, size_of({"A"}).x + size_of({"V"}).x - 0.3) << "a kerned pair";
    EXPECT_EQ(size_of({"e\u0301"}), size_of({"é"}));
    EXPECT_EQ(missing_glyphs_note("a\xFF山"), "");
    EXPECT_NE(missing_glyphs_note("\U0010FFF0"), "");
}

TEST_F(Poster, NoLayoutPutsWordsOrKeysOnItsMapHoweverLongTheyAre) {
    std::string long_words;
    for (int i = 0; i < 25; ++i) {
        long_words += "Ridges and valleys ";
    }
    for (const char* layout : {"atlas", "gallery", "column"}) {
        for (const char* size : {"500x360", "300x520"}) {
            const Words page{"--layout",
                             layout,
                             "--resolution",
                             size,
                             "--legend",
                             "--scale-bar",
                             "--north-arrow",
                             "--camera",
                             "0,50,0,0,-90,20",
                             "--lighting",
                             "0",
                             "--frame",
                             "off",
                             "--layer",
                             texture(Image({2, 2}, kLoud)),
                             "--style",
                             "legend=off",
                             "--layer",
                             "slope",
                             "--style",
                             "opacity=0.2"};
            const Image brief = read_image(save("a.png", page + Words{"--title", "A", "--caption", "B"}));
            const Image wordy = read_image(save("b.png", page + Words{"--title", long_words, "--caption",
                                                                      long_words, "--credit", long_words}));
            Bounds map;
            for (const CellRect& pixel : blocks_of(full_rect(brief.size()), {1, 1})) {
                if (const Rgba colour = brief[pixel.begin]; std::min(colour.r, colour.b) > colour.g + 80) {
                    map.include(glm::dvec2(pixel.begin));
                }
            }
            const CellRect rect{map.low, map.high + 1.0};
            EXPECT_GT(map.area(), 0.4 * area(brief.size())) << layout;
            EXPECT_TRUE(std::ranges::all_of(wordy.crop(rect).cells(), [](Rgba colour) {
                return std::min(colour.r, colour.b) > colour.g + 80;
            })) << layout;
            const Bounds words = changed_between(brief, wordy);
            EXPECT_TRUE(!words.empty() && words.low.x > 10 && words.low.y > 10 &&
                        words.high.x < brief.columns() - 10 && words.high.y < brief.rows() - 10)
                << layout;
        }
    }
}

TEST_F(Poster, EachKeyGoesWhereItIsPut) {
    const Words page{"--resolution", "720x720", "--camera", "top"};
    const Image plain = read_image(save("a.png", page));
    for (const std::string key : {"--legend", "--scale-bar", "--north-arrow"}) {
        const Bounds changed =
            changed_between(read_image(save("b.png", page + Words{key, key + "-at", "0.3,0.4"})), plain);
        EXPECT_LT(glm::distance(changed.centre(), {216, 288}), 1.5) << key;
    }
}

TEST(Labels, KeepClearOfEachOtherAndInsideTheMap) {
    std::size_t leaders = 0;
    for_all(20, [&] {
        std::vector<PlaceLabel> places(any_int(1, 25));
        for (PlaceLabel& place : places) {
            place = {{any_real(100, 300), any_real(0, 150)}, std::string(any_int(1, 12), 'm')};
        }
        std::vector<Bounds> boxes{{{0, 0}, {120, 80}}};
        for (const auto& item : draw_labels(places, {}, {{0, 0}, {400, 300}}, boxes)) {
            if (const auto* text = std::get_if<Lettering>(&item)) {
                const Bounds box{text->at, text->at + size_of(*text)};
                RC_ASSERT(box.low.x >= 0 && box.low.y >= 0 && box.high.x <= 400);
                RC_ASSERT(
                    std::ranges::none_of(boxes, [&](const Bounds& other) { return other.touches(box); }));
                RC_ASSERT(std::ranges::none_of(
                    places, [&](const PlaceLabel& place) { return box.contains(place.at); }));
                boxes.push_back(box);
            } else {
                ++leaders;
            }
        }
        RC_ASSERT(static_cast<double>(boxes.size() - 1) >= 0.7 * places.size());
    });
    EXPECT_GT(leaders, 10);
}

TEST(Labels, OfContoursLieAlongTheirOwnLinesAndReadUpright) {
    const auto cone = std::make_shared<HeightSampler>(pyramid_of(
        heights_from({201, 201}, [](int x, int y) { return 1500 - (10 * std::hypot(x - 100, y - 100)); })));
    const TerrainCollider collider{{.extent = {100, 100}, .scale = 0.01, .range = {0, 1500}}, cone, cone};
    const auto labels =
        find_contour_labels(collider, {top_view(collider.placement.bounds(), 1), {600, 600}}, 250, {}, 600);
    EXPECT_GT(labels.size(), 6);
    for (const ContourLabel& label : labels) {
        const glm::dvec2 outward = label.at - 300.0;
        EXPECT_NEAR(std::stod(replaced(label.words, ",", "")), 1500 - (glm::length(outward) / 0.3), 2);
        EXPECT_NEAR(glm::dot(glm::normalize(outward), {std::cos(label.angle), std::sin(label.angle)}), 0,
                    0.05);
        EXPECT_GE(std::cos(label.angle), 0);
        EXPECT_NE(label.words, "500") << "under water";
    }
}

TEST_F(Picture, AtBestQualityASunlitSlopeLendsItsColourToTheShadeOpposite) {
    // A valley with a red east side in the sun, and a white west side in shade.
    const std::string valley =
        measured(heights_from({101, 101}, [](int x, int) { return 10 * std::abs(x - 50); }));
    const Words scene{valley,
                      "--camera",
                      "top",
                      "--sun",
                      "270,40",
                      "--texture",
                      texture(image_from({64, 64}, [](int x, int) {
                          return x < 32 ? Rgba(220, 220, 220, 255) : Rgba(240, 20, 20, 255);
                      }))};
    const Rgba normal = render(scene)(90, 80);
    const Rgba best = render(scene + Words{"--quality", "best"})(90, 80);
    EXPECT_LT(std::abs(normal.r - normal.g), 10);
    EXPECT_GT(best.r, best.g + 15);
}

TEST_F(Picture, DepthOfFieldBlursAllButTheFocus) {
    const Words scene{heightmap(Grid<float>({9, 9}, 0.0F)),
                      "--resolution",
                      "300x400",
                      "--camera",
                      "0,30,45,0,-45",
                      "--lighting",
                      "0",
                      "--texture",
                      texture(image_from({400, 400}, [](int x, int) {
                          return x % 2 == 0 ? Rgba(255) : Rgba(0, 0, 0, 255);
                      }))};
    const Image sharp = render(scene);
    const auto change = [&](const Image& image, int row) {
        return mean_difference(image.crop({{100, row}, {200, row + 2}}),
                               sharp.crop({{100, row}, {200, row + 2}}));
    };
    for (const Words& environment :
         {Words(), mesa_only() + Words{"MESA_EXTENSION_OVERRIDE=-GL_ARB_clip_control"}}) {
        const Image middle = render(scene + Words{"--depth-of-field", "1"}, environment);
        EXPECT_LT(change(middle, 199), 2);
        EXPECT_GT(std::min(change(middle, 40), change(middle, 360)), 15);
    }
    const Image near = render(scene + Words{"--depth-of-field", "1", "--focus-at", "0.5,0.9"});
    EXPECT_LT(change(near, 359), 2);
    EXPECT_GT(change(near, 199), 15);
}

TEST_F(Poster, PaperMayBeInInchesOrCentimetres) {
    EXPECT_EQ(read_image(save("a.png", {"--paper", "11x14in", "--dpi", "20"})).size(), glm::ivec2(220, 280));
    EXPECT_EQ(read_image(save("a.png", {"--paper", "25.4X12.7 CM", "--dpi", "20"})).size(),
              glm::ivec2(200, 100));
    EXPECT_THAT(relievo({"render", "--paper", "16x20", "-o", folder / "a.png"}).err,
                testing::HasSubstr("cm or in"));
}

TEST_F(Poster, ATrackIsAsWideOnPaperAtAnyDotsPerInch) {
    const std::string track = write_file(
        folder / "a.geojson",
        R"({"type": "LineString", "crs": {"type": "name", "properties": {"name": "EPSG:32632"}}, "coordinates": [[500100, 4999600], [501000, 4999600]]})");
    const auto square_inches = [&](int dpi) {
        const Image page = read_image(save("a.png", {track, "--paper", "a5", "--dpi", std::to_string(dpi),
                                                     "--camera", "top", "--surface", "clay"}));
        return static_cast<double>(
                   std::ranges::count_if(page.cells(), [](Rgba pixel) { return pixel.r > pixel.g + 70; })) /
               (dpi * dpi);
    };
    EXPECT_NEAR(square_inches(110) / square_inches(260), 1, 0.25);
}

TEST_F(Poster, APictureInBandsHasNoSeamAndItsMemoryDoesNotGrowWithItsHeight) {
    // Its bands cut through the title and the map.
    const Words page{"--layout", "gallery",    "--title", "Bands",  "--camera",
                     "top",      "--lighting", "0",       "--base", "off"};
    const auto peak_kib = [&](const char* name, const char* size) {
        const Outcome outcome = run(Words{"/usr/bin/time", "-f", "peak %M", RELIEVO_PROGRAM, "render", dem,
                                          "--quality", "draft", "--resolution", size, "-o", folder / name} +
                                    page);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return figure_in(outcome.err, "peak");
    };
    std::ignore = peak_kib("small.png", "1024x256");
    // High enough for the map to fill several tiles of a band.
    const double low = peak_kib("low.jpg", "16384x4096");
    for (const char* name : {"large.jpg", "large.pdf"}) {
        EXPECT_LT(peak_kib(name, "16384x8192") - low, 0.5 * 16384 * (8192 - 4096) * 4 / 1024) << name;
    }
    ASSERT_EQ(run({"gdal_translate", "-q", "-r", "average", "-outsize", "1024", "256", folder / "low.jpg",
                   folder / "shrunk.png"})
                  .status,
              0);
    EXPECT_LT(mean_difference(read_image(folder / "shrunk.png"), read_image(folder / "small.png")), 1);
}

TEST_F(Poster, AScenesStillsAndVideosKeepTheirOwnSettings) {
    const std::string scene =
        write_file(folder / "a.relievo", R"({"format": "relievo-scene", "version": 2, "dem": "dem.tif",
        "settings": {"paper": "a5", "dpi": 50, "video": "96x64", "quality": "draft", "seconds": 1, "fps": 2}})");
    const auto size = [&](const Words& flags, const char* written) {
        EXPECT_EQ(relievo(Words{"render", scene, "-o", folder / "a.png"} + flags).status, 0);
        return read_image(folder / written).size();
    };
    EXPECT_EQ(size({}, "a.png"), glm::ivec2(413, 291));
    EXPECT_EQ(size({"--tour", "turntable"}, "a-0001.png"), glm::ivec2(96, 64));
    EXPECT_EQ(size({"--resolution", "50x40"}, "a.png"), glm::ivec2(50, 40));
    EXPECT_EQ(size({"--tour", "turntable", "--resolution", "50x40"}, "a-0001.png"), glm::ivec2(50, 40));
}

TEST(Labels, OfContoursKeepTheirHalfMetres) {
    const auto cone = std::make_shared<HeightSampler>(pyramid_of(
        heights_from({201, 201}, [](int x, int y) { return 1015 - (std::hypot(x - 100, y - 100) / 10); })));
    const TerrainCollider collider{{.extent = {100, 100}, .scale = 0.01, .range = {1000, 1015}}, cone, cone};
    const auto labels =
        find_contour_labels(collider, {top_view(collider.placement.bounds(), 1), {600, 600}}, 2.5, {}, {});
    EXPECT_GT(std::ranges::count(labels, "1007.5", &ContourLabel::words), 0);
    const auto in_feet = find_contour_labels(collider, {top_view(collider.placement.bounds(), 1), {600, 600}},
                                             2.5, {.size = kFoot}, {});
    EXPECT_GT(std::ranges::count(in_feet, "3,305", &ContourLabel::words), 0);
}

TEST_F(Poster, TheNorthArrowPointsToTheTruePole) {
    // At 90° east on Antarctica's grid, north is along x.
    const std::string polar = write_raster(folder / "polar.tif", hills({60, 60}),
                                           {.transform = {{1e6, 30, 0, 900, 0, -30}}, .crs = "EPSG:3031"});
    const auto letter_at = [&](const std::string& file) {
        EXPECT_EQ(relievo({"render", file, "--camera", "top", "--quality", "draft", "--north-arrow", "-o",
                           folder / "a.pdf"})
                      .status,
                  0);
        const std::string words =
            replaced(run({"pdftotext", "-bbox", folder / "a.pdf", "-"}).out, "=\"", " ");
        return glm::dvec2(figure_in(words, "xMin"), figure_in(words, "yMin"));
    };
    const glm::dvec2 turned = letter_at(polar) - letter_at(dem);
    EXPECT_GT(turned.x, 2);
    EXPECT_NEAR(turned.y, turned.x, 0.1 * turned.x);
}

} // namespace relievo::test
