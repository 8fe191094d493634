// What the real window shows is compared with what `relievo render` draws for the same settings.
#pragma once

#include "scene/scene_file.hpp"
#include "support/desktop.hpp"
#include "support/fixtures.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace relievo::test {

/// Not 0: a frame that is cheap enough stays on show as the final one, with its morphed mesh.
inline constexpr double kSamePicture = 0.05;

class RealWindow : public testing::Test {
protected:
    /// What `render` draws in place of Desktop::terrain().
    Image rendered(const Desktop& desktop, Words settings) {
        // The window starts with another look and scale than commands do.
        const auto lacks = [&](std::string_view ending) {
            return std::ranges::none_of(settings,
                                        [&](const std::string& word) { return word.ends_with(ending); });
        };
        if (lacks(".relievo") && lacks("--look")) {
            settings = settings + Words{"--look", "natural"};
        }
        if (lacks(".relievo") && lacks("--height") && lacks("--exaggeration")) {
            settings = settings + Words{"--exaggeration", "auto"};
        }
        const glm::ivec2 size = desktop.widget("view").size();
        const Outcome outcome = relievo(
            Words{"render", "-o", folder / "out.png", "--resolution", fmt::format("{}x{}", size.x, size.y)} +
                settings,
            mesa_only());
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return read_image(folder / "out.png").crop(full_rect(desktop.terrain().size()));
    }

    /// Through Save Scene As.
    static Scene saved_scene(const Desktop& desktop, const std::string& file) {
        desktop.act({"key", "ctrl+shift+s"});
        desktop.enter(file);
        EXPECT_TRUE(eventually([&] { return std::filesystem::exists(file); }));
        return read_scene(file);
    }

    /// Checks the window against a render. From the top, so that it does not depend on the camera's history.
    void expect_shows(const Desktop& desktop, const Words& settings) {
        desktop.act({"mousemove", "2", "2", "key", "t"});
        const Image seen = desktop.terrain();
        EXPECT_LT(mean_difference(seen, rendered(desktop, Words{"--camera", "top"} + settings)), kSamePicture)
            << testing::PrintToString(settings);
    }

    Folder folder;
    const std::string dem = write_heightmap(folder / "hills.png", rough_heights({150, 100}, 1));
    const std::string texture = write_image(folder / "paint.png", quadrants({64, 64}));
};

} // namespace relievo::test
