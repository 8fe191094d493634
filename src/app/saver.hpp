#pragma once

#include "app/recorder.hpp"
#include "app/toolbox.hpp"

namespace relievo {

/// Saves one picture, video, export or finding at a time for the window, without holding up its loop. Each
/// start throws if it can already tell that the file cannot be written.
class Saver {
public:
    Saver(Workspace& workspace, Toolbox& toolbox, const Wake& wake)
        : workspace_(&workspace), toolbox_(&toolbox), wake_(wake), job_(wake) {}

    void start_picture(const std::filesystem::path& file, Quality quality);
    void start_export(const std::filesystem::path& file);
    void start_profile(const std::filesystem::path& file);
    void start_viewshed(const std::filesystem::path& file);

    /// Takes a short step. Returns what was saved, once it is. Throws if it has failed.
    [[nodiscard]] std::optional<std::string> advance();
    void cancel();

    [[nodiscard]] std::optional<ui::Loading> saving() const;
    /// Meanwhile, the terrain must be left alone.
    [[nodiscard]] bool recording() const { return recorder_.has_value(); }

private:
    void check(const std::filesystem::path& file) const;
    void start(const std::filesystem::path& file, std::string summary,
               std::function<void(const Progress&)> write);

    Workspace* workspace_;
    Toolbox* toolbox_;
    Wake wake_;
    std::string name_;
    std::optional<Recorder> recorder_;
    Job<std::string> job_;
};

} // namespace relievo
