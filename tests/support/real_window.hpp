#pragma once

#include "support/desktop.hpp"
#include "support/fixtures.hpp"

#include <gmock/gmock.h>

// What the real window shows is compared with what `relievo render` draws for the same settings.

namespace relievo::test {

// The layout at 1280x720.
inline constexpr CellRect kView{{300, 26}, {1280, 694}};
inline constexpr CellRect kClearOfOverlays{{0, 0}, {860, 668}};
inline constexpr CellRect kReadout{{0, 694}, {400, 720}};
inline constexpr int kHeightRow = 71;
inline constexpr int kSizeRow = 104; // Rows from here down are 33 lower if there is an exaggeration.
inline constexpr int kNumRow = 137;
inline constexpr glm::ivec2 kAutomaticBox(27, 192);
inline constexpr glm::ivec2 kClassic(220, 192);
inline constexpr glm::ivec2 kWireframe(179, 225);
inline constexpr glm::ivec2 kAtlas(95, 287);
inline constexpr glm::ivec2 kFilesGroup(150, 324);
inline constexpr glm::ivec2 kOpenDem(80, 415);
inline constexpr glm::ivec2 kOpenTexture(220, 417);
inline constexpr glm::ivec2 kSwap(80, 450);
inline constexpr glm::ivec2 kRemoveTexture(220, 450);
// With every group closed.
inline constexpr glm::ivec2 kLightGroup(150, 372);
inline constexpr glm::ivec2 kViewpointsGroup(150, 420);
inline constexpr glm::ivec2 kSunDial(60, 434);
inline constexpr glm::ivec2 kSaveViewpoint(80, 450);
inline constexpr glm::ivec2 kFirstViewpoint(34, 483);
inline constexpr glm::ivec2 kReportRange(1180, 172); // The import report of a 16-bit PNG.
inline constexpr glm::ivec2 kReportCell(1180, 224);
inline constexpr glm::ivec2 kReportFlip(986, 403);
inline constexpr glm::ivec2 kStretchIt(900, 65);
inline constexpr glm::ivec2 kMeasureTool(417, 13);
inline constexpr glm::ivec2 kSaveCsv(380, 90);
inline constexpr glm::ivec2 kExportButton(440, 223);
inline constexpr glm::ivec2 kSaveFirst(-118, 32); // From the middle of the window.
inline constexpr glm::ivec2 kMiddle(790, 360);

/// Not 0: a frame that is cheap enough stays on show as the final one, with its morphed mesh.
inline constexpr double kSamePicture = 0.05;

inline Image terrain_in(const Image& window) {
    return window.crop(kView).crop(kClearOfOverlays);
}

class RealWindow : public testing::Test {
protected:
    /// Checks the window against a render. From the top, so that it does not depend on the camera's history.
    void expect_shows(const Desktop& desktop, const Words& settings) {
        desktop.act({"mousemove", "600", "10", "key", "t"});
        const Image seen = terrain_in(desktop.settled());
        ASSERT_EQ(
            relievo(Words{"render", "-o", folder / "out.png", "--resolution", "980x668", "--camera", "top"} +
                        settings,
                    mesa_only())
                .status,
            0);
        EXPECT_LT(mean_difference(seen, read_image(folder / "out.png").crop(kClearOfOverlays)), kSamePicture)
            << testing::PrintToString(settings);
    }

    Folder folder;
    const std::string dem = write_heightmap(folder / "hills.png", rough_heights({150, 100}, 1));
    const std::string texture = write_image(folder / "paint.png", quadrants({64, 64}));
};

} // namespace relievo::test
