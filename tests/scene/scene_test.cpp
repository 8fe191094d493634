// Scene files. Those in tests/scenes stand for what users have saved, and never change.
#include "scene/layers/layer_edits.hpp"
#include "scene/layers/presets.hpp"
#include "scene/scene_file.hpp"
#include "scene/scene_inputs.hpp"
#include "support/pictures.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace relievo::test {

/// Windows needs a drive before it.
inline std::string from_root(const std::string& path) {
    return (kOnWindows ? "Z:" : "") + path;
}

TEST(SceneFile, VersionOneOpensWhole) {
    const std::string text = read_file(RELIEVO_SCENES "/version-1.relievo");
    const Scene scene = parse_scene(text, from_root("/maps/alps"));
    EXPECT_EQ(scene.dem.files, (Paths{from_root("/maps/alps/tiles/west.tif"), from_root("/maps/east.tif")}));
    EXPECT_EQ(scene.dem.import.cell_m, glm::dvec2(30, 20));
    EXPECT_EQ(scene.relief, (Relief{250, {VerticalScale::Form::Exaggeration, 2.5}}));
    EXPECT_EQ(scene.viewpoints.front(), (NamedView{"Start = here", ViewPreset::Home}));
    EXPECT_EQ(scene.viewpoint, Viewpoint(Camera{{4, 50, 6}, 10, -40, 80}));
    EXPECT_EQ(scene.look.water_level, 640.5);
    EXPECT_EQ(scene.tools.path, (MapPoints{{7, 46}, {7.1, 46.2}, {7.3, 46.1}}));

    // Its texture, its overlay and its "Colour by" have become layers.
    const TextureImport import{true, "EPSG:3857", true, {3, 2, 1}, glm::dvec2(100, 4000), true};
    const Layers layers{
        {.kind = LayerKind::Slope, .style = {.ramp = Ramp::Magma, .range = glm::dvec2(5, 45)}},
        {.image = {{from_root("/maps/alps/photo 100%.jpg")}, import},
         .style = {.opacity = 0.5},
         .visible = false},
        {.kind = LayerKind::Vector, .image = {{from_root("/maps/alps/山.gpx")}}}};
    EXPECT_EQ(scene.layers, layers);
    EXPECT_EQ(scene.look.lighting, 0);

    // Saved again, it has every other value that it had.
    const auto before = nlohmann::json::parse(text);
    const auto after = nlohmann::json::parse(scene_text(scene, from_root("/maps/alps")));
    EXPECT_EQ(after["dem"], before["dem"]);
    for (const auto& [key, value] : before["settings"].items()) {
        const bool in_layers = key.find("texture") != std::string::npos || key.starts_with("ramp") ||
                               key == "surface" || key == "ignore-alpha" || key == "overlay";
        const auto kept = key == "observer" ? nlohmann::json::array({value}) : value; // There may be several.
        EXPECT_EQ(after["settings"].value(key, nlohmann::json()), in_layers ? nlohmann::json() : kept) << key;
    }
    EXPECT_EQ(parse_scene(scene_text(scene, from_root("/elsewhere")), from_root("/elsewhere")), scene);
    EXPECT_EQ(parse_scene(scene_text({}, "/"), "/"), Scene());
}

TEST(SceneFile, VersionTwoOpensWhole) {
    const std::string text = read_file(RELIEVO_SCENES "/version-2.relievo");
    const Scene scene = parse_scene(text, from_root("/maps"));
    const Layers layers{
        {.kind = LayerKind::Clay, .style = {.colour = glm::vec3(1, 0, 0.2F)}},
        {.image = {{from_root("/maps/west.tif"), from_root("/maps/east.tif")}, {.bands = {4, 1, 2}}},
         .style = {.label = "Photo = 100% 山"}},
        {.kind = LayerKind::Tint,
         .style = {.ramp = Ramp::Viridis, .range = glm::dvec2(0, 900), .classes = {.count = 6}},
         .visible = false},
        {.kind = LayerKind::Slope, .style = {.opacity = 0.25, .classes = {.breaks = {30}}, .legend = false}},
        {.kind = LayerKind::Hillshade, .style = {.blend = Blend::Multiply}}};
    EXPECT_EQ(scene.layers, layers);
    EXPECT_EQ(scene.look.lighting, 0.4);
    EXPECT_EQ(scene.exporting.format, ExportFormat::Stl);
    EXPECT_EQ(nlohmann::json::parse(scene_text(scene, from_root("/maps")))["layers"],
              nlohmann::json::parse(text)["layers"]);
}

TEST(SceneFile, KeepsAComparisonTheSunMarksAndDataLayers) {
    const std::string text = R"({"format": "relievo-scene", "version": 2, "dem": ["a.tif"], "layers": [
        {"source": "difference"}, {"source": "image", "files": ["cover.tif"], "content": "classes"},
        {"source": "vector", "files": ["b.kml"], "width": "4", "fill": "0.5", "colour-by": "use", "labels": "id"}],
        "settings": {"compare": "later.tif", "compare-import": "height-unit=ft", "within": "b.kml", "swipe": "0.25",
        "threshold": "2", "shift": "1,-2,3", "time": "2026-12-21T15:30-08:00", "observer": ["1,2", "3,4"],
        "pin": ["5,6", "7,8,Hut, upper"], "path": "0,0,1,1;2,2,3,3"}})";
    const Scene scene = parse_scene(text, from_root("/maps"));
    EXPECT_EQ(scene.other_dem, (DemInput{{from_root("/maps/later.tif")}, {.unit_m = 0.3048}}));
    EXPECT_EQ(scene.tools.within, Paths{from_root("/maps/b.kml")});
    EXPECT_EQ(scene.comparison.shift, glm::dvec3(1, -2, 3));
    EXPECT_EQ(scene.look.time->zone, std::chrono::hours(-8));
    EXPECT_EQ(scene.tools.observers.size(), 2);
    EXPECT_EQ(scene.tools.pin_name(1), "Hut, upper");
    EXPECT_EQ(scene.layers.at(2).style.colour_by, "use");
    EXPECT_EQ(parse_scene(scene_text(scene, from_root("/elsewhere")), from_root("/elsewhere")), scene);
}

TEST(SceneFile, KeepsACutAPageAndAPrint) {
    const std::string head =
        R"({"format": "relievo-scene", "version": 2, "dem": "a.tif", "settings": {"title": "Alps, 1:50 000", "caption": "a\nb",
        "label": ["1,2,Hut, upper"], "paper": "500x700", "dpi": 150, "layout": "column", "margin": 9, "frame": "on", "legend-at": "0.1,0.2",
        "depth-of-field": 0.5, "video": "640x360,scale-bar", "legend": "on", "tiles": "3x2", "bed": "220x250", "scale": 50000, "datum": -5,
        "joints": "pins", "joint-size": "3x4", "name-on": "plaque", "name-sunk": "on", "export-as": "3mf", "cut": )";
    for (const char* cut : {R"("hexagon")", R"("0,0,9,0,9,9;5,1,8,1,8,4")", R"("park.kml")"}) {
        const Scene scene = parse_scene(head + cut + "}}", from_root("/maps"));
        EXPECT_EQ(scene.text.labels.at(0), (MapText::Label{{1, 2}, "Hut, upper"}));
        EXPECT_EQ(scene.picture.video, (VideoSettings{{640, 360}, false, true}));
        EXPECT_EQ(scene.exporting.bed_mm, glm::dvec2(220, 250));
        EXPECT_EQ(scene.tools.cut_file,
                  scene.tools.cut == CutShape::File ? Paths{from_root("/maps/park.kml")} : Paths());
        EXPECT_EQ(parse_scene(scene_text(scene, from_root("/elsewhere")), from_root("/elsewhere")), scene);
    }
}

TEST(SceneFile, AVersionOneSampleKeepsItsTextureOrStaysBare) {
    const std::string head = R"({"format": "relievo-scene", "version": 1, "dem": [], "settings": )";
    EXPECT_EQ(sources_of(parse_scene(head + "{}}", "/")).images.size(), 1);
    EXPECT_EQ(parse_scene(head + R"({"no-texture": "on"}})", "/").layers, Layers{{.kind = LayerKind::Tint}});
}

TEST(SceneFile, ALinkToASceneFindsItsFilesAndSavingThroughItKeepsThem) {
    const Folder project;
    const Folder desk;
    const Scene scene{.dem = {{write_file(project / "dem.tif", "")}}};
    write_scene(scene, project / "a.relievo");
    std::filesystem::create_directory(desk / "deeper");
    std::filesystem::create_symlink(project / "a.relievo", desk / "deeper/a.relievo");
    EXPECT_EQ(read_scene(desk / "deeper/a.relievo"), scene);
    write_scene(scene, desk / "deeper/a.relievo");
    EXPECT_EQ(read_scene(project / "a.relievo"), scene);
}

TEST(SceneFile, APrjFileIsFoundWhereItsDemHasGone) {
    const Folder folder;
    Scene scene{.dem = {{from_root("/gone/a.asc")}, {.crs = from_root("/gone/a.prj")}}};
    write_file(folder / "a.prj", "");
    follow_move(scene, from_root("/gone"), folder / "");
    EXPECT_EQ(scene.dem.import.crs, folder / "a.prj");
}

TEST(SceneFile, AFullStackStillOpensAfterALookIsChosen) {
    Scene scene{.layers = Layers(kMaxLayers, {.image = {{"/a.png"}}})};
    apply_preset(scene, kPresets[2].value);
    EXPECT_EQ(parse_scene(scene_text(scene, "/"), "/").layers.size(), kMaxLayers);
}

TEST(Looks, TheGameLookKeepsItsSnowLineAndOthersDropIt) {
    const Preset& game = kPresets.back().value;
    Scene scene;
    apply_preset(scene, game);
    scene.layers.front().style.snow_line = 1900;
    EXPECT_TRUE(has_preset(scene, game));
    apply_preset(scene, kPresets.front().value);
    EXPECT_EQ(scene.layers.front().style, LayerStyle());
}

TEST(SceneFile, AnotherSurfaceDropsARangeInTheOldUnit) {
    const Scene scene = parse_scene(R"({"format": "relievo-scene", "version": 2, "dem": "a.tif",
        "layers": [{"source": "tint", "range": "500,3000"}, {"source": "image", "files": "b.tif", "range": "0,900"}],
        "settings": {"surface": "slope"}})",
                                    "/");
    EXPECT_EQ(scene.layers.at(0), Layer{.kind = LayerKind::Slope});
    EXPECT_EQ(scene.layers.at(1).image.import.range, glm::dvec2(0, 900));
}

TEST(SceneFile, APrjFileMovesWithIt) {
    const Scene scene{.dem = {{from_root("/maps/a.asc")}, {.crs = from_root("/maps/a.prj")}},
                      .layers = {{.image = {{from_root("/maps/b.png")}, {.crs = from_root("/maps/b.prj")}}}}};
    const Scene moved = parse_scene(scene_text(scene, from_root("/maps")), from_root("/moved"));
    EXPECT_EQ(moved.dem.import.crs, from_root("/moved/a.prj"));
    EXPECT_EQ(moved.layers.at(0).image.import.crs, from_root("/moved/b.prj"));
}

TEST(SceneFile, TakesWhatAnEditorAddsAndSaysWhatIsWrongWithTheRest) {
    const std::string head = R"({"format": "relievo-scene", "version": 1, "dem": "a.tif", "settings": )";
    const Scene edited = parse_scene(
        "\xEF\xBB\xBF" + head + "{\r\n\"size\": 50, \"legend\": true, \"surface\": \"Clay\"}}\r\n", "/");
    EXPECT_EQ(edited.relief.size, 50);
    EXPECT_TRUE(edited.picture.legend);

    for (const auto& [text, cause] :
         {std::pair(head + "{\n\"size\": ", "cut short, at line 2"),
          {head + R"({"size": -1}})", "for size, expected"},
          {head + R"({"size": {}}})", "for size, expected"},
          {head + R"({"legend": "maybe"}})", "for legend, expected"},
          {head + R"({"sise": 1}})", "unknown setting"},
          {head + R"({}, "layers": [{"source": "tin"}]})", "for layers, expected"},
          {head + R"({}, "layers": [{"source": "tint", "opacty": 1}]})", "for layers, expected"},
          {head + R"({}, "layers": ["tint"]})", "for layers, expected"},
          {R"({"format": "relievo-scene", "version": 3})", "newer Relievo"},
          {std::string(100'000, '['), "not a Relievo scene"},
          {"{}", "not a Relievo scene"}}) {
        EXPECT_THAT([&] { return parse_scene(text, "/"); },
                    testing::ThrowsMessage<Error>(testing::HasSubstr(cause)));
    }
}

TEST_F(Picture, ASceneMovesWithItsFilesAndFlagsOverrideIt) {
    const std::string red = write_image(folder / "red.png", Image({4, 4}, kRed));
    Scene scene{.dem = {{heightmap(rough_heights({40, 30}, 1))}}, .viewpoint = ViewPreset::Top};
    set_texture(scene.layers, {texture(quadrants({16, 16}))});
    scene.look.sun_azimuth = 100;
    const Words flags{folder / "dem.png", "--camera", "top", "--texture"};
    const Image as_saved = render(flags + Words{folder / "texture.png", "--sun", "100,45"});
    const Image overridden = render(flags + Words{red, "--sun", "10,20"});
    write_scene(scene, folder / "a.relievo");

    const Folder moved;
    for (const char* name : {"a.relievo", "dem.png", "texture.png"}) {
        std::filesystem::rename(folder / name, moved / name);
    }
    EXPECT_EQ(render({moved / "a.relievo"}), as_saved);
    EXPECT_EQ(render({moved / "a.relievo", "--no-texture"}),
              render({moved / "dem.png", "--camera", "top", "--sun", "100,45"}));
    EXPECT_EQ(render({"--sun", "10,20", moved / "a.relievo", "--texture", red}), overridden);

    std::filesystem::rename(moved / "dem.png", folder / "found.png");
    EXPECT_THAT(relievo({"info", moved / "a.relievo"}).err, testing::HasSubstr("If it has moved"));
    EXPECT_EQ(render({moved / "a.relievo", folder / "found.png"}), as_saved);
    std::filesystem::rename(moved / "texture.png", folder / "texture.png");
    EXPECT_EQ(render({moved / "a.relievo", folder / "found.png"}), as_saved);
    std::filesystem::remove(folder / "texture.png");
    EXPECT_THAT(relievo({"info", moved / "a.relievo", folder / "found.png"}).err,
                testing::HasSubstr("--no-texture"));
}

TEST(SceneFile, WhatItStoresGivesWayToTheFlagsAndTheOutput) {
    const Folder folder;
    write_raster(folder / "dem.tif", rough_heights({60, 60}, 1), utm(30));
    const std::string scene = write_file(folder / "a.relievo", R"({"format": "relievo-scene", "version": 1,
        "dem": "dem.tif", "settings": {"num": 20, "engine": "unity", "max-error": 0.001, "camera": "0,90,120,0,-37",
        "overlay": "gone.gpx", "resolution": "120x90", "quality": "draft"}})");
    const auto call = [&](const std::string& command, const std::string& name, const Words& flags = {}) {
        const Outcome outcome = relievo(Words{command, scene, "--no-overlays", "-o", folder / name} + flags);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome.out;
    };
    EXPECT_THAT(call("export", "a.glb"), testing::ContainsRegex("Triangles +3,200"));
    EXPECT_THAT(
        call("export", "a.glb", {"--max-triangles", "500", "--units", "feet"}),
        testing::AllOf(testing::ContainsRegex("Triangles +(499|500)\n"), testing::HasSubstr(" ft\n")));
    call("export", "a.raw");
    EXPECT_EQ(std::filesystem::file_size(folder / "a.raw"), 65 * 65 * 2);

    call("render", "plain.tif");
    call("render", "top.tif", {"--camera", "top"});
    EXPECT_EQ(read_image(folder / "plain.tif"), read_image(folder / "top.tif"));

    const auto fraction_covered = [&](const Words& flags) {
        call("render", "a.png", flags + Words{"--transparent"});
        return std::ranges::count(read_image(folder / "a.png").cells(), 255, &Rgba::a) / (120.0 * 90);
    };
    EXPECT_NEAR(fraction_covered({"--size", "300"}) / fraction_covered({}), 1.2, 0.15);
}

TEST(SceneFile, TheSecondDemsPrjFileMovesWithItToo) {
    Scene scene;
    scene.other_dem = {{"/maps/b.asc"}, {.crs = generic_text(absolute_path("/maps/b.prj"))}};
    const std::string text = scene_text(scene, absolute_path("/maps"));
    EXPECT_THAT(text, testing::HasSubstr("\"crs=b.prj\""));
    EXPECT_THAT(parse_scene(text, absolute_path("/moved")).other_dem.import.crs,
                testing::EndsWith("/moved/b.prj"));
}

} // namespace relievo::test
