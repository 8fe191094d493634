#pragma once

#include "cli/command_line.hpp"
#include "cli/commands.hpp"
#include "gl/headless_context.hpp"
#include "render/terrain_module.hpp"
#include "render/viewport.hpp"
#include "workspace/tools/tool_runner.hpp"

#include <future>

namespace relievo {

/// A command's terrain, ready to draw with no display. The files load while the GL driver starts.
class HeadlessScene {
    /// Starts on construction, and so before the members after it.
    struct Loading : Job<LoadedScene> {
        explicit Loading(const ParsedArguments& arguments);
    };

    Loading loading_;
    HeadlessContext context_;
    LoadedScene loaded_;

public:
    explicit HeadlessScene(const ParsedArguments& arguments);

    [[nodiscard]] Viewport::Content content(const Camera& camera, glm::ivec2 pixels) const {
        return Viewport::Content::of(terrain, scene, camera, pixels);
    }

    /// Where the command line puts the camera.
    [[nodiscard]] Camera first_camera() const;

    /// Warns of labels that cannot show, and of letters that no font has.
    void print_text_notes() const;

    Scene scene;
    TerrainModule terrain;
    ToolRunner tool_runner;
};

} // namespace relievo
