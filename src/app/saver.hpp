#pragma once

#include "app/tool_controller.hpp"
#include "picture/recorder.hpp"

namespace relievo {

/// Saves one picture, video, export or finding at a time for the window, without holding up its loop. Each
/// start throws if it can already tell that the file cannot be written.
class Saver {
public:
    Saver(Workspace& workspace, ToolController& tool_controller, const WakeCallback& wake)
        : workspace_(&workspace), tool_controller_(&tool_controller), wake_(wake),
          job_(Priority::Background, wake) {}

    void start_picture(const std::filesystem::path& file, Quality quality);
    void start_export(const std::filesystem::path& file);
    void start_profile(const std::filesystem::path& file);
    void start_viewshed(const std::filesystem::path& file);

    /// Takes a short step. Returns what was saved, once it is. Throws if it has failed.
    [[nodiscard]] std::optional<std::string> advance();
    void cancel();

    [[nodiscard]] std::optional<ui::TaskProgress> saving() const;
    /// Meanwhile, the terrain must be left alone.
    [[nodiscard]] bool recording() const { return recorder_.has_value(); }

private:
    void check(const std::filesystem::path& file) const;
    void start(const std::filesystem::path& file, std::string summary,
               std::function<void(const Progress&)> write);

    Workspace* workspace_;
    ToolController* tool_controller_;
    WakeCallback wake_;
    std::string name_;
    std::optional<Recorder> recorder_;
    Job<std::string> job_;
};

} // namespace relievo
