#pragma once

#include "app/desktop_window.hpp"
#include "app/file_commands.hpp"
#include "app/imgui_host.hpp"
#include "app/panel_cache.hpp"
#include "app/tool_controller.hpp"
#include "cli/command_line.hpp"
#include "render/thumbnail_textures.hpp"
#include "render/viewport.hpp"
#include "ui/interface.hpp"
#include "workspace/flight_preview.hpp"
#include "workspace/preferences.hpp"
#include "workspace/saver.hpp"
#include "workspace/thumbnails.hpp"
#include "workspace/workspace.hpp"

namespace relievo {

/// The window's loop. A turn goes one way: input, panels, actions, finished jobs, terrain, draw. With nothing
/// to do, it sleeps.
class Application {
public:
    explicit Application(const ParsedArguments& arguments);

    void run();

private:
    // application_input.cpp
    void take_input();
    void route(const Event& event, bool escapable);
    void route_key(const KeyChanged& key, bool escapable);
    void escape();
    void take_gamepad();
    /// Whether an open menu or list has used the event up.
    [[nodiscard]] bool menus_take(const Event& event);
    void notice_right_click(const ButtonChanged& change);
    void run_panels();

    // application_actions.cpp
    void perform(const ui::Action& action);
    void perform(ui::Command command);
    void take_up(Tool tool);
    bool edit_scene(ui::Command command);
    void move_camera(ui::Command command);
    void toggle_walking();
    void fly_to(MapPoint map, const ui::StandAt* stand);
    void save(const ui::Save& request);

    void finish_jobs();
    void take_new_terrain(const Workspace::Change& change);
    Viewport::Step advance_terrain();
    [[nodiscard]] Viewport::Step advance_page(ImVec2 room);
    void advance_tools();
    void report_new_overlays();
    void follow_thumbnails();
    void follow_flight();
    void follow_places();
    void record_step();
    void present();
    /// Runs the panels, and writes where their widgets lie to `widget_map_file_`.
    void run_panels_and_map_widgets();
    /// Whether something may change on screen with no more input.
    [[nodiscard]] bool watchful() const;
    void save_preferences();

    /// Runs `work`, and puts what it throws in front of the user.
    void reporting_errors(const std::function<void()>& work);

    /// The part of the framebuffer that shows the terrain, from the lower left.
    [[nodiscard]] CellRect picture_rect() const;

    Preferences at_start_; ///< With the flags applied, which are for this run only.
    DesktopWindow window_{at_start_.window};
    ImGuiHost imgui_{window_};
    PanelCache panel_cache_;
    ui::Interface interface_;
    ui::ViewModel model_;
    ui::ScreenRect view_area_;
    Viewport viewport_;
    Workspace workspace_; ///< Holds the terrain module.
    ToolRunner tools_{DesktopWindow::wake};
    ToolController tool_controller_{workspace_, tools_, interface_.tools()};
    HeightReadout readout_{DesktopWindow::wake};
    Thumbnails thumbnails_{DesktopWindow::wake};
    ThumbnailTextures thumbnail_textures_;
    PlaceFinder places_{DesktopWindow::wake};
    ThumbnailTextures place_map_texture_;
    ThumbnailTextures print_texture_;
    std::optional<PagePreview> page_; ///< While the sheet of a picture is open.
    ThumbnailTextures page_texture_;
    FlightPreview flight_;
    Saver saver_{workspace_, tools_, DesktopWindow::wake};
    FileCommands files_{workspace_, interface_, model_, DesktopWindow::wake};
    std::string read_error_; ///< The message of a failed read, which goes once that has succeeded.
    Paths known_overlays_;   ///< Those whose first result has been seen.
    std::filesystem::path widget_map_file_ = environment_path("RELIEVO_WIDGET_MAP"); ///< Usually empty.
    std::string widget_map_; ///< What that file holds.

    std::optional<std::string> chosen_language_; ///< In the menu, unlike that of --language.
    std::optional<Units> chosen_units_;          ///< In the panels, unlike those that a scene brings.
    Clock::time_point last_input_;
    std::optional<Gamepad> gamepad_; ///< As it was last turn.
    ScreenPoint right_press_;        ///< Where that button last went down.
    int keys_down_ = 0;
    bool cursor_inside_ = false;
};

} // namespace relievo
