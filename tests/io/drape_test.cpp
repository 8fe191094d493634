// Textures: where they land, and what colour they are.
#include "io/images/open_texture.hpp"
#include "io/sets/roles.hpp"
#include "support/reading.hpp"

#include <fmt/format.h>

namespace relievo::test {
namespace {

using testing::HasSubstr;

std::shared_ptr<const ImageSource> pixels_of(const Terrain& terrain) {
    return terrain.images.at(0).opened.pixels;
}

/// The texture's pixel over a position in the DEM's cells.
Rgba colour_at(const Terrain& terrain, glm::dvec2 cell) {
    const ImageSource& image = *pixels_of(terrain);
    const glm::dvec2 uv =
        (cell / glm::dvec2(terrain.dem->size - 1) - image.extent().low) / image.extent().size();
    const glm::ivec2 pixel = glm::min(glm::ivec2(uv * glm::dvec2(image.size())), image.size() - 1);
    return image.read(0, {pixel, pixel + 1})(0, 0);
}

/// 200 x 100 cells of 30 m, and pictures to put on them.
class Draping : public testing::Test {
protected:
    /// From the outer corner of a cell of the DEM.
    std::string image_at(const std::string& name, const Image& image, glm::dvec2 cell, double pixel_m) {
        return write_image(
            folder / name, image,
            {.driver = "GTiff",
             .transform = {{500000 + (30 * cell.x), pixel_m, 0, 5000000 - (30 * cell.y), 0, -pixel_m}},
             .crs = "EPSG:32632"});
    }
    Terrain draped(const Paths& images, const TextureImport& import = {}) {
        return load_terrain({.dem = {{dem}}, .images = {{images, import}}}, {});
    }

    Folder folder;
    const std::string dem = write_raster(folder / "dem.tif", hills({200, 100}), utm(30));
};

} // namespace

TEST_F(Draping, AnImageLandsWithinACellInAnyCrsAndFormat) {
    // It covers cells 40 to 139 and 20 to 69, so its colours meet between cells 89 and 90, and 44 and 45.
    const std::string source = image_at("a.tif", quadrants({300, 150}), {40, 20}, 10);
    Words files{source};
    for (const std::string crs :
         {"EPSG:4326", "EPSG:3857", "EPSG:3035", "+proj=longlat +datum=WGS84 +lon_wrap=360"}) {
        files.push_back(folder / fmt::format("warped{}.tif", files.size()));
        ASSERT_EQ(run({"gdalwarp", "-dstalpha", "-t_srs", crs, source, files.back()}).status, 0);
    }
    for (const Words& options : {Words{"a.jp2", "-co", "REVERSIBLE=YES", "-co", "QUALITY=100"},
                                 {"a.webp", "-co", "LOSSLESS=YES", "-co", "QUALITY=100"},
                                 {"a.png", "-co", "WORLDFILE=YES"}}) {
        files.push_back(folder / options[0]);
        ASSERT_EQ(
            run(Words{"gdal_translate", source, files.back()} + Words(options.begin() + 1, options.end()))
                .status,
            0);
    }
    for (const std::string& file : files) {
        const Terrain terrain = draped({file});
        ASSERT_TRUE(pixels_of(terrain)) << file << text_of(terrain.notes());
        EXPECT_EQ(colour_at(terrain, {88.7, 43.7}), kRed) << file;
        EXPECT_EQ(colour_at(terrain, {90.3, 43.7}), kGreen) << file;
        EXPECT_EQ(colour_at(terrain, {40.3, 68.7}), kBlue) << file;
        EXPECT_EQ(colour_at(terrain, {90.3, 45.3}), kYellow) << file;
        for (const glm::dvec2 outside : {glm::dvec2(38.7, 30), {140.3, 30}, {60, 18.7}, {60, 70.3}}) {
            EXPECT_EQ(colour_at(terrain, outside).a, 0) << file;
        }
    }
}

TEST_F(Draping, AWorldMapWrapsRoundTheDateLine) {
    const std::string pacific = write_raster(folder / "pacific.tif", hills({40, 20}),
                                             {.transform = {{160, 1, 0, 10, 0, -1}}, .crs = "EPSG:4326"});
    const std::string world =
        write_image(folder / "world.tif", quadrants({720, 360}),
                    {.driver = "GTiff", .transform = {{-180, 0.5, 0, 90, 0, -0.5}}, .crs = "EPSG:4326"});
    const Terrain terrain = load_terrain({.dem = {{pacific}}, .images = {{{world}}}}, {});
    EXPECT_EQ(colour_at(terrain, {19.2, 5}), kGreen);
    EXPECT_EQ(colour_at(terrain, {19.8, 5}), kRed);
    EXPECT_EQ(colour_at(terrain, {35, 15}), kBlue);
}

TEST_F(Draping, TilesMakeOneDrapeWithNoSeamAndTheFinestOnTop) {
    const Image photo =
        image_from({400, 200}, [](int x, int y) { return Rgba(x % 256, y, (x * y) % 251, 255); });
    const Terrain tiled = draped({image_at("west.tif", photo.crop({{0, 0}, {170, 200}}), {0, 0}, 15),
                                  image_at("east.tif", photo.crop({{170, 0}, {400, 200}}), {85, 0}, 15),
                                  image_at("coarse.tif", quadrants({20, 10}), {0, 0}, 300)});
    for (int x = 1; x < 399; ++x) {
        ASSERT_EQ(colour_at(tiled, {(x / 2.0) - 0.25, 50.25}), photo(x, 101)) << x;
    }
    const ImageSource& drape = *pixels_of(tiled);
    for (int level = 0; level < 6; ++level) {
        const Image pixels = drape.read(level, full_rect(divide_up(drape.size(), 1 << level)));
        EXPECT_TRUE(std::ranges::all_of(pixels.cells(), [](Rgba pixel) { return pixel.a == 255; })) << level;
    }
}

TEST_F(Draping, AnImageThatMissesSaysSoAndCanBeStretched) {
    const std::string far = image_at("far.tif", quadrants({40, 40}), {5000, 0}, 30);
    EXPECT_FALSE(pixels_of(draped({far})));
    EXPECT_THAT(relievo({"info", dem, far}).out,
                HasSubstr("far.tif misses the DEM, and is not shown (to stretch it: --stretch-texture"));
    EXPECT_EQ(colour_at(draped({far}, {.stretch = true}), {190, 5}), kGreen);
    EXPECT_EQ(colour_at(draped({far}, {.stretch = true, .flip = true}), {190, 5}), kYellow);
}

TEST_F(Draping, BandsCanBeChosenAndInfraredInAlphaIsPointedOut) {
    const std::string photo = image_at("a.tif", Image({200, 100}, Rgba(10, 20, 30, 140)), {0, 0}, 30);
    EXPECT_THAT(text_of(draped({photo}).notes()), HasSubstr("may be infrared"));
    EXPECT_EQ(colour_at(draped({photo}), {9, 9}), Rgba(10, 20, 30, 140));
    EXPECT_EQ(colour_at(draped({photo}, {.ignore_alpha = true}), {9, 9}), Rgba(10, 20, 30, 255));
    EXPECT_EQ(colour_at(draped({photo}, {.bands = {4, 1, 2}}), {9, 9}), Rgba(140, 10, 20, 255));
    EXPECT_EQ(colour_at(draped({photo}, {.bands = {2}, .ignore_alpha = true}), {9, 9}),
              Rgba(20, 20, 20, 255));
}

TEST_F(Draping, DeepSamplesAreStretchedPastTheirOutliersButArtworkIsNot) {
    Format format = utm(30);
    format.type = "UInt16";
    const Grid<float> band =
        heights_from({200, 100}, [](int x, int y) { return x + y == 0 ? 60000 : 7000 + (10 * x); });
    const Terrain satellite = draped({write_raster(folder / "a.tif", band, format)});
    EXPECT_EQ(colour_at(satellite, {2, 50}).g, 0);
    EXPECT_NEAR(colour_at(satellite, {100, 50}).g, 128, 2);
    EXPECT_EQ(colour_at(satellite, {198, 50}).g, 255);
    const Terrain artwork = draped({write_heightmap(
        folder / "a.png", heights_from({200, 100}, [](int x, int) { return 0.4 + (x / 1000.0); }))});
    EXPECT_EQ(colour_at(artwork, {0, 50}).g, 102);
}

TEST_F(Draping, UncoveredGroundAndAFadedTextureShowTheTint) {
    const auto render = [&](const Words& flags) {
        EXPECT_EQ(relievo(Words{"render", dem, "-o", folder / "out.png", "--camera", "top", "--resolution",
                                "398x198"} +
                          flags)
                      .status,
                  0);
        return read_image(folder / "out.png");
    };
    const std::string image = image_at("a.tif", quadrants({100, 50}), {40, 20}, 30);
    const Image tint = render({});
    const Image picture = render({image});
    EXPECT_TRUE(same_hue(picture(176, 86), kRed));
    EXPECT_TRUE(same_hue(picture(182, 92), kYellow));
    EXPECT_LT(mean_difference(picture.crop({{0, 0}, {77, 198}}), tint.crop({{0, 0}, {77, 198}})), 0.1);
    EXPECT_LT(mean_difference(render({image, "--texture-opacity", "0"}), tint), 0.1);
}

TEST(Textures, ALargeFileGivesTheSamePixelsStreamedAsInMemory) {
    const Folder folder;
    const Image image =
        image_from({700, 530}, [](int x, int y) { return Rgba(x % 256, y % 256, (x * y) % 251, 255); });
    const std::string file = write_image(folder / "a.tif", image, {.driver = "GTiff"});
    const auto streamed = open_texture({file}, {}, {}, 10'000).pixels;
    Image expected = image;
    for (int level = 0; level < 6; ++level, expected = downsample(expected)) {
        const CellRect window{expected.size() / 3, expected.size()};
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
    Format bytes = utm(1);
    bytes.type = "Byte";
    const std::string hillshade = write_raster(folder / "shade.tif", hills({16, 16}), bytes);
    const auto roles = [](const Paths& files) { return assign_roles(files, {}, false); };
    for (const auto& [dem, texture] : {std::pair(grey_as_rgb, colour),
                                       {deep, colour},
                                       {deep, grey_as_rgb},
                                       {measured, deep},
                                       {measured, hillshade}}) {
        EXPECT_EQ(roles({dem, texture}), (FileRoles{{dem}, {{texture}}}));
        EXPECT_EQ(roles({texture, dem}), (FileRoles{{dem}, {{texture}}}));
    }
    EXPECT_EQ(roles({colour}), FileRoles{.images = {{colour}}});
    EXPECT_EQ(roles({grey_as_rgb}), FileRoles{.dem = {grey_as_rgb}});

    bytes.transform->at(0) += 16;
    const std::string neighbour = write_raster(folder / "next.tif", hills({16, 16}), bytes);
    EXPECT_EQ(roles({neighbour, colour, measured}), (FileRoles{{neighbour, measured}, {{colour}}}));
}

TEST_F(Draping, ImagesOfTheSameGroundAreLayersAndThoseSideBySideAreTiles) {
    // The two halves share a margin, as tiles often do.
    const std::string west = image_at("west.tif", quadrants({110, 100}), {0, 0}, 30);
    const std::string east = image_at("east.tif", quadrants({110, 100}), {90, 0}, 30);
    const std::string fine = image_at("fine.tif", quadrants({90, 90}), {150, 20}, 10);
    const std::string coarse = image_at("coarse.tif", quadrants({20, 10}), {0, 0}, 300);
    const std::string map = write_file(folder / "map.vrt", R"(<VRTDataset rasterXSize="20" rasterYSize="10">
        <SRS>EPSG:32632</SRS><GeoTransform>500000, 300, 0, 5000000, 0, -300</GeoTransform>
        <VRTRasterBand dataType="Byte" band="1"><ColorInterp>Palette</ColorInterp>
        <ColorTable><Entry c1="200" c2="0" c3="0" c4="255"/></ColorTable>
        <SimpleSource><SourceFilename relativeToVRT="1">coarse.tif</SourceFilename></SimpleSource>
        </VRTRasterBand></VRTDataset>)");
    const std::string loose = write_image(folder / "loose.png", quadrants({8, 8}));

    using Stack = std::vector<Paths>;
    EXPECT_EQ(assign_roles({west, dem, east}, {}, true).images, (Stack{{west, east}}));
    EXPECT_EQ(assign_roles({map, fine, west, dem, east}, {}, true).images,
              (Stack{{west, east}, {fine}, {map}}));
    EXPECT_EQ(assign_layers({fine, coarse, loose}), (Stack{{loose}, {coarse}, {fine}}));
    EXPECT_EQ(assign_layers(Paths(9, coarse)).size(), 1) << "a pile of frames is a mosaic";
}

} // namespace relievo::test
