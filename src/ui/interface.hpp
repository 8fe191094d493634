#pragma once

#include "ui/commands.hpp"
#include "ui/panels.hpp"

#include <map>

namespace relievo::ui {

/// Lays the panels out, and keeps what they remember between frames.
class Interface {
public:
    /// Builds one Dear ImGui frame, and returns the area that is left for the terrain.
    ScreenRect draw(const Context& context);

    /// Carries out a command that concerns only the panels or the scene. False for any other.
    bool perform(Command command, Scene& scene);

    void ask_for_path(FileRole role);
    void ask_to_save(Document document);
    void ask_where(const std::filesystem::path& missing, bool dispensable);
    void ask_about_unsaved(std::string scene);
    void close_sheets();
    [[nodiscard]] bool asking_to_save(Document document) const {
        return sheets_.contains(document) && sheets_.at(document).open;
    }
    [[nodiscard]] bool asking_where() const { return missing_.sheet.open; }
    [[nodiscard]] bool asking_about_unsaved() const { return unsaved_.open; }
    /// All that the panels may show of names and text that are not the program's own.
    [[nodiscard]] std::string users_text(const Scene& scene, const ViewModel& model) const;
    /// Gives each sheet a file name that starts like this one.
    void suggest_names(const std::filesystem::path& stem);
    /// Null if none is open.
    [[nodiscard]] FileSheet* open_sheet();
    [[nodiscard]] const ExportTarget& destination() const { return kExportTargets.at(destination_); }
    [[nodiscard]] const Tools& tools() const { return tools_; }
    [[nodiscard]] Tools& tools() { return tools_; }

    /// The keyboard flies the camera, or else moves through the side panel.
    void give_keyboard_to_panel(bool panel);
    [[nodiscard]] bool panel_has_keyboard() const { return panel_has_keyboard_; }

private:
    void draw_side_panel(const Context& context, const ScreenRect& area);
    void draw_sheets(const Context& context, const ScreenRect& view);
    void update_navigation() const;

    Sliders sliders_;
    PathPrompt prompt_;
    std::map<Document, FileSheet> sheets_;
    Quality picture_quality_ = Quality::Best;
    MissingSheet missing_;
    UnsavedSheet unsaved_;
    Tools tools_;
    std::size_t destination_ = 0;
    std::string_view open_group_ = "Files"; ///< One at a time, so that the panel stays short.
    OverrideEditor typing_;
    OpenPanels shown_;
    bool panel_has_keyboard_ = false;
    bool highlight_pending_ = false;
};

} // namespace relievo::ui
