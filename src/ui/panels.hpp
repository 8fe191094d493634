#pragma once

#include "scene/scene.hpp"
#include "ui/actions.hpp"
#include "ui/slider.hpp"
#include "ui/status.hpp"
#include "ui/widgets.hpp"

#include <array>

namespace relievo::ui {

/// What every panel works with, for one frame.
struct Context {
    Scene& scene;
    const Status& status;
    Actions& actions;
};

/// The panels that the user opens and closes.
struct Shown {
    bool report = false;
    bool statistics = false;
    bool shortcuts = false;
};

/// The override that is being typed in the import report.
struct Typing {
    std::string key;
    std::array<char, 1024> text{};
    std::string complaint; ///< Why it was not taken.
};

struct PathPrompt {
    bool open = false;
    Role role = Role::ByContent;
    std::array<char, 4096> text{};
};

struct PictureSheet {
    bool open = false;
    Quality quality = Quality::Best;
    std::array<char, 4096> text{}; ///< The file's path.

    void name(const std::filesystem::path& file);
};

// All but the notices need a terrain.

/// Returns its height.
float draw_menu_bar(const Context& context, const Shown& shown);
void draw_files_group(const Context& context, Sliders& sliders);
void draw_import_report(const Context& context, const Area& area, Typing& typing);
void draw_relief_section(const Context& context, Sliders& sliders);
void draw_look_buttons(const Context& context);
void draw_surface_group(const Context& context, Sliders& sliders);
void draw_light_group(const Context& context, Sliders& sliders);
void draw_model_group(const Context& context, Sliders& sliders);
void draw_views_group(const Context& context, Sliders& sliders);
void draw_duration(PictureSettings& picture, Sliders& sliders);
/// With `heading` at the top.
void draw_sun_dial(Look& look, double heading, float diameter);
void draw_legend_card(const Context& context, const Area& view);
void draw_picture_sheet(const Context& context, PictureSheet& sheet, Sliders& sliders, const Area& view);
void draw_saving_sheet(const Context& context);
void draw_status_bar(const Status& status, const Area& area);
void draw_compass(const Context& context, const Area& view);
void draw_notices(const Context& context, const Shown& shown, const Area& view);
void draw_statistics(const Status& status, const Area& view);
void draw_shortcut_sheet(const Status& status, bool& open);
void draw_path_prompt(PathPrompt& prompt, Actions& actions);

} // namespace relievo::ui
