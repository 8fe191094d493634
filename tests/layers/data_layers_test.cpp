// Rasters of values and of classes, and vectors, as the real program draws and reads them.
#include "layers/legend.hpp"
#include "scene/scene_inputs.hpp"
#include "support/answers.hpp"
#include "support/pictures.hpp"
#include "support/surveyed.hpp"

#include <glm/geometric.hpp>

namespace relievo::test {
namespace {

/// From the top and unlit, with a pixel for each 5 m from 0,0 to 1200,-800.
class DataLayers : public Picture {
protected:
    Image map(const Words& layers) {
        return render(Words{dem, "--camera", "top", "--lighting", "0", "--surface", "clay"} + layers);
    }

    Legend legend(const Layer& layer) {
        const Scene scene{.dem = {{dem}}, .layers = {layer}};
        return legend_of(load_terrain(sources_of(scene), {}), scene, {});
    }

    nlohmann::json reading(const std::string& file, const char* point) {
        return reported({"info", dem, "--layer", file, "--at", point})["at"]["layers"].at(0);
    }

    static bool near(Rgba seen, Rgba paint) { return glm::distance(glm::vec3(seen), glm::vec3(paint)) < 8; }

    const std::string dem =
        write_raster(folder / "dem.tif", heights_from({120, 80}, [](int x, int) { return 50 + (x / 100.0); }),
                     {.transform = {{0, 10, 0, 0, 0, -10}}});
    const Format coarse{.transform = {{0, 100, 0, 0, 0, -100}}};
};

std::string square_feature(int west, const std::string& properties) {
    return fmt::format(R"({{"type": "Feature", "properties": {{{2}}}, "geometry": {{"type": "Polygon",
        "coordinates": [[[{0}, -100], [{1}, -100], [{1}, -400], [{0}, -400], [{0}, -100]]]}}}})",
                       west, west + 300, properties);
}

} // namespace

TEST_F(DataLayers, ValuesGetARampARangeALegendAndAReading) {
    const std::string change = write_raster(
        folder / "change.tif", heights_from({12, 8}, [](int x, int) { return (x - 5.5) / 2; }), coarse);
    const Image seen = map({"--layer", change});
    EXPECT_GT(seen(10, 80).r, seen(10, 80).b + 50);
    EXPECT_GT(seen(230, 80).b, seen(230, 80).r + 50);
    EXPECT_EQ(reading(change, "1150,-450")["value"], 2.75);

    const Image grey = map({"--layer", change, "--style", "ramp=grey", "--style", "range=0,1"});
    EXPECT_TRUE(near(grey(60, 80), {0, 0, 0, 255}));
    EXPECT_TRUE(near(grey(200, 80), Rgba(255)));
    EXPECT_GT(legend({.image = {{change}}}).scales.at(0).ticks.size(), 2);
}

TEST_F(DataLayers, ClassesKeepTheirPaletteAndNamesAndAreNeverMixed) {
    Format bytes = coarse;
    bytes.type = "Byte";
    write_raster(folder / "codes.tif",
                 heights_from({12, 8}, [](int x, int y) { return (x + y) % 2 == 0 ? 1 : 3; }), bytes);
    const std::string cover =
        write_file(folder / "cover.vrt", R"(<VRTDataset rasterXSize="12" rasterYSize="8">
        <GeoTransform>0, 100, 0, 0, 0, -100</GeoTransform><VRTRasterBand dataType="Byte" band="1">
        <ColorInterp>Palette</ColorInterp><ColorTable><Entry c1="0" c2="0" c3="0" c4="255"/>
        <Entry c1="220" c2="30" c3="30" c4="255"/><Entry c1="30" c2="200" c3="30" c4="255"/>
        <Entry c1="30" c2="30" c3="220" c4="255"/></ColorTable><CategoryNames><Category>None</Category>
        <Category>Town</Category><Category>Wood</Category><Category>Lake %s</Category></CategoryNames>
        <SimpleSource><SourceFilename relativeToVRT="1">codes.tif</SourceFilename></SimpleSource>
        </VRTRasterBand></VRTDataset>)");
    const Image seen = map({"--layer", cover});
    for (int x = 0; x < 240; ++x) {
        if (x % 20 > 1 && x % 20 < 18) { // Only a pixel on a border may show both.
            EXPECT_TRUE(near(seen(x, 10), x / 20 % 2 == 0 ? kRed : kBlue)) << x;
        }
    }
    EXPECT_EQ(reading(cover, "105,-50")["text"], "Lake %s");
    Words labels;
    std::ranges::transform(legend({.image = {{cover}}}).swatches, std::back_inserter(labels),
                           &Legend::Swatch::label);
    EXPECT_THAT(labels, testing::ElementsAre("cover.vrt", "Town", "Lake %s")) << "only those that are there";
}

TEST_F(DataLayers, VectorsTakeTheirOwnStyleOrTheLayersOrAnAttributes) {
    const std::string parcels = write_file(
        folder / "parcels.geojson",
        R"({"type": "FeatureCollection", "features": [)" +
            square_feature(
                100,
                R"("use": "Farm", "fill": "#1ec81e", "fill-opacity": 1, "stroke": "#1e1edc", "stroke-width": 12)") +
            "," + square_feature(700, R"("use": "Park")") + "]}");
    const Image plain = map({});
    const Image own = map({"--layer", parcels});
    EXPECT_TRUE(near(own(50, 50), kGreen));
    EXPECT_TRUE(same_hue(own(50, 80), kBlue));
    EXPECT_EQ(own(170, 50), plain(170, 50));

    const Image styled = map({"--layer", parcels, "--style", "colour=dc1e1e", "--style", "fill=1"});
    EXPECT_TRUE(near(styled(50, 50), kRed));
    EXPECT_TRUE(near(styled(170, 50), kRed));
    EXPECT_EQ(styled(110, 50), plain(110, 50));

    const Image by_use = map({"--layer", parcels, "--style", "colour-by=USE", "--style", "fill=1"});
    const Legend key =
        legend({.kind = LayerKind::Vector, .image = {{parcels}}, .style = {.colour_by = "use"}});
    ASSERT_EQ(key.swatches.size(), 3);
    EXPECT_EQ(key.swatches[2].label, "Park");
    EXPECT_TRUE(near(by_use(170, 50), key.swatches[2].colour));
    EXPECT_FALSE(near(by_use(50, 50), key.swatches[2].colour));
    EXPECT_THAT(
        relievo({"render", dem, "--layer", parcels, "--style", "colour-by=owner", "-o", folder / "a.png"})
            .err,
        testing::HasSubstr("owner"));
}

TEST_F(DataLayers, KmlKeepsItsOwnStyle) {
    const std::string ground = write_raster(folder / "degrees.tif", hills({120, 80}),
                                            {.transform = {{0, 0.01, 0, 0.4, 0, -0.01}}, .crs = "EPSG:4326"});
    const std::string kml =
        write_file(folder / "a.kml", R"(<kml xmlns="http://www.opengis.net/kml/2.2"><Document>
        <Style id="s"><LineStyle><color>ffdc1e1e</color><width>12</width></LineStyle></Style>
        <Placemark><styleUrl>#s</styleUrl><LineString><coordinates>0.1,0 1.1,0</coordinates></LineString></Placemark>
        </Document></kml>)");
    EXPECT_TRUE(same_hue(render({ground, kml, "--camera", "top"})(120, 80), kBlue));
}

} // namespace relievo::test
