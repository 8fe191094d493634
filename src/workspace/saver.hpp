#pragma once

#include "picture/recorder.hpp"
#include "workspace/tools/tool_runner.hpp"
#include "workspace/web_ground.hpp"
#include "workspace/workspace.hpp"

namespace relievo {

/// Saves one picture, video or tool's result at a time for the window, without holding up its loop.
class Saver {
public:
    Saver(Workspace& workspace, ToolRunner& tools, const WakeCallback& wake)
        : workspace_(&workspace), tools_(&tools), wake_(wake), job_(Priority::Background, wake) {}

    // These two throw if they can already tell that the file cannot be written.
    void start_picture(const std::filesystem::path& file, Quality quality);
    void start_tool_output(Tool tool, const std::filesystem::path& file);

    /// Takes a short step. Returns what was saved, once it is. Throws if it has failed.
    [[nodiscard]] std::optional<std::string> advance();
    void cancel();

    [[nodiscard]] std::optional<TaskProgress> saving() const;
    /// Meanwhile, the terrain must be left alone.
    [[nodiscard]] bool recording() const { return picture_ || recorder_ || ground_; }

private:
    /// A picture that waits while its file is checked against the inputs, which opens them.
    struct PendingPicture {
        Scene scene;
        Camera camera;
    };

    [[nodiscard]] std::optional<std::string> step();
    void start_writing(Tool tool, std::shared_ptr<const WebGround> ground);

    Workspace* workspace_;
    ToolRunner* tools_;
    WakeCallback wake_;
    std::filesystem::path file_;
    std::optional<PendingPicture> picture_;
    std::optional<Recorder> recorder_;
    std::optional<WebGroundRenderer> ground_;
    Job<std::string> job_;
};

} // namespace relievo
