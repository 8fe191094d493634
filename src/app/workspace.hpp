#pragma once

#include "app/camera_controls.hpp"
#include "app/opener.hpp"
#include "render/terrain_module.hpp"
#include "scene/history.hpp"

#include <optional>

namespace relievo {

/// What the window has open: the scene with its past, the terrain, and the camera on it. It keeps the three
/// in step, and decides how much of each outlasts a new file. With no display, it works in a HeadlessContext.
class Workspace {
public:
    /// The first terrain to arrive is shown as `start` says.
    Workspace(Scene start, const WakeCallback& wake);

    [[nodiscard]] Scene& scene() { return document_.scene; }
    [[nodiscard]] const Scene& scene() const { return document_.scene; }
    [[nodiscard]] const SceneDocument& document() const { return document_; }
    [[nodiscard]] Opener& opener() { return opener_; }
    [[nodiscard]] CameraControls& controls() { return controls_; }
    [[nodiscard]] const CameraControls& controls() const { return controls_; }

    /// Whether a load is running, or about to.
    [[nodiscard]] bool expecting_files() const { return opener_.loading() || opener_.reload_pending(); }

    /// False until the first load has something to show. The next four need it true.
    [[nodiscard]] bool has_terrain() const { return terrain_.has_value(); }
    [[nodiscard]] TerrainModule& terrain() { return *terrain_; }
    [[nodiscard]] const TerrainModule& terrain() const { return *terrain_; }
    [[nodiscard]] const Dem& dem() const { return *terrain_->terrain().dem; }
    [[nodiscard]] Arena arena() const;

    /// It takes the open one's place once its files have loaded.
    void open(SceneDocument document);
    /// Reads the files again, with the scene's overrides.
    void reread();
    void save_as(const std::filesystem::path& file) { document_.save_as(file, controls_.camera()); }

    struct Unsaved {
        SceneDocument document;
        Camera camera;
    };

    /// The open scene if it has unsaved work, or else none.
    [[nodiscard]] std::vector<Unsaved> unsaved_here() const;
    /// After that, the scenes that were left with some for another DEM.
    [[nodiscard]] std::vector<Unsaved> unsaved_anywhere() const;

    /// Ends a step of the history. It does nothing while files load.
    void record_step();
    [[nodiscard]] bool can_undo() const { return free_to_step() && history_.can_undo(); }
    [[nodiscard]] bool can_redo() const { return free_to_step() && history_.can_redo(); }
    void undo();
    void redo();

    /// Says where the picture is, in window coordinates, and then follows.
    void set_picture(glm::dvec2 origin, glm::dvec2 size);
    /// Takes the camera and the viewpoints through any edit of the scene's relief or projection.
    void follow_scene();
    /// Brings the grid up to date, and moves the camera on to the present.
    void advance();

    struct Change {
        bool reloaded = false;
        bool left_unsaved_work = false; ///< Undo goes back to it.
    };

    /// Shows whatever has loaded. Throws if a load has failed, and the next call goes back to what was open.
    std::optional<Change> poll();

private:
    /// A document that waits for its files.
    struct Arrival {
        enum class From : std::uint8_t { File, History, Overrides };
        SceneDocument document;
        From from;
        SceneDocument replaced; ///< The open one, as it was when this was asked for.
    };

    /// What to go back to if a load that is already on show as a preview does not finish.
    struct Retreat {
        std::optional<Terrain> terrain;
        SceneDocument document;
        Camera camera;
    };

    void await(SceneDocument document, Arrival::From from);
    /// A step need not wait for the files of the step before, but it does for any others.
    [[nodiscard]] bool free_to_step() const;
    void go_back_to(const SceneDocument& document);
    void show_arrival(const Arrival& arrival, Terrain terrain);
    Change show(Terrain terrain, bool same_ground);
    std::optional<Change> settle();
    void put_on_show(Terrain terrain);
    void record_if_in_step();
    /// Before the document or its files are replaced with no question asked.
    void leave();
    /// Makes `document` the open one, and leaves the camera to the caller.
    void adopt(SceneDocument document);
    void carry_view(const Arena& before);

    WakeCallback wake_;
    SceneDocument document_;
    History history_;
    Opener opener_;
    CameraControls controls_;
    std::optional<TerrainModule> terrain_;
    std::optional<Arrival> arriving_;
    std::optional<Retreat> retreat_;
    std::vector<Unsaved> left_;
    Arena frame_; ///< The picture and the projection that the camera is in step with. It has no land.
};

} // namespace relievo
