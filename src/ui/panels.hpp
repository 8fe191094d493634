#pragma once

#include "scene/scene.hpp"
#include "ui/actions.hpp"
#include "ui/cards/override_controls.hpp"
#include "ui/view_model.hpp"
#include "ui/widgets/slider.hpp"
#include "ui/widgets/widgets.hpp"

#include <array>

namespace relievo::ui {

/// What every panel works with, for one frame.
struct Context {
    Scene& scene; ///< A draft. Interface::draw() turns any change to it into an EditScene.
    const ViewModel& model;
    Actions& actions;
};

/// The panels that the user opens and closes.
struct OpenPanels {
    enum class Dock : std::uint8_t { None, Layers, Report };

    Dock dock = Dock::None; ///< On the right.
    bool hidden = false;    ///< All of them, for a view that fills the window.
    bool legend = true;
    bool statistics = false;
    bool shortcuts = false;
};

/// The overrides that are offered for a file that has failed to open.
struct FailureCard {
    std::string error; ///< The one that they are for.
    Imports imports;
    std::array<int, 3> xyz{0, 1, 2}; ///< Of a table.
    OverrideEditor typing;
};

struct LayersPanel {
    std::size_t selected = 0;
    bool dragging = false; ///< Whether the selected layer follows the mouse.
    bool take_keyboard = false;
    std::string classes_error;
};

/// What a right click on the ground offers.
struct GroundMenu {
    MapPoint map;
    bool opening = false;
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
    /// The files that saving as `file` would replace. A share is too slow to be asked in every frame.
    struct Replaced {
        std::filesystem::path file;
        double time = 0; ///< ImGui's, in seconds.
        Paths existing;
    } replaced;

    void name(const std::filesystem::path& file);
    [[nodiscard]] std::filesystem::path file() const;
};

/// What the sheet for a picture or a video remembers.
struct PictureSheet {
    Quality quality = Quality::Best;
    std::string_view open_group = "Page";
    ImVec2 preview_room; ///< In window coordinates.
    /// What is being dragged on the page, and from where the mouse holds it. Null for the camera.
    std::optional<glm::dvec2> PictureSettings::* held = nullptr;
    glm::dvec2 grip{0.0};
    std::optional<std::size_t> new_label; ///< Its field is to take the keyboard.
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
    std::size_t scenes = 1; ///< With those that are still to be asked about.
};

/// Asks whether a scene may fetch what it names.
struct ConsentSheet {
    bool open = false;
    std::string scene;
    std::vector<std::string> hosts;
};

inline constexpr float kSheetWidth = 470;
inline constexpr std::size_t kMaxTracksOffered = 50; ///< Of each overlay.

/// All the files that saving under a name would write.
using Companions = std::function<Paths(const std::filesystem::path&)>;

/// The tool in use, and what its card remembers.
struct ToolPanel {
    std::optional<Tool> active;
    std::optional<PointHandle> selected;
    std::array<char, 256> coordinates{}; ///< Of a point to add.
    std::string coordinates_error;
    std::string typed;                     ///< A corner to crop to.
    std::string error;                     ///< Why it was not taken.
    bool drawing = false;                  ///< Whether clicks add the corners of a cut.
    std::string_view open_group = "Shape"; ///< Of the Export card.
    glm::dvec2 preview_turn{-20, 32};      ///< See PrintPreviewQuery.
    glm::ivec2 preview_size{0};            ///< In window coordinates.
};

// All but the notices need a terrain.

inline constexpr std::string_view kMenuInitials = "FEVH";
/// `opening` is the initial of a menu to open, or 0. It returns the same for the next frame.
[[nodiscard]] char draw_menu_bar(const Context& context, const OpenPanels& shown, const ToolPanel& tools,
                                 char opening);
void draw_ground_menu(const Context& context, GroundMenu& menu);
void draw_flight_path(const Context& context, const ScreenRect& view);
void draw_files_group(const Context& context, Sliders& sliders);
void draw_import_report(const Context& context, const ScreenRect& area, OverrideEditor& typing);
void draw_layers_panel(const Context& context, const ScreenRect& area, LayersPanel& panel, Sliders& sliders);
void draw_layer_style(const Context& context, Layer& layer, LayersPanel& panel, Sliders& sliders);
void draw_relief_section(const Context& context, Sliders& sliders);
void draw_look_buttons(const Context& context);
void draw_surface_group(const Context& context, Sliders& sliders);
void draw_light_group(const Context& context, Sliders& sliders);
void draw_model_group(const Context& context, Sliders& sliders);
void draw_views_group(const Context& context, Sliders& sliders);
/// For a `flight`, it also says so if the viewpoints' own times give that another length.
void draw_duration(Scene& scene, bool flight, Sliders& sliders);
void draw_sun_controls(const Context& context, Sliders& sliders);
/// With `heading` at the top.
void draw_sun_dial(Look& look, double heading, float diameter);
/// Returns how much of the view's right side it keeps for itself.
float draw_legend_card(const Context& context, const ScreenRect& view);
/// That of the card, or 0 if there is none.
[[nodiscard]] float legend_width(const Context& context);
void draw_overlays_group(const Context& context, Sliders& sliders);
/// Over the view, or else in the `dock`.
void draw_tool_card(const Context& context, ToolPanel& tools, Sliders& sliders, const ScreenRect& view,
                    const std::optional<ScreenRect>& dock);
void draw_markers(const Context& context, const ToolPanel& tools, const ScreenRect& view);
void draw_picture_sheet(const Context& context, FileSheet& sheet, Document document, PictureSheet& state,
                        Sliders& sliders, const ScreenRect& view);
/// The page as it would be saved, in `size`. Its keys can be dragged, and so can the camera.
void draw_page_preview(const Context& context, PictureSheet& state, ImVec2 size);
/// One with nothing to choose but the file.
void draw_plain_sheet(const Context& context, FileSheet& sheet, Document document, const char* heading,
                      std::string_view extensions, const Companions& companions = {});
void draw_missing_sheet(const Context& context, MissingSheet& missing);
void draw_unsaved_sheet(const Context& context, UnsavedSheet& sheet);
void draw_consent_sheet(const Context& context, ConsentSheet& sheet);
/// Asks whether to give up the file that is being saved.
void draw_quitting_sheet(const Context& context, bool& open);
void draw_saving_sheet(const Context& context);
void draw_status_bar(const Context& context, const ToolPanel& tools, const ScreenRect& area);
/// That which the sources ask for, if any. Returns how much of the view's bottom it takes.
float draw_credit(const Context& context, const ScreenRect& view);
void draw_compass(const Context& context, const ScreenRect& view);
void draw_notices(const Context& context, const OpenPanels& shown, FailureCard& failure,
                  const ScreenRect& view);
void draw_statistics(const ViewModel& model, const ScreenRect& view);
void draw_shortcut_sheet(const ViewModel& model, bool& open);
void draw_path_prompt(PathPrompt& prompt, Actions& actions);

// Parts that several panels have.

void command_button(const Context& context, Command command, const char* label, float width,
                    std::string_view help);
void draw_words(MapText& words);
void draw_contours(const Context& context, Sliders& sliders);
void draw_water_level(const Context& context, Sliders& sliders, const char* label);
/// A drop-down list. Null unless one has just been chosen.
[[nodiscard]] const Overlay::Track* choose_track(const char* prompt,
                                                 std::span<const std::shared_ptr<const Overlay>> overlays);
/// The name, with Browse, and the buttons. True once a name that ends in one of `extensions` is confirmed.
[[nodiscard]] bool draw_file_footer(const Context& context, FileSheet& sheet, std::string_view extensions,
                                    std::string_view advice, const Companions& companions = {});
/// The title and the Close button of a panel on the right.
void draw_dock_title(const Context& context, std::string_view name, Action close);

/// A line in the colour of a vector layer.
void paint_vector_key(const Layer& layer, const Context& context, ImVec2 from, ImVec2 to);

/// Why a layer is not on show as it should be, or else nothing.
[[nodiscard]] std::string problem_with(const Layer& layer, const ViewModel& model);

void edit_fraction(Sliders& sliders, double& value, const char* label, std::string_view help,
                   bool muted = false);
void draw_lighting(Look& look, Sliders& sliders);
void paint_marker(const Marker& marker, const ScreenRect& view, bool selected);

void paint_label(ImDrawList& list, ImVec2 left_middle, std::string_view words);
[[nodiscard]] glm::dvec2 label_size(std::string_view words);

} // namespace relievo::ui
