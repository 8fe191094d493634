#pragma once

#include "scene/scene.hpp"
#include "ui/actions.hpp"
#include "ui/view_model.hpp"
#include "ui/widgets/slider.hpp"
#include "ui/widgets/widgets.hpp"

#include <array>

namespace relievo::ui {

/// What every panel works with, for one frame.
struct Context {
    Scene& scene;
    const ViewModel& model;
    Actions& actions;
};

/// The panels that the user opens and closes.
struct OpenPanels {
    bool report = false;
    bool statistics = false;
    bool shortcuts = false;
};

/// The override that is being typed in the import report.
struct OverrideEditor {
    std::string key;
    std::array<char, 1024> text{};
    std::string error; ///< Why it was not taken.
};

struct PathPrompt {
    bool open = false;
    FileRole role = FileRole::ByContent;
    std::array<char, 4096> text{};
};

/// A sheet that ends in a file's name.
struct FileSheet {
    bool open = false;
    std::array<char, 4096> text{};

    void name(const std::filesystem::path& file);
    [[nodiscard]] std::filesystem::path file() const;
};

/// Asks where a scene's file is now.
struct MissingSheet {
    FileSheet sheet;
    std::string name;
    bool dispensable = false; ///< The scene can open without it.
};

struct UnsavedSheet {
    bool open = false;
    std::string scene;
};

inline constexpr float kSheetWidth = 470;
inline constexpr std::size_t kMaxTracksOffered = 50; ///< Of each overlay.

/// All the files that saving under a name would write.
using Companions = std::function<Paths(const std::filesystem::path&)>;

struct Tools {
    std::optional<Tool> active;
    std::optional<PointHandle> selected;
    std::array<char, 256> typed{}; ///< Coordinates to go to, or to crop to.
    std::string error;             ///< Why they were not taken.
    bool typing = false;
};

// All but the notices need a terrain.

void draw_menu_bar(const Context& context, const OpenPanels& shown, const Tools& tools);
void draw_files_group(const Context& context, Sliders& sliders);
void draw_import_report(const Context& context, const ScreenRect& area, OverrideEditor& typing);
void draw_relief_section(const Context& context, Sliders& sliders);
void draw_look_buttons(const Context& context);
void draw_surface_group(const Context& context, Sliders& sliders);
void draw_light_group(const Context& context, Sliders& sliders);
void draw_model_group(const Context& context, Sliders& sliders);
void draw_views_group(const Context& context, Sliders& sliders);
void draw_duration(PictureSettings& picture, Sliders& sliders);
/// With `heading` at the top.
void draw_sun_dial(Look& look, double heading, float diameter);
void draw_legend_card(const Context& context, const ScreenRect& view);
void draw_overlays_group(const Context& context, Sliders& sliders);
void draw_tool_card(const Context& context, Tools& tools, std::size_t& destination, Sliders& sliders,
                    const ScreenRect& view);
void draw_export(const Context& context, Tools& tools, std::size_t& destination, Sliders& sliders);
void draw_profile_chart(const Context& context, const ScreenRect& view);
void draw_markers(const Context& context, const Tools& tools, const ScreenRect& view);
void draw_picture_sheet(const Context& context, FileSheet& sheet, Quality& quality, Sliders& sliders,
                        const ScreenRect& view);
/// One with nothing to choose but the file.
void draw_plain_sheet(const Context& context, FileSheet& sheet, Document document, const char* heading,
                      std::string_view extensions, const Companions& companions = {});
void draw_missing_sheet(const Context& context, MissingSheet& missing);
void draw_unsaved_sheet(const Context& context, UnsavedSheet& sheet);
void draw_saving_sheet(const Context& context);
void draw_status_bar(const Context& context, const Tools& tools, const ScreenRect& area);
void draw_compass(const Context& context, const ScreenRect& view);
void draw_notices(const Context& context, const OpenPanels& shown, const ScreenRect& view);
void draw_statistics(const ViewModel& model, const ScreenRect& view);
void draw_shortcut_sheet(const ViewModel& model, bool& open);
void draw_path_prompt(PathPrompt& prompt, Actions& actions);

// Parts that several panels have.

void command_button(const Context& context, Command command, const char* label, float width,
                    std::string_view help);
void draw_water_level(const Context& context, Sliders& sliders, const char* label);
/// A drop-down list. Null unless one has just been chosen.
[[nodiscard]] const Overlay::Track* choose_track(const char* prompt,
                                                 std::span<const std::shared_ptr<const Overlay>> overlays);
/// The name, with Browse, and the buttons. True once a name that ends in one of `extensions` is confirmed.
[[nodiscard]] bool draw_file_footer(const Context& context, FileSheet& sheet, std::string_view extensions,
                                    std::string_view advice, const Companions& companions = {});
/// Last in a card, so that nothing moves under the mouse when it comes and goes. `mask` may be null.
void draw_state(const Context& context, const std::string& error, std::optional<double> progress,
                const CellMask* mask);
void paint_marker(const Marker& marker, const ScreenRect& view, bool selected);
void paint_label(ImDrawList& list, ImVec2 left_middle, std::string_view words);
[[nodiscard]] glm::dvec2 label_size(std::string_view words);

} // namespace relievo::ui
