#include "core/strings.hpp"
#include "layers/legend.hpp"
#include "scene/scene_inputs.hpp"
#include "support/fixtures.hpp"
#include "support/reading.hpp"
#include "support/system.hpp"

#include <gmock/gmock.h>

namespace relievo::test {

namespace {

using testing::ElementsAre;

class Legends : public testing::Test {
protected:
    Legend legend(const Annotations& annotations = {}) {
        return legend_of(load_terrain(sources_of(scene), {}), scene, annotations);
    }

    /// The titles of the scales, and then the labels of the swatches.
    Words keys(const Annotations& annotations = {}) {
        const Legend all = legend(annotations);
        Words names;
        std::ranges::transform(all.scales, std::back_inserter(names), &Legend::Scale::title);
        std::ranges::transform(all.swatches, std::back_inserter(names), &Legend::Swatch::label);
        return names;
    }

    Folder folder;
    const std::string photo = write_image(folder / "photo.png", Image({4, 4}, kRed));
    Scene scene{.dem = {{write_raster(folder / "a.tif", hills({9, 9}), utm(10))}},
                .layers = {{.kind = LayerKind::Tint}}};
};

} // namespace

TEST_F(Legends, FeetLabelTheSameColoursAtTheSameHeights) {
    scene.layers[0].style.range = {0, 3048};
    scene.look.units = Units::Feet;
    const Legend::Scale scale = legend().scales.at(0);
    EXPECT_EQ(scale.unit, "feet");
    ASSERT_GT(scale.ticks.size(), 2);
    for (const Legend::Scale::Tick& tick : scale.ticks) {
        EXPECT_NEAR(std::stod(replaced(tick.label, ",", "")), tick.fraction * 10'000, 0.01);
    }
}

TEST_F(Legends, WhateverColoursTheGroundHasAKeyAndWhatIsHiddenHasNone) {
    scene.layers.push_back({.image = {{photo}}});
    EXPECT_THAT(keys(), ElementsAre()) << "one photograph explains itself";

    scene.layers.push_back({.kind = LayerKind::Slope, .style = {.opacity = 0.5, .label = "Steepness"}});
    scene.layers.push_back({.kind = LayerKind::Hillshade, .style = {.blend = Blend::Multiply}});
    scene.layers.push_back({.kind = LayerKind::Aspect, .visible = false});
    scene.look.water_level = 900;
    const Annotations viewshed{.highlight = std::make_shared<CellMask>()};
    EXPECT_THAT(keys(viewshed),
                ElementsAre("Steepness", "Visible", "Not visible", "Water, 900 m", "Hillshade", "photo.png"));
    EXPECT_EQ(legend().swatches.back().colour, kRed);

    scene.layers[1].style = {.opacity = 0.5, .legend = false};
    EXPECT_THAT(keys(), ElementsAre("Steepness", "Elevation", "Water, 900 m", "Hillshade"));
}

TEST_F(Legends, ClassesAreBandsBetweenTheirBreaks) {
    scene.layers = {
        {.kind = LayerKind::Slope, .style = {.ramp = Ramp::Grey, .classes = {.breaks = {5, 32.5}}}}};
    const Legend::Scale scale = legend().scales.at(0);
    EXPECT_THAT(scale.colours, ElementsAre(Rgba(0, 0, 0, 255), Rgba(128, 128, 128, 255), Rgba(255)));
    ASSERT_EQ(scale.ticks.size(), 2);
    EXPECT_EQ(scale.ticks[1].label, "32.5");
    EXPECT_DOUBLE_EQ(scale.ticks[1].fraction, 2.0 / 3);
}

} // namespace relievo::test
