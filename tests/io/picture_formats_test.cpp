// Pictures as heights and as textures.
#include "export/heightmap.hpp"
#include "io/images/open_texture.hpp"
#include "support/reading.hpp"

#include <ImfRgbaFile.h>
#include <stb_image_write.h>

namespace relievo::test {
namespace {

using testing::HasSubstr;

Image pixels_of(const std::string& file) {
    const OpenedImage image = open_texture({file}, {}, {}, LoadOptions().budget.image);
    return image.pixels->read(0, full_rect(image.pixels->size()));
}

/// Every picture format, showing quadrants().
Words pictures_in(const Folder& folder) {
    const Image image = quadrants({64, 48});
    stbi_write_tga((folder / "a.TGA").c_str(), 64, 48, 4, image.cells().data());
    return {write_image(folder / "a.png", image), write_image(folder / "a.bmp", image, {.driver = "BMP"}),
            write_image(folder / "a.jpg", image, {.driver = "JPEG", .options = {"QUALITY=98"}}),
            write_image(folder / "a.tif", image, {.driver = "GTiff"}), folder / "a.TGA"};
}

Image encoded(const Grid<float>& metres, double offset, double steps_a_metre) {
    return image_from(metres.size(), [&](int x, int y) {
        const auto code = std::lround((metres(x, y) + offset) * steps_a_metre);
        return Rgba(code >> 16, (code >> 8) & 255, code & 255, 255);
    });
}

} // namespace

TEST(Exr, LuminanceIsHeight) {
    const Folder folder;
    const Grid<float> truth = hills({37, 21});
    std::vector<Imf::Rgba> pixels;
    std::ranges::transform(truth.cells(), std::back_inserter(pixels),
                           [](float value) { return Imf::Rgba(value, value, value); });
    for (const auto channels : {Imf::WRITE_RGBA, Imf::WRITE_YA}) {
        {
            Imf::RgbaOutputFile file((folder / "a.exr").c_str(), 37, 21, channels);
            file.setFrameBuffer(pixels.data(), 1, 37);
            file.writePixels(21);
        }
        EXPECT_EQ(cells_of(folder / "a.exr"), truth);
    }
    EXPECT_THAT(refusal(write_file(folder / "cut.exr", read_file(folder / "a.exr").substr(0, 900))),
                HasSubstr("cut short"));
}

TEST(WebTiles, AreKnownByTheirValuesAndPlacedByTheirNames) {
    const Folder folder;
    for (const double relief : {0.01, 1.0, 8.0}) {
        const Grid<float> metres = scaled(hills({256, 256}), relief, -100);
        EXPECT_LT(
            largest_difference(cells_of(write_image(folder / "a.png", encoded(metres, 10000, 10))), metres),
            0.051)
            << relief;
        EXPECT_LT(
            largest_difference(cells_of(write_image(folder / "a.png", encoded(metres, 32768, 256))), metres),
            0.003)
            << relief;
    }
    EXPECT_EQ(dem_of({folder / "a.png"}, {.encoding = Encoding::Brightness})->kind, HeightKind::Heightmap);

    // Sand whose red is within Terrarium's range.
    const Grid<float> shade = rough_heights({256, 256}, 1);
    const Image sand = image_from({256, 256}, [&](int x, int y) {
        return Rgba(glm::vec4(100, 80, 50, 255) + glm::vec4(60, 60, 40, 0) * shade(x, y));
    });
    EXPECT_EQ(dem_of({write_image(folder / "sand.png", sand)})->kind, HeightKind::Heightmap);

    // Zoom 10 has 1024 tiles of 256 pixels around the equator.
    const Image tile = encoded(hills({256, 256}), 10000, 10);
    const auto pair =
        dem_of({write_image(folder / "10-511-511.png", tile), write_image(folder / "10-512-511.png", tile)});
    EXPECT_EQ(pair->size, glm::ivec2(512, 256));
    EXPECT_NEAR(pair->georeference.cell_m->x, 40075017.0 / 1024 / 256, 0.01);
}

TEST(Pictures, KeepAllSixteenBits) {
    const Folder folder;
    const auto level = [](int x, int y) { return (256.0 * y) + x; };
    for (const std::string driver : {"PNG", "GTiff"}) {
        const Grid<float> cells = cells_of(write_raster(folder / driver, heights_from({256, 256}, level),
                                                        {.driver = driver, .type = "UInt16"}));
        for (int i = 0; i < 65536; ++i) {
            ASSERT_NEAR(cells.cells()[i] * 65535.0, i, 0.01) << driver;
        }
    }
}

TEST(Pictures, OpenTheRightWayUpAsHeightsAndAsTextures) {
    const Folder folder;
    const auto grey = [](Rgba c) { return ((0.299 * c.r) + (0.587 * c.g) + (0.114 * c.b)) / 255; };
    for (const std::string& file : pictures_in(folder)) {
        const Grid<float> cells = cells_of(file);
        const double allowed = file.ends_with("jpg") ? 0.01 : 1e-6;
        EXPECT_NEAR(cells(3, 3), grey(kRed), allowed) << file;
        EXPECT_NEAR(cells(60, 3), grey(kGreen), allowed) << file;
        EXPECT_NEAR(cells(3, 44), grey(kBlue), allowed) << file;
        EXPECT_LE(mean_difference(pixels_of(file), quadrants({64, 48})), file.ends_with("jpg") ? 4 : 0)
            << file;
    }
}

TEST(Pictures, FollowExifOrientation) {
    // Where a viewer shows the stored top left (red) and top right (green), for orientations 1 to 8.
    const std::array<std::array<glm::ivec2, 2>, 8> corners{{{{{0, 0}, {1, 0}}},
                                                            {{{1, 0}, {0, 0}}},
                                                            {{{1, 1}, {0, 1}}},
                                                            {{{0, 1}, {1, 1}}},
                                                            {{{0, 0}, {0, 1}}},
                                                            {{{1, 0}, {1, 1}}},
                                                            {{{1, 1}, {1, 0}}},
                                                            {{{0, 1}, {0, 0}}}}};
    const Folder folder;
    const std::string plain =
        read_file(write_image(folder / "plain.jpg", quadrants({64, 48}), {.driver = "JPEG"}));
    for (char orientation = 1; orientation <= 8; ++orientation) {
        using namespace std::string_literals;
        const std::string exif = "\xFF\xE1\0\x22"
                                 "Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"s +
                                 orientation + std::string(7, '\0');
        const Image seen = pixels_of(write_file(folder / "turned.jpg", std::string(plain).insert(2, exif)));
        EXPECT_EQ(seen.columns(), orientation > 4 ? 48 : 64);
        EXPECT_TRUE(same_hue(seen[corners.at(orientation - 1)[0] * (seen.size() - 1)], kRed)) << +orientation;
        EXPECT_TRUE(same_hue(seen[corners.at(orientation - 1)[1] * (seen.size() - 1)], kGreen))
            << +orientation;
    }
}

TEST(BadFiles, AreRefusedByNameWhereverTheyAreCut) {
    const Folder folder;
    for (const std::string& file : pictures_in(folder)) {
        const std::string bytes = read_file(file);
        for (const double kept : {0.01, 0.3, 0.6, 0.95}) {
            write_file(file, bytes.substr(0, kept * bytes.size()));
            EXPECT_THAT(refusal(file), HasSubstr(file)) << kept;
        }
    }
}

TEST(Pictures, TakeTheScaleThatGdalKeepsBesideThem) {
    const Folder folder;
    const Grid<float> metres = hills({40, 30});
    const std::string decimetres = write_raster(folder / "a.tif", scaled(metres, 10, -500), utm(30));
    ASSERT_EQ(run({"gdal_translate", "-ot", "UInt16", "-a_scale", "0.1", "-a_offset", "50", decimetres,
                   folder / "b.png"})
                  .status,
              0);
    EXPECT_LT(largest_difference(cells_of(folder / "b.png"), metres), 1e-3);
}

} // namespace relievo::test
