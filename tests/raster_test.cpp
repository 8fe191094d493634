#include "raster/open.hpp"
#include "support/fixtures.hpp"
#include "support/system.hpp"

#include <gmock/gmock.h>
#include <stb_image_write.h>

namespace relievo::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr MemoryBudget kBudget = MemoryBudget::of(512);

Grid<float> cells_of(const std::string& file) {
    const DemFile dem = open_dem(file, kBudget, {});
    return dem.heights->read(0, whole(dem.heights->size()));
}

Image pixels_of(const std::string& file, const MemoryBudget& budget = kBudget) {
    const ImageFile image = open_image(file, budget, {});
    return image.pixels->read(0, whole(image.pixels->size()));
}

std::string refusal(const std::string& file) {
    try {
        std::ignore = load_terrain({.dem = file}, {});
    } catch (const Error& error) {
        return error.what();
    }
    return "opened";
}

/// Every picture format, showing quadrants().
Words pictures_in(const Folder& folder) {
    const Image image = quadrants({64, 48});
    stbi_write_tga((folder / "a.TGA").c_str(), 64, 48, 4, image.cells().data());
    return {write_image(folder / "a.png", image), write_image(folder / "a.bmp", image, {.driver = "BMP"}),
            write_image(folder / "a.jpg", image, {.driver = "JPEG", .options = {"QUALITY=98"}}),
            write_image(folder / "a.tif", image, {.driver = "GTiff"}), folder / "a.TGA"};
}

glm::dvec2 cell_m(const Folder& folder, const std::array<double, 6>& transform, const std::string& crs) {
    const std::string file =
        write_raster(folder / "a.tif", Grid<float>({11, 11}, 5.0F), {.transform = transform, .crs = crs});
    return open_dem(file, kBudget, {}).georeference.cell_m.value_or(glm::dvec2(0));
}

} // namespace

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

TEST(BadFiles, NameTheirCause) {
    const Folder folder;
    EXPECT_THAT(refusal(folder / "gone.png"), AllOf(HasSubstr("gone.png"), HasSubstr("No such file")));
    EXPECT_THAT(refusal(folder / ""), HasSubstr("folder"));
    EXPECT_THAT(refusal(write_file(folder / "empty.tif", "")), HasSubstr("is empty"));
    EXPECT_THAT(refusal(write_file(folder / "{0} %s.png", "some words")),
                AllOf(HasSubstr("{0} %s.png"), HasSubstr("not a PNG")));
    EXPECT_THAT(refusal(write_raster(folder / "void.tif", Grid<float>({9, 9}, kVoid), utm(1))),
                HasSubstr("every cell is void"));
    EXPECT_THAT(refusal(write_heightmap(folder / "line.png", Grid<float>({9, 1}, 0.5F))), HasSubstr("9 x 1"));
    EXPECT_THAT(refusal(write_file(folder / "tile.hgt", std::string(2884802, '\1'))),
                HasSubstr("N46W122.hgt"));
}

TEST(Geography, CellsAreGroundMetres) {
    const Folder folder;
    // On WGS 84 at 60 degrees, a degree of longitude is 55,800 m and one of latitude 111,412 m.
    for (const std::string crs : {"EPSG:4326", ""}) {
        const glm::dvec2 degrees = cell_m(folder, {10, 0.001, 0, 60.0055, 0, -0.001}, crs);
        EXPECT_NEAR(degrees.x, 55.800, 0.002);
        EXPECT_NEAR(degrees.y, 111.412, 0.002);
    }
    EXPECT_NEAR(cell_m(folder, {0, 100, 0, 8400288, 0, -100}, "EPSG:3857").x, 50.13, 0.02);
    EXPECT_NEAR(cell_m(folder, {500000, 30, 0, 5e6, 0, -20}, "EPSG:32632").y, 20 / 0.9996, 0.001);
    EXPECT_NEAR(cell_m(folder, {328083, 10, 0, 1.8e6, 0, -10}, "EPSG:2965").x, 3.048, 0.001);
}

TEST(Geography, HeightsAreMetresAndVoidsAreHoles) {
    const Folder folder;
    Grid<float> stored({4, 3}, 1000.0F);
    stored(1, 0) = kVoid;
    stored(2, 2) = -32768;
    const Grid<float> cells = cells_of(write_raster(folder / "feet.tif", stored,
                                                    {.type = "Int16",
                                                     .transform = {{328083, 10, 0, 1.8e6, 0, -10}},
                                                     .crs = "EPSG:2965",
                                                     .nodata = -9999,
                                                     .scale = 0.1}));
    EXPECT_NEAR(cells(0, 0), 30.48006, 1e-4);
    EXPECT_TRUE(is_void(cells(1, 0)));
    EXPECT_TRUE(is_void(cells(2, 2)));
    EXPECT_EQ(count_voids(cells.cells()), 2);
}

TEST(Geography, ASouthUpFileIsTurnedNorthUp) {
    const Folder folder;
    const Grid<float> north_up = rough_heights({30, 20}, 1);
    const DemFile dem = open_dem(write_raster(folder / "a.tif", mirrored(north_up, false, true),
                                              {.transform = {{1000, 10, 0, 2000, 0, 10}}}),
                                 kBudget, {});
    const Window window{{3, 2}, {11, 9}};
    EXPECT_EQ(dem.heights->read(0, window), north_up.crop(window));
    EXPECT_EQ(dem.georeference.to_map({0, 0}), glm::dvec2(1005, 2195));
}

TEST(Geography, AnSrtmTileIsPlacedByItsName) {
    const Folder folder;
    std::string bytes(2884802, '\0');
    bytes.replace(0, 4, "BM\x80\0", 4); // 16,973 m, which also starts a BMP; and a void.
    const DemFile dem = open_dem(write_file(folder / "n46w122.HGT", bytes), kBudget, {});
    const Grid<float> corner = dem.heights->read(0, {{0, 0}, {2, 1}});
    EXPECT_EQ(corner(0, 0), 16973);
    EXPECT_TRUE(is_void(corner(1, 0)));
    EXPECT_NEAR(dem.georeference.to_map({0, 0}).x, -122, 1e-9);
    EXPECT_NEAR(dem.georeference.to_map({0, 0}).y, 47, 1e-9);
}

TEST(Geography, WithNoGeoreferencingOnlyUnitFloatsAreAHeightmap) {
    const Folder folder;
    const auto kind = [&](float value, const std::string& type) {
        return load_terrain(
                   {.dem = write_raster(folder / "a.tif", Grid<float>({4, 4}, value), {.type = type})}, {})
            .dem->kind;
    };
    EXPECT_EQ(kind(0.7F, "Float32"), HeightKind::Heightmap);
    EXPECT_EQ(kind(700, "UInt16"), HeightKind::Heightmap);
    EXPECT_EQ(kind(700, "Float32"), HeightKind::Measured);
    EXPECT_EQ(kind(1, "Int16"), HeightKind::Measured);
}

TEST(Overviews, LandOnTheRightCellsAndLeaveTheFolderAlone) {
    const Folder folder;
    Format format = utm(10);
    format.overviews = true;
    const auto plane = [](int x, int y) { return (2.0 * x) + (3.0 * y); };
    const DemFile dem =
        open_dem(write_raster(folder / "a.tif", heights_from({1024, 768}, plane), format), kBudget, {});
    const Pyramid pyramid(dem.heights, {.budget = 100'000});
    EXPECT_FALSE(pyramid.stats().exact);
    for (int level = 1; level <= 5; ++level) {
        EXPECT_NEAR(pyramid.read(level, {{9, 7}, {10, 8}}).heights(0, 0), plane(9 << level, 7 << level), 0.01)
            << level;
    }
    EXPECT_EQ(Pyramid(dem.heights, {.budget = 100'000, .exact = true}).stats().range.high, plane(1023, 767));
    EXPECT_EQ(folder.names(), Words{"a.tif"});
}

TEST(Textures, ALargeFileGivesTheSamePixelsStreamedAsInMemory) {
    const Folder folder;
    const Image image =
        image_from({700, 530}, [](int x, int y) { return Rgba(x % 256, y % 256, (x * y) % 251, 255); });
    const std::string file = write_image(folder / "a.tif", image, {.driver = "GTiff"});
    const auto streamed = open_image(file, {.image = 10'000}, {}).pixels;
    Image expected = image;
    for (int level = 0; level < 6; ++level, expected = halved(expected)) {
        const Window window{expected.size() / 3, expected.size()};
        EXPECT_EQ(streamed->read(level, window), expected.crop(window)) << level;
    }
}

TEST(Roles, GreyIsTheDemInEitherOrder) {
    const Folder folder;
    const std::string colour = write_image(folder / "colour.png", quadrants({16, 16}));
    const std::string grey_as_rgb =
        write_image(folder / "grey.jpg", Image({16, 16}, Rgba(90, 90, 90, 255)), {.driver = "JPEG"});
    const std::string deep = write_heightmap(folder / "deep.png", rough_heights({16, 16}, 1));
    const std::string measured = write_raster(folder / "dem.tif", rough_heights({16, 16}, 1), utm(1));
    const auto roles = [](const std::vector<std::filesystem::path>& files) {
        return assign_roles(files, {});
    };
    for (const auto& [dem, texture] :
         {std::pair(grey_as_rgb, colour), {deep, colour}, {deep, grey_as_rgb}, {measured, deep}}) {
        EXPECT_EQ(roles({dem, texture}), (Sources{dem, texture}));
        EXPECT_EQ(roles({texture, dem}), (Sources{dem, texture}));
    }
    EXPECT_EQ(roles({colour}), Sources{.texture = colour});
    EXPECT_EQ(roles({grey_as_rgb}), Sources{.dem = grey_as_rgb});
}

} // namespace relievo::test
