#pragma once

#include "app/camera_controls.hpp"
#include "app/command_line.hpp"
#include "app/desktop_window.hpp"
#include "app/file_dialog.hpp"
#include "app/file_watcher.hpp"
#include "app/imgui_host.hpp"
#include "app/inspector.hpp"
#include "app/opener.hpp"
#include "app/preferences.hpp"
#include "app/recorder.hpp"
#include "render/terrain_module.hpp"
#include "render/viewport.hpp"
#include "scene/history.hpp"
#include "ui/interface.hpp"

#include <optional>

namespace relievo {

/// The window's loop. A turn goes one way: input, panels, actions, finished jobs, terrain, draw. With nothing
/// to do, it sleeps.
class Application {
public:
    explicit Application(const Call& call);

    void run();

private:
    /// What to go back to if a load that is already on show as a sketch does not finish.
    struct Retreat {
        std::optional<Terrain> terrain;
        Scene scene;
        Camera camera;
        std::filesystem::path scene_file;
    };

    /// A scene that waits for its files.
    struct Arrival {
        Scene scene;
        std::filesystem::path file; ///< Empty for a step of the history.
        bool relocated = false;
    };

    /// The left button, while it is down on the terrain.
    struct Press {
        glm::dvec2 at;
        std::optional<Handle> grabbed;
        bool is_click = false; ///< So far, and for a tool.
        bool moved = false;
    };

    struct ExportQuestion {
        ExportRequest request;
        bool quick = false;
        [[nodiscard]] Export answer(const Progress& progress) const {
            return prepare_export(request, progress);
        }
        bool operator==(const ExportQuestion&) const = default;
    };

    void take_input();
    void route(const Event& event, bool escapable);
    void route_key(const KeyChanged& key, bool escapable);
    void escape();
    void run_panels();
    void perform(const ui::OpenTypedPath& typed);
    void perform(ui::Command command);
    void move_camera(ui::Command command);
    void ask_for_files(ui::Role role);
    void open(std::vector<std::filesystem::path> files, ui::Role role);

    void perform(const ui::GoTo& go);
    void perform(const ui::Play& play);
    void perform(const ui::SavePicture& save);
    void perform(const ui::Save& save);
    void start_saving(const std::filesystem::path& file, std::function<std::string(const Progress&)> write);
    void save_export(const std::filesystem::path& file);
    [[nodiscard]] ExportRequest export_request() const;
    void advance_recording();
    void end_recording();
    void carry_viewpoints(const Arena& before, const Arena& after);

    [[nodiscard]] bool tool_takes(const ButtonChanged& change);
    [[nodiscard]] bool tool_takes(const CursorMoved& moved);
    void perform(const ui::FlyTo& fly);
    void perform(const ui::Copy& copy);
    void advance_tools();
    void update_readouts();
    [[nodiscard]] Prospect prospect() const;
    [[nodiscard]] std::optional<glm::dvec2> share_under_cursor() const;
    [[nodiscard]] std::optional<Handle> handle_under_cursor() const;

    void open_scene(Scene scene, const std::filesystem::path& file);
    void relocate(const std::filesystem::path& found);
    void show_arriving(Terrain terrain);
    void save_scene(const std::filesystem::path& file);
    void perform(const ui::OpenRecent& recent);
    void perform_on_scene(ui::Command command);
    void go_back_to(const Scene& scene);
    /// Asks first if it would be.
    void unless_work_is_lost(std::function<void()> then);
    [[nodiscard]] bool has_unsaved_work() const;
    void record_history();
    /// Also reloads files that have changed.
    void keep_work();
    void name_window();
    void save_preferences();

    void finish_jobs();
    void show(Opener::News news);
    void retreat();
    void put_on_show(Terrain terrain);

    Viewport::Step advance_terrain();
    void present();

    /// Runs `work`, and puts what it throws in front of the user.
    void reporting_errors(const std::function<void()>& work);

    [[nodiscard]] Arena arena() const;
    /// The part of the framebuffer that shows the terrain, from the lower left.
    [[nodiscard]] Window picture_window() const;

    Preferences preferences_ = Preferences::load();
    Scene scene_;
    Scene start_; ///< As the flags and preferences had it.
    Scene kept_;  ///< As last opened or saved.
    std::filesystem::path scene_file_;
    History history_;
    std::optional<Arrival> arriving_;
    std::optional<std::pair<Scene, std::filesystem::path>>
        lost_; ///< A scene whose file the user is looking for.
    std::function<void()> after_saving_;
    DesktopWindow window_{preferences_.window};
    std::optional<FileWatcher> dem_watcher_;
    std::optional<FileWatcher> texture_watcher_;
    Opener opener_{DesktopWindow::wake};
    Job<DialogResult> dialog_{DesktopWindow::wake};
    Job<std::filesystem::path> save_dialog_{DesktopWindow::wake};
    Job<std::string> saver_{DesktopWindow::wake}; ///< Returns what to confirm.
    Inspector inspector_{DesktopWindow::wake};
    Enquiry<ExportQuestion, Export> preview_{DesktopWindow::wake};
    ImGuiHost imgui_{window_};
    ui::Interface interface_;
    ui::Status status_;
    ui::Area view_area_{.size = {1, 1}};
    CameraControls controls_;
    Viewport viewport_;
    std::optional<TerrainModule> terrain_; ///< Empty until the first load finishes.
    std::optional<Recorder> recorder_;     ///< While there is one, the terrain is its alone.
    std::optional<Retreat> retreat_;
    std::optional<Press> press_;
    Paths awaited_overlays_;
    std::filesystem::path folder_ = std::filesystem::current_path(); ///< Where the file dialog starts.
    Clock::time_point last_input_;
    int keys_down_ = 0;
    bool cursor_inside_ = false;
};

} // namespace relievo
