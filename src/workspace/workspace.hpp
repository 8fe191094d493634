#pragma once

#include "navigation/camera_controller.hpp"
#include "render/terrain_module.hpp"
#include "scene/history.hpp"
#include "workspace/file_sorter.hpp"
#include "workspace/pending_dem.hpp"
#include "workspace/places/place_choice.hpp"
#include "workspace/source_loader.hpp"

namespace relievo {

/// What the window has open: the scene with its past, the terrain, and the camera on it. It keeps the three
/// in step. A scene with another DEM takes the open one's place only once there is something to show of it,
/// so that a failure loses nothing. With no display, it works in a HeadlessContext.
class Workspace {
public:
    /// The first terrain to arrive is shown as `start` says.
    Workspace(Scene start, const WakeCallback& wake);

    [[nodiscard]] const Scene& scene() const { return document_.scene; }
    [[nodiscard]] const SceneDocument& document() const { return document_; }
    [[nodiscard]] CameraController& controller() { return controller_; }
    [[nodiscard]] const CameraController& controller() const { return controller_; }

    /// False until the first load has something to show. The next three need it true.
    [[nodiscard]] bool has_terrain() const { return terrain_.has_value(); }
    [[nodiscard]] TerrainModule& terrain() { return *terrain_; }
    [[nodiscard]] const TerrainModule& terrain() const { return *terrain_; }
    [[nodiscard]] const Dem& dem() const { return *terrain_->terrain().dem; }

    /// The only way to change the scene. The camera follows at once, and poll() loads whatever it now needs.
    void edit(const std::function<void(Scene&)>& change);

    /// Opens the command line's files, which `find_roles` sorts in the background.
    void open_first(std::string name, std::function<FileRoles(const Progress&)> find_roles);
    /// `role` is not Scene. Images that are chosen while a DEM is loading wait for it.
    void open(Paths files, FileRole role, DemImport import = {});
    void open(SceneDocument document);
    void open(const PlaceChoice& place);
    void open_sample();
    void swap_dem_and_texture();
    void reload(const Paths& files);
    void reload_all();
    void cancel_loading();

    [[nodiscard]] std::optional<TaskProgress> loading() const;
    /// Whether a load is running, or about to.
    [[nodiscard]] bool expecting_files() const;

    struct Change {
        bool new_scene = false;         ///< Another document has taken the open one's place.
        bool left_unsaved_work = false; ///< Undo goes back to it.
        bool new_notes = false;
        bool reloaded = false; ///< A file that changed on disk has been read again.
        std::string error;     ///< Of an image or a second DEM that has just failed.
    };

    /// Shows whatever has loaded. Throws if a DEM has failed to, and then goes back to what was open.
    std::optional<Change> poll();

    void save_as(const std::filesystem::path& file) { document_.save_as(file, controller_.camera()); }

    struct Unsaved {
        SceneDocument document;
        Camera camera;
    };

    /// The open scene if it has unsaved work, or else none.
    [[nodiscard]] std::vector<Unsaved> unsaved_here() const;
    /// After that, the scenes that were left with some for another DEM.
    [[nodiscard]] std::vector<Unsaved> unsaved_anywhere() const;

    /// Ends a step of the history. It does nothing while a change may still fail and be taken back.
    void record_step();
    [[nodiscard]] bool can_undo() const { return free_to_step() && history_.can_undo(); }
    [[nodiscard]] bool can_redo() const { return free_to_step() && history_.can_redo(); }
    void undo();
    void redo();

    /// Plans the tour against the DEM's exact heights, in the background, and then plays it. Still stops one.
    void play(Motion motion);
    [[nodiscard]] Motion playing() const { return day_shown_at_ ? Motion::Day : controller_.touring(); }

    /// Brings the terrain up to date with the scene, and moves the camera on to the present.
    void advance();

private:
    /// A whole document that waits for its DEM.
    struct Arrival {
        enum class From : std::uint8_t { File, History, Retreat };

        From from;
        SceneDocument document;
        SceneDocument replaced; ///< The open one, as it was when this was asked for.
        Camera camera;          ///< To retreat to.
    };

    /// An image that an edit has put in the place of another, which comes back if it fails.
    struct Replacement {
        ImageInput added;
        Layer before;

        void take_back(Layers& layers) const;
    };

    // workspace_loading.cpp
    void take_sorted_files();
    void open_pending(PendingDem ground);
    void add_waiting_images();
    void await(Arrival arrival);
    [[nodiscard]] bool switching() const { return pending_ || arrival_; }
    [[nodiscard]] std::optional<Terrain> reconcile();
    [[nodiscard]] std::string take_back_failed_replacements(const Terrain& loaded);
    void show_new_dem(const PendingDem& ground, Terrain terrain, Change& change);
    void show_arrival(const Arrival& arrival, Terrain terrain);
    void show_update(Terrain terrain);
    void abandon_load();

    /// A step need not wait for the DEM of the step before, but it does for any other.
    [[nodiscard]] bool free_to_step() const;
    [[nodiscard]] bool in_step() const;
    void go_back_to(const SceneDocument& document);
    /// Before the document is replaced with no question asked.
    void leave();
    /// Makes `document` the open one, with `terrain` on show, and leaves the camera to the caller.
    void adopt(SceneDocument document, Terrain terrain);
    /// Takes the camera and the viewpoints through any change of the relief or the projection.
    void carry_view();
    /// Moves the real sun on, and round to its rising again.
    void advance_day();

    WakeCallback wake_;
    SceneDocument document_;
    History history_;
    CameraController controller_;
    std::optional<TerrainModule> terrain_;
    std::vector<Unsaved> left_;
    Job<Tour> tour_;
    std::optional<Clock::time_point> day_shown_at_; ///< While a day plays.

    SourceLoader loader_;
    FileSorter sorter_;
    Job<FileRoles> first_files_;
    std::string first_name_;
    std::optional<PendingDem> pending_; ///< At most one of these two is set.
    std::optional<Arrival> arrival_;
    std::optional<Arrival> retreat_; ///< Where to go if a DEM that is on show as a preview does not finish.
    std::vector<SortedFiles> waiting_images_;
    std::vector<Replacement> replacements_;
};

} // namespace relievo
