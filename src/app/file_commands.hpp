#pragma once

#include "app/tool_controller.hpp"
#include "scene/scene_inputs.hpp"

namespace relievo {

/// Opening files and saving scenes, with the dialogs and questions on the way, and the list of recent files.
class FileCommands {
public:
    /// `model` gets the confirmations, and the recent files.
    FileCommands(Workspace& workspace, ui::Interface& interface, ui::ViewModel& model,
                 const WakeCallback& wake);

    void open(Paths files, FileRole role, DemImport import = {});
    /// Asks first where any missing file has gone, and whether it may go online unless that is `allowed`.
    void open(SceneDocument document, bool allowed);
    /// The answer to the first. With an empty path, it does without the file.
    void relocate(const std::filesystem::path& found);
    /// The answer to the second.
    void consent(bool online);

    /// `tiles` is a template to start with, or else empty.
    void ask_for_place(const std::filesystem::path& tiles = {});

    /// In the background.
    void clear_disk_cache();

    /// With the desktop's dialog.
    void ask_for_files(FileRole role);
    /// The same, for the sheet that is open.
    void browse();

    // These three are for the scene that is being asked about, or else the open one.

    /// Asks for a name if the scene has no file, or if that now holds something else.
    void save_scene();
    void ask_for_name();
    void save_scene(const std::filesystem::path& file);

    /// Asks about each in turn, and `then` waits for a save_scene() or discard() of them all.
    void ask_about(std::vector<Workspace::Unsaved> scenes, std::function<void()> then);
    void discard();
    void discard_all();

    /// Drops whatever waited on a sheet that has been closed. Call it after each run of the panels.
    void forget_cancelled();

    /// Acts on a dialog that has closed, or a scene that has been read. True if the panels have something new
    /// to show.
    bool poll();
    [[nodiscard]] bool reading_scene() const { return reader_.running(); }

    /// Adds what is open to the recent files, and names the outputs after it.
    void note_open_files();
    /// Waits until the recent files have been stored.
    void finish();

    /// For the window.
    [[nodiscard]] std::string title() const;

private:
    struct DialogResult {
        std::optional<Paths> files; ///< Nothing if there is no dialog to show.
    };

    /// A scene whose file the user is looking for.
    struct Lost {
        SceneDocument document;
        std::size_t list; ///< Among its file_lists().
        std::size_t file;
        bool allowed; ///< Whether it may go online without asking.
    };

    struct Question {
        std::vector<Workspace::Unsaved> scenes; ///< Never empty. The first is being asked about.
        std::function<void()> then;
    };

    [[nodiscard]] const SceneDocument& scene_to_save() const;
    /// Runs `read` in the background, and then asks where the first missing file is, or else opens the scene.
    void open_when_read(std::function<SceneDocument()> read, bool allowed = false);
    void open_found(SceneDocument document, bool allowed);
    void remember(Paths files);

    Workspace* workspace_;
    ui::Interface* interface_;
    ui::ViewModel* model_;
    Job<DialogResult> dialog_;
    FileRole asking_for_ = FileRole::ByContent; ///< In that dialog.
    Job<std::function<void()>> reader_; ///< Of a scene. Its result is what to do next, on the main thread.
    Job<std::vector<Paths>> recent_;
    Job<std::uintmax_t> clearing_; ///< Its result is the bytes that it has freed.
    Job<std::filesystem::path> sheet_dialog_;
    std::optional<Lost> lost_;
    std::optional<SceneDocument> awaiting_consent_;
    std::optional<Question> question_;
    SceneDocument named_;        ///< The one that a name was last asked for.
    std::optional<Paths> noted_; ///< The scene's file, or else the DEM's and then the images'.
    std::filesystem::path folder_ = std::filesystem::current_path(); ///< Where the dialog starts.
};

} // namespace relievo
