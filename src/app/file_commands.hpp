#pragma once

#include "app/tool_controller.hpp"

namespace relievo {

/// Opening files and saving scenes, with the dialogs and questions on the way, and the list of recent files.
class FileCommands {
public:
    /// `model` gets the confirmations, and the recent files.
    FileCommands(Workspace& workspace, ToolController& tool_controller, ui::Interface& interface,
                 ui::ViewModel& model, const WakeCallback& wake);

    void open(Paths files, ui::FileRole role);
    /// Asks first where any missing file has gone.
    void open(SceneDocument document);
    /// The answer to that. With an empty path, it does without the file.
    void relocate(const std::filesystem::path& found);

    /// With the desktop's dialog.
    void ask_for_files(ui::FileRole role);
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

    /// Drops whatever waited on a sheet that has been closed. Call it after each run of the panels.
    void forget_cancelled();

    /// Acts on a dialog that has closed, and takes note of what is open. True if there is news for the
    /// panels.
    bool poll();

    /// For the window.
    [[nodiscard]] std::string title() const;

private:
    struct DialogResult {
        ui::FileRole role;
        std::optional<Paths> files; ///< Nothing if there is no dialog to show.
    };

    struct Question {
        std::vector<Workspace::Unsaved> scenes; ///< Never empty. The first is being asked about.
        std::function<void()> then;
    };

    [[nodiscard]] const SceneDocument& scene_to_save() const;
    void note_open_files();

    Workspace* workspace_;
    ToolController* tool_controller_;
    ui::Interface* interface_;
    ui::ViewModel* model_;
    Job<DialogResult> dialog_;
    Job<std::filesystem::path> sheet_dialog_;
    std::optional<SceneDocument> lost_; ///< One whose file the user is looking for.
    std::optional<Question> question_;
    SceneDocument named_;        ///< The one that a name was last asked for.
    std::optional<Paths> noted_; ///< The scene's file, or else the DEM's and then the texture's.
    std::filesystem::path folder_ = std::filesystem::current_path(); ///< Where the dialog starts.
};

} // namespace relievo
