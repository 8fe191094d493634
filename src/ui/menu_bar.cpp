#include "ui/commands.hpp"
#include "ui/panels.hpp"
#include "ui/widgets/imgui_compat.hpp"
#include "ui/widgets/widget_map.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace relievo::ui {

namespace {

bool begin_menu(const char* name, bool enabled = true) {
    const bool open = ImGui::BeginMenu(tr(name), enabled);
    if (!open) {
        name_item(name);
    }
    return open;
}

void draw_language_menu(const Context& context) {
    // In English too, for someone who cannot read the current language.
    const std::string name = N_("Language");
    if (!ImGui::BeginMenu((tr(name) == name ? name : fmt::format("{} ({})", tr(name), name)).c_str())) {
        name_item(name);
        return;
    }
    const auto offer = [&](const char* label, const Language* language) {
        if (ImGui::MenuItem(label, nullptr, context.model.chosen_language == language)) {
            context.actions.emplace_back(ChooseLanguage{language});
        }
        name_item(language != nullptr ? language->tag : "system language");
    };
    offer(tr("As the System"), nullptr);
    for (const Language& language : languages()) {
        if (*language.name != '\0') {
            offer(language.name, &language);
        }
    }
    ImGui::EndMenu();
}

void draw_units_menu(Units& units) {
    if (!begin_menu(N_("Units"))) {
        return;
    }
    for (const auto& [label, each] : {std::pair(N_("Metres"), Units::Metres), {N_("Feet"), Units::Feet}}) {
        units = ImGui::MenuItem(tr(label), nullptr, units == each) ? each : units;
    }
    ImGui::EndMenu();
}

void draw_memory_menu(int& memory_mib) {
    if (!begin_menu(N_("Memory Budget"))) {
        return;
    }
    for (const int mib : {128, 256, 512, 1024, 2048, 4096, 8192}) {
        if (ImGui::MenuItem(fmt::format("{} MiB", mib).c_str(), nullptr, mib == memory_mib)) {
            memory_mib = mib;
        }
        tooltip(tr("For heights, images and their caches. Caches follow at once, and the rest with the next "
                   "file."));
    }
    ImGui::EndMenu();
}

void draw_recent_menu(const Context& context) {
    const std::vector<Paths>& recent = context.model.recent;
    if (!begin_menu(N_("Open Recent"), !recent.empty())) {
        return;
    }
    for (const Paths& files : recent) {
        if (text_row(&files, shortened(short_name(files), dp(320)))) {
            context.actions.emplace_back(Open{files, FileRole::Dem});
        }
        tooltip(shown_name(files.front()));
    }
    ImGui::EndMenu();
}

void draw_toolbar(const Context& context, const ToolPanel& tools) {
    const UseFont small(Font::Small);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, dp(3)});
    // A narrow window moves the buttons towards the menus.
    const float right = ImGui::GetIO().DisplaySize.x;
    const float start =
        std::max(ImGui::GetCursorPosX(), std::min(dp(308), right - dp(74.0F * all_tools().size())));
    const float pitch = std::min(dp(74), std::floor((right - start) / all_tools().size()));
    for (const Tool tool : all_tools()) {
        const ToolInfo& info = info_of(tool);
        ImGui::SetCursorPos({start + (pitch * static_cast<float>(tool)), dp(3)});
        if (toggle_button(info.name, tools.active == tool, pitch - dp(4))) {
            context.actions.emplace_back(ToggleTool{tool});
        }
        tooltip(tr("{} ({}).", tr(info.purpose), info.shortcut));
    }
    ImGui::PopStyleVar();
}

/// The menu beside the open one if Left or Right was pressed, and otherwise 0.
char menu_after_arrow(char open) {
    const bool right = key_pressed(ImGuiKey_RightArrow);
    if (!right && !key_pressed(ImGuiKey_LeftArrow)) {
        return 0;
    }
    keep_highlight();
    const std::size_t count = kMenuInitials.size();
    return kMenuInitials[(kMenuInitials.find(open) + (right ? 1 : count - 1)) % count];
}

} // namespace

char draw_menu_bar(const Context& context, const OpenPanels& shown, const ToolPanel& tools, char opening) {
    const bool in_submenu = popup_depth() > 1;
    char shown_menu = 0;
    char next = 0;
    const auto menu = [&](const char* name) {
        if (opening == *name) {
            ImGui::OpenPopup(tr(name));
        }
        const bool open = begin_menu(name);
        shown_menu = open ? *name : shown_menu;
        if (open && opening == *name) {
            highlight_first_item();
        }
        return open;
    };
    const auto end_menu = [&] {
        if (!in_submenu && popup_depth() == 1) { // Otherwise the arrow has closed or opened a submenu.
            next = menu_after_arrow(shown_menu);
        }
        ImGui::EndMenu();
    };
    const auto item = [&](Command command, bool ticked = false) {
        const CommandInfo& info = *std::ranges::find(kCommands, command, &CommandInfo::command);
        if (ImGui::MenuItem(tr(info.label), info.shortcut, ticked, available(command, context.model))) {
            context.actions.emplace_back(command);
        }
        name_item(info.label);
    };
    if (!ImGui::BeginMainMenuBar()) {
        return 0;
    }
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {dp(14), dp(9)});
    if (menu(N_("File"))) {
        item(Command::OpenDem);
        item(Command::OpenTexture);
        item(Command::OpenPlace);
        item(Command::OpenFolder);
        item(Command::OpenLayer);
        item(Command::OpenOverlay);
        item(Command::OpenOtherDem);
        item(Command::TypePath);
        item(Command::OpenSample);
        draw_recent_menu(context);
        item(Command::ReloadAll);
        ImGui::Separator();
        item(Command::OpenScene);
        item(Command::SaveScene);
        item(Command::SaveSceneAs);
        ImGui::Separator();
        item(Command::SavePicture);
        item(Command::SaveVideo);
        if (ImGui::MenuItem(tr("Export…"), ExportTool::kInfo.shortcut)) {
            context.actions.emplace_back(ToggleTool{tool_of<ExportTool>()});
        }
        ImGui::Separator();
        item(Command::Quit);
        end_menu();
    }
    if (menu(N_("Edit"))) {
        item(Command::Undo);
        item(Command::Redo);
        ImGui::Separator();
        item(Command::ToggleLayers, shown.dock == OpenPanels::Dock::Layers);
        item(Command::ToggleReport, shown.dock == OpenPanels::Dock::Report);
        item(Command::SwapFiles);
        item(Command::RemoveTexture);
        ImGui::Separator();
        item(Command::ToggleOffline, context.model.offline);
        item(Command::ClearCache);
        end_menu();
    }
    if (menu(N_("View"))) {
        item(Command::HomeView);
        item(Command::TopView);
        item(Command::FaceNorth);
        item(Command::FlyToCentre);
        item(Command::ToggleWalking, context.model.walking);
        item(Command::CopyCamera);
        ImGui::Separator();
        item(Command::ToggleOrthographic, context.scene.projection.orthographic);
        item(Command::ToggleWireframe, context.scene.look.wireframe);
        item(Command::ToggleLevels, context.scene.look.colour_levels);
        ImGui::Separator();
        item(Command::ToggleLegend, shown.legend);
        item(Command::ToggleStatistics, shown.statistics);
        item(Command::TogglePanels);
        item(Command::ToggleFullScreen, context.model.full_screen);
        ImGui::Separator();
        draw_units_menu(context.scene.look.units);
        draw_memory_menu(context.scene.memory_mib);
        draw_language_menu(context);
        end_menu();
    }
    if (menu(N_("Help"))) {
        item(Command::ToggleShortcuts);
        ImGui::Separator();
        text("Relievo " RELIEVO_VERSION, kDimText);
        end_menu();
    }
    ImGui::PopStyleVar();
    draw_toolbar(context, tools);
    ImGui::EndMainMenuBar();
    return next;
}

} // namespace relievo::ui
