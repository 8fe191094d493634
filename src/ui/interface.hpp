#pragma once

#include "ui/commands.hpp"
#include "ui/panels.hpp"
#include "ui/sheets/place_sheet.hpp"

#include <map>

namespace relievo::ui {

/// Lays the panels out, and keeps what they remember between frames.
class Interface {
public:
    /// Builds one Dear ImGui frame, adds what the user asked for to `actions`, and returns the area that is
    /// left for the terrain.
    ScreenRect draw(const Scene& scene, const ViewModel& model, Actions& actions);

    /// Carries out a command that concerns only the panels. False for any other.
    bool perform(Command command, const ViewModel& model);
    void toggle_tool(Tool tool);
    /// By its initial. The keyboard then moves through the menus.
    void open_menu(char initial);
    void offer_ground_menu(MapPoint map) { ground_menu_ = {map, true}; }

    void ask_for_path(FileRole role);
    void ask_to_save(Document document);
    void ask_where(const std::filesystem::path& missing, bool dispensable);
    void ask_about_unsaved(std::string scene, std::size_t scenes);
    void ask_for_place(Catalogue catalogue, PlaceChoice start);
    void ask_for_consent(std::string scene, std::vector<std::string> hosts);
    void close_sheets();
    /// The Layers panel or the import report.
    [[nodiscard]] bool showing_dock() const {
        return shown_.dock != OpenPanels::Dock::None && !shown_.hidden;
    }
    void close_dock() { shown_.dock = OpenPanels::Dock::None; }
    [[nodiscard]] bool asking_to_save(Document document) const {
        return sheets_.contains(document) && sheets_.at(document).open;
    }
    [[nodiscard]] bool asking_where() const { return missing_.sheet.open; }
    [[nodiscard]] bool asking_about_unsaved() const { return unsaved_.open; }
    [[nodiscard]] bool asking_for_consent() const { return consent_.open; }
    [[nodiscard]] PlaceQueries place_queries() const { return place_.queries(); }
    /// All that the panels may show of names and text that are not the program's own.
    [[nodiscard]] std::string users_text(const Scene& scene, const ViewModel& model) const;
    /// Gives each sheet a file name that starts like this one.
    void suggest_names(const std::filesystem::path& stem);
    /// Null if none is open.
    [[nodiscard]] FileSheet* open_sheet();
    [[nodiscard]] bool showing_layers() const { return shown_.dock == OpenPanels::Dock::Layers; }
    [[nodiscard]] bool showing_viewpoints() const { return open_group_ == "Viewpoints" && !shown_.hidden; }
    [[nodiscard]] bool hidden() const { return shown_.hidden; }
    /// The room for the page in the sheet of a picture or a video, if one is open.
    [[nodiscard]] std::optional<ImVec2> page_room() const;

    /// How much of the view's right side the legend takes.
    [[nodiscard]] float legend_margin() const { return legend_margin_; }
    [[nodiscard]] const ToolPanel& tools() const { return tools_; }
    [[nodiscard]] ToolPanel& tools() { return tools_; }

    /// The keyboard flies the camera, or else moves through the side panel.
    void give_keyboard_to_panel(bool panel);
    [[nodiscard]] bool panel_has_keyboard() const { return panel_has_keyboard_; }

private:
    ScreenRect draw_panels(const Context& context);
    /// Those that frame the view.
    void draw_frame(const Context& context, const ScreenRect& view);
    /// A card would cover the handles of a crop, so the Export tool takes the place of the panel on the
    /// right.
    [[nodiscard]] bool tool_docked() const {
        return tools_.active == tool_of<ExportTool>() && !shown_.hidden;
    }
    void follow_layers(const Layers& layers);
    void ask_for_tool_output(const ViewModel& model);
    void draw_side_panel(const Context& context, const ScreenRect& area);
    void draw_sheets(const Context& context, const ScreenRect& view);
    void update_navigation() const;

    Scene draft_;
    Sliders sliders_;
    PathPrompt prompt_;
    std::map<Document, FileSheet> sheets_;
    std::map<Document, PictureSheet> pictures_{{Document::Picture, {}},
                                               {Document::Video, {.quality = Quality::Normal}}};
    MissingSheet missing_;
    UnsavedSheet unsaved_;
    ConsentSheet consent_;
    PlaceSheet place_;
    bool quitting_ = false; ///< The user has asked to, while a file is being saved.
    FailureCard failure_;
    ToolPanel tools_;
    std::filesystem::path stem_; ///< What the names of outputs start with.
    std::string output_ending_;  ///< That of the tool whose output was last named.
    LayersPanel layers_;
    std::ptrdiff_t image_count_ = 0;
    std::ptrdiff_t file_count_ = 0;         ///< The same, with the vector layers.
    std::string_view open_group_ = "Files"; ///< One at a time, so that the panel stays short.
    std::array<bool, 2> folded_{};          ///< Relief and Look.
    char opening_menu_ = 0;
    GroundMenu ground_menu_;
    float legend_margin_ = 0;
    OverrideEditor typing_;
    OpenPanels shown_;
    bool panel_has_keyboard_ = false;
    bool highlight_pending_ = false;
};

} // namespace relievo::ui
