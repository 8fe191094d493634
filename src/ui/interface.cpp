#include "ui/interface.hpp"

#include "ui/widgets/versions.hpp"
#include "ui/widgets/widget_map.hpp"

#include <algorithm>
#include <utility>

namespace relievo::ui {

ScreenRect Interface::draw(const Context& context) {
    update_navigation();
    // A scene, or an undo, may have brought another engine.
    if (const Engine engine = context.scene.exporting.engine; destination().engine != engine) {
        destination_ =
            std::ranges::find(kExportTargets, engine, &ExportTarget::engine) - kExportTargets.begin();
    }

    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const float top = ImGui::GetFrameHeight(); // The menu bar's.
    const float bottom = window.y - dp(26);
    const float side = dp(300);
    const float report = shown_.report ? dp(320) : 0;
    const ScreenRect view{{side, top},
                          {std::max(window.x - side - report, 1.0F), std::max(bottom - top, 1.0F)}};
    name_rect("view", view.origin, view.point({1, 1}, 0));
    if (context.model.terrain != nullptr) {
        draw_menu_bar(context, shown_, tools_);
        draw_side_panel(context, {{0, top}, {side, view.size.y}});
        if (shown_.report) {
            draw_import_report(context, {{view.origin.x + view.size.x, top}, {report, view.size.y}}, typing_);
        }
        draw_status_bar(context, tools_, {{0, bottom}, {window.x, window.y - bottom}});
        draw_compass(context, view);
        draw_legend_card(context, view);
        draw_markers(context, tools_, view);
        if (tools_.active) {
            draw_tool_card(context, tools_, destination_, sliders_, view);
        }
        if (tools_.active == Tool::Measure) {
            draw_profile_chart(context, view);
        }
        draw_sheets(context, view);
        if (shown_.statistics) {
            draw_statistics(context.model, view);
        }
    }
    draw_notices(context, shown_, context.model.terrain != nullptr ? view : ScreenRect{{0, 0}, window});
    draw_shortcut_sheet(context.model, shown_.shortcuts);
    draw_path_prompt(prompt_, context.actions);
    return view;
}

void Interface::draw_sheets(const Context& context, const ScreenRect& view) {
    draw_picture_sheet(context, sheets_[Document::Picture], picture_quality_, sliders_, view);
    draw_plain_sheet(context, sheets_[Document::Profile], Document::Profile, "Save Profile", ".csv");
    draw_plain_sheet(context, sheets_[Document::Viewshed], Document::Viewshed, "Save Viewshed", ".tif .tiff");
    draw_plain_sheet(context, sheets_[Document::Export], Document::Export, "Export",
                     destination().format == ExportFormat::Raw ? ".r16 .raw" : destination().extension,
                     [&](const std::filesystem::path& file) {
                         return export_files(destination().format, destination().engine, file);
                     });
    draw_plain_sheet(context, sheets_[Document::Scene], Document::Scene, "Save Scene", ".relievo");
    draw_missing_sheet(context, missing_);
    draw_unsaved_sheet(context, unsaved_);
    if (!unsaved_.open && open_sheet() == nullptr) {
        draw_saving_sheet(context);
    }
}

void Interface::draw_side_panel(const Context& context, const ScreenRect& area) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {dp(14), dp(4)});
    const Pane pane("##side panel", area, ImGuiWindowFlags_None);
    ImGui::PopStyleVar();
    if (std::exchange(highlight_pending_, false)) {
        highlight_first_item();
    }
    draw_relief_section(context, sliders_);
    draw_look_buttons(context);
    ImGui::Dummy({0, dp(1)});
    for (const auto& [name, draw_group] : {std::pair("Files", &draw_files_group),
                                           {"Surface", &draw_surface_group},
                                           {"Light", &draw_light_group},
                                           {"Water and Base", &draw_model_group},
                                           {"Viewpoints", &draw_views_group},
                                           {"Overlays", &draw_overlays_group}}) {
        if (group_header(name, open_group_ == name)) {
            open_group_ = open_group_ == name ? "" : name;
        }
        if (open_group_ == name) {
            draw_group(context, sliders_);
            ImGui::Dummy({0, dp(1)});
        }
    }
}

bool Interface::perform(Command command, Scene& scene) {
    const auto toggle = [](bool& setting) {
        setting = !setting;
        return true;
    };
    const auto ask = [&](Document document) {
        ask_to_save(document);
        return true;
    };
    switch (command) {
    case Command::ToggleOrthographic:
        return toggle(scene.orthographic);
    case Command::ToggleWireframe:
        return toggle(scene.look.wireframe);
    case Command::ToggleLevels:
        return toggle(scene.look.colour_levels);
    case Command::ToggleReport:
        return toggle(shown_.report);
    case Command::ToggleStatistics:
        return toggle(shown_.statistics);
    case Command::ToggleShortcuts:
        if (!shown_.shortcuts) {
            close_sheets();
        }
        return toggle(shown_.shortcuts);
    case Command::SavePicture:
        return ask(Document::Picture);
    case Command::SaveProfile:
        return ask(Document::Profile);
    case Command::SaveViewshed:
        return ask(Document::Viewshed);
    case Command::SaveExport:
        sheets_[Document::Export].name(
            sheets_[Document::Export].file().replace_extension(destination().extension));
        return ask(Document::Export);
    case Command::ExportTool:
    case Command::ProbeTool:
    case Command::MeasureTool:
    case Command::ViewshedTool:
    case Command::FloodTool: {
        const auto tool = static_cast<Tool>(static_cast<int>(command) - static_cast<int>(Command::ProbeTool));
        close_sheets(); // A card would lie over them.
        tools_ = {tools_.active == tool ? std::nullopt : std::optional(tool)};
        return true;
    }
    case Command::RemovePoint:
        if (const auto tool = tools_.active) {
            const PointHandle last{*tool, count_points(scene.tools, *tool) - 1};
            remove_point(scene.tools, std::exchange(tools_.selected, std::nullopt).value_or(last));
        }
        return true;
    case Command::TypePath:
        ask_for_path(FileRole::ByContent);
        return true;
    default:
        return false;
    }
}

void Interface::close_sheets() {
    prompt_.open = missing_.sheet.open = shown_.shortcuts = unsaved_.open = false;
    std::ranges::for_each(sheets_, [](auto& sheet) { sheet.second.open = false; });
}

void Interface::ask_to_save(Document document) {
    close_sheets();
    sheets_[document].open = true;
}

void Interface::ask_where(const std::filesystem::path& missing, bool dispensable) {
    close_sheets();
    missing_ = {.sheet = {.open = true}, .name = short_name({missing}), .dispensable = dispensable};
    missing_.sheet.name(missing);
}

void Interface::ask_about_unsaved(std::string scene) {
    close_sheets();
    unsaved_ = {true, std::move(scene)};
}

std::string Interface::users_text(const Scene& scene, const ViewModel& model) const {
    std::string all = model.error + model.confirmation + prompt_.text.data() + typing_.text.data() +
                      missing_.name + missing_.sheet.text.data() + unsaved_.scene +
                      model.loading.value_or(TaskProgress()).name +
                      model.saving.value_or(TaskProgress()).name;
    const auto add = [&](const auto& items, const auto& text_of) {
        std::ranges::for_each(items, [&](const auto& item) { all += std::invoke(text_of, item); });
    };
    add(sheets_, [](const auto& sheet) { return sheet.second.text.data(); });
    add(model.recent, [](const Paths& files) { return files.front().string(); });
    add(model.markers, &Marker::label);
    add(scene.viewpoints, &NamedView::name);
    for (const Paths* files : {&scene.sources.dem, &scene.sources.texture, &scene.tools.overlays}) {
        add(*files, [](const std::filesystem::path& file) { return file.string(); });
    }
    if (shown_.report && model.terrain != nullptr) {
        add(model.terrain->notes(), &Note::text);
        add(model.terrain->dem->bands, std::identity());
    }
    for (const auto& overlay : model.results->placed_overlays()) {
        add(std::span(overlay->tracks).first(std::min(overlay->tracks.size(), kMaxTracksOffered)),
            &Overlay::Track::name);
    }
    return all;
}

void Interface::suggest_names(const std::filesystem::path& stem) {
    for (const auto& [document, ending] : {std::pair(Document::Picture, "-relief.png"),
                                           {Document::Profile, "-profile.csv"},
                                           {Document::Viewshed, "-viewshed.tif"},
                                           {Document::Export, "-terrain.glb"}}) {
        if (!sheets_[document].open) {
            sheets_[document].name(stem.string() + ending);
        }
    }
}

FileSheet* Interface::open_sheet() {
    const auto found = std::ranges::find_if(sheets_, [](const auto& sheet) { return sheet.second.open; });
    if (found != sheets_.end()) {
        return &found->second;
    }
    return missing_.sheet.open ? &missing_.sheet : nullptr;
}

void Interface::ask_for_path(FileRole role) {
    close_sheets();
    prompt_.open = true;
    prompt_.role = role;
}

void Interface::give_keyboard_to_panel(bool panel) {
    panel_has_keyboard_ = highlight_pending_ = panel;
    update_navigation();
}

void Interface::update_navigation() const {
    ImGuiConfigFlags& flags = ImGui::GetIO().ConfigFlags;
    flags = panel_has_keyboard_ || unsaved_.open ? flags | ImGuiConfigFlags_NavEnableKeyboard
                                                 : flags & ~ImGuiConfigFlags_NavEnableKeyboard;
}

} // namespace relievo::ui
