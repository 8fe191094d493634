#include "ui/interface.hpp"

#include "layers/legend.hpp"
#include "ui/tools/tool_card.hpp"
#include "ui/widgets/imgui_compat.hpp"
#include "ui/widgets/widget_map.hpp"
#include "workspace/tools/probe.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace relievo::ui {
namespace {

/// The words from the layers' files that the legend and the panels may show.
std::string layers_text(const Scene& scene, const ViewModel& model) {
    const Legend legend = legend_of(*model.terrain, scene, model.annotations);
    std::string all;
    std::ranges::for_each(legend.scales,
                          [&](const Legend::Scale& scale) { all += scale.title + scale.unit; });
    std::ranges::for_each(legend.swatches, [&](const Legend::Swatch& swatch) { all += swatch.label; });
    for (const LoadedVectors& vectors : model.terrain->vectors) {
        for (const Field& field :
             vectors.value ? std::span(vectors.value->fields) : std::span<const Field>()) {
            all += field.name;
        }
    }
    const auto* probe = static_cast<const Task<ProbeTool>*>(model.tools->task(tool_of<ProbeTool>()));
    return all + (probe != nullptr ? probe->users_text() : "");
}

} // namespace

ScreenRect Interface::draw(const Scene& scene, const ViewModel& model, Actions& actions) {
    update_navigation();
    if (draft_ != scene) {
        draft_ = scene;
        follow_layers(scene.layers);
    }
    const ScreenRect view = draw_panels({draft_, model, actions});
    if (draft_ != scene) {
        actions.emplace(actions.begin(), EditScene{draft_}); // First, since the others may save it.
        image_count_ = std::ranges::count_if(draft_.layers, &Layer::is_image);
        file_count_ = std::ssize(draft_.layers) - std::ranges::count_if(draft_.layers, &Layer::is_computed);
    }
    return view;
}

/// A second image would hide the first with no word of where that went, so it opens the panel.
void Interface::follow_layers(const Layers& layers) {
    const auto has_file = [](const Layer& layer) { return !layer.is_computed(); };
    const auto images = std::ranges::count_if(layers, &Layer::is_image);
    if (std::exchange(image_count_, images) < images && images > 1) {
        shown_.dock = OpenPanels::Dock::Layers;
    }
    if (const auto files = std::ranges::count_if(layers, has_file);
        std::exchange(file_count_, files) < files) {
        layers_.selected = layers.rend() - std::ranges::find_if(layers | std::views::reverse, has_file) - 1;
    }
}

void Interface::draw_frame(const Context& context, const ScreenRect& view) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const ImVec2 end = view.point({1, 1}, 0);
    opening_menu_ = draw_menu_bar(context, shown_, tools_, opening_menu_);
    if (view.origin.x > 0) {
        draw_side_panel(context, {{0, view.origin.y}, {view.origin.x, view.size.y}});
    }
    const ScreenRect right{{end.x, view.origin.y}, {window.x - end.x, view.size.y}};
    if (tool_docked()) {
        draw_tool_card(context, tools_, sliders_, view, right);
    } else if (shown_.dock == OpenPanels::Dock::Report) {
        draw_import_report(context, right, typing_);
    } else if (shown_.dock == OpenPanels::Dock::Layers) {
        draw_layers_panel(context, right, layers_, sliders_);
    }
    draw_status_bar(context, tools_, {{0, end.y}, {window.x, window.y - end.y}});
    draw_compass(context, view);
}

ScreenRect Interface::draw_panels(const Context& context) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const float top = ImGui::GetFrameHeight(); // The menu bar's.
    const float dock = shown_.dock != OpenPanels::Dock::None || tool_docked() ? dp(320) : 0;
    // Two panels would leave a narrow window no room for the terrain, so the side panel gives way.
    const float side = dock > 0 && window.x < dp(1000) ? 0 : dp(300);
    const ScreenRect view =
        shown_.hidden
            ? ScreenRect{{0, 0}, {std::max(window.x, 1.0F), std::max(window.y, 1.0F)}}
            : ScreenRect{{side, top},
                         {std::max(window.x - side - dock, 1.0F), std::max(window.y - dp(26) - top, 1.0F)}};
    name_rect("view", view.origin, view.point({1, 1}, 0));

    ScreenRect cards = view; // Where they may lie.
    if (context.model.terrain != nullptr) {
        if (!shown_.hidden) {
            draw_frame(context, view);
        } else if (!context.model.confirmation.empty()) {
            const Pane pane("##confirmation", view, {0.5F, 1}, ImGuiWindowFlags_NoInputs);
            text(context.model.confirmation);
        }
        cards.size.y -= draw_credit(context, view);
        legend_margin_ = shown_.legend ? draw_legend_card(context, cards) : 0;
        draw_flight_path(context, view);
        draw_markers(context, tools_, view);
        draw_ground_menu(context, ground_menu_);
        if (tools_.active && !tool_docked()) {
            draw_tool_card(context, tools_, sliders_, cards, std::nullopt);
        }
        draw_sheets(context, view);
        if (shown_.statistics) {
            draw_statistics(context.model, view);
        }
    }
    const float card =
        tools_.active && !tool_docked() && view.size.x > dp(620) ? dp(ToolCard::kWidth + 40) : 0;
    const ScreenRect beside{{view.origin.x + card, view.origin.y}, {view.size.x - card, cards.size.y}};
    draw_notices(context, shown_, failure_,
                 context.model.terrain != nullptr ? beside : ScreenRect{{0, 0}, window});
    draw_shortcut_sheet(context.model, shown_.shortcuts);
    draw_path_prompt(prompt_, context.actions);
    return view;
}

void Interface::draw_sheets(const Context& context, const ScreenRect& view) {
    for (auto& [document, state] : pictures_) {
        draw_picture_sheet(context, sheets_[document], document, state, sliders_, view);
    }
    FileSheet& sheet = sheets_[Document::ToolOutput];
    const auto output = tools_.active ? context.model.tools->output(*tools_.active) : std::nullopt;
    sheet.open &= output.has_value();
    const ToolOutput shown = output.value_or(ToolOutput{"", "", ""});
    draw_plain_sheet(context, sheet, Document::ToolOutput, shown.title, shown.extensions, shown.files);
    draw_plain_sheet(context, sheets_[Document::Scene], Document::Scene, tr("Save Scene"), ".relievo");
    draw_missing_sheet(context, missing_);
    draw_unsaved_sheet(context, unsaved_);
    draw_consent_sheet(context, consent_);
    place_.draw(context.model, context.actions);
    draw_quitting_sheet(context, quitting_);
    if (!unsaved_.open && !quitting_ && open_sheet() == nullptr) {
        draw_saving_sheet(context);
    }
}

void Interface::draw_side_panel(const Context& context, const ScreenRect& area) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {dp(14), dp(4)});
    const Pane pane("##side panel", area,
                    ImGuiWindowFlags_NoBackground); // The window is cleared to its colour.
    ImGui::PopStyleVar();
    if (std::exchange(highlight_pending_, false)) {
        highlight_first_item();
    }
    if (folding_heading(N_("RELIEF"), folded_[0])) {
        draw_relief_section(context, sliders_);
    }
    if (folding_heading(N_("LOOK"), folded_[1])) {
        draw_look_buttons(context);
    }
    ImGui::Dummy({0, dp(1)});
    for (const auto& [name, draw_group] : {std::pair(N_("Files"), &draw_files_group),
                                           {N_("Surface"), &draw_surface_group},
                                           {N_("Light"), &draw_light_group},
                                           {N_("Water and Base"), &draw_model_group},
                                           {N_("Viewpoints"), &draw_views_group},
                                           {N_("Overlays"), &draw_overlays_group}}) {
        if (group_header(name, open_group_ == name)) {
            open_group_ = open_group_ == name ? "" : name;
            // A list of viewpoints needs the room, and so does the real sun.
            folded_[0] = (showing_viewpoints() || (open_group_ == "Light" && context.scene.look.time)) &&
                         area.size.y < dp(840);
        }
        if (open_group_ == name) {
            draw_group(context, sliders_);
            ImGui::Dummy({0, dp(1)});
        }
    }
}

bool Interface::perform(Command command, const ViewModel& model) {
    const auto toggle_dock = [&](OpenPanels::Dock dock) {
        shown_.dock = shown_.dock == dock && !shown_.hidden && !tool_docked() ? OpenPanels::Dock::None : dock;
        tools_ = tool_docked() ? ToolPanel() : tools_;
        shown_.hidden = false;
    };
    switch (command) {
    case Command::ToggleLayers:
        toggle_dock(OpenPanels::Dock::Layers);
        layers_.take_keyboard = panel_has_keyboard_;
        highlight_pending_ = panel_has_keyboard_ && !showing_layers();
        break;
    case Command::ToggleReport:
        toggle_dock(OpenPanels::Dock::Report);
        break;
    case Command::ToggleStatistics:
        shown_.statistics = !shown_.statistics;
        break;
    case Command::ToggleLegend:
        shown_.legend = !shown_.legend;
        break;
    case Command::TogglePanels:
        shown_.hidden = !shown_.hidden;
        give_keyboard_to_panel(false);
        break;
    case Command::OpenMenus:
        open_menu('F');
        break;
    case Command::SaveVideo:
        ask_to_save(Document::Video);
        break;
    case Command::ToggleShortcuts: {
        const bool was_open = shown_.shortcuts;
        close_sheets();
        shown_.shortcuts = !was_open;
        break;
    }
    case Command::SavePicture:
        ask_to_save(Document::Picture);
        break;
    case Command::SaveToolOutput:
        ask_for_tool_output(model);
        break;
    case Command::Quit:
        quitting_ = model.saving.has_value();
        return quitting_;
    case Command::TypePath:
        ask_for_path(FileRole::ByContent);
        break;
    default:
        return false;
    }
    return true;
}

void Interface::open_menu(char initial) {
    opening_menu_ = initial;
    shown_.hidden = false;
}

void Interface::toggle_tool(Tool tool) {
    close_sheets(); // Its card would lie over them.
    tools_ = {tools_.active == tool ? std::nullopt : std::optional(tool)};
}

void Interface::ask_for_tool_output(const ViewModel& model) {
    const auto output = tools_.active ? model.tools->output(*tools_.active) : std::nullopt;
    if (!output) {
        return;
    }
    FileSheet& sheet = sheets_[Document::ToolOutput];
    const std::string_view usual = split(output->extensions, " ").front();
    if (std::exchange(output_ending_, output->name_ending) != output->name_ending) {
        sheet.name(stem_.string().append(output->name_ending).append(usual));
    } else {
        sheet.name(sheet.file().replace_extension(usual));
    }
    ask_to_save(Document::ToolOutput);
}

void Interface::close_sheets() {
    prompt_.open = missing_.sheet.open = shown_.shortcuts = unsaved_.open = consent_.open = quitting_ = false;
    place_.close();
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

void Interface::ask_about_unsaved(std::string scene, std::size_t scenes) {
    close_sheets();
    unsaved_ = {true, std::move(scene), scenes};
}

void Interface::ask_for_place(Catalogue catalogue, PlaceChoice start) {
    close_sheets();
    place_.open(std::move(catalogue), std::move(start));
}

void Interface::ask_for_consent(std::string scene, std::vector<std::string> hosts) {
    close_sheets();
    consent_ = {true, std::move(scene), std::move(hosts)};
}

std::string Interface::users_text(const Scene& scene, const ViewModel& model) const {
    std::string all = model.error + model.confirmation + prompt_.text.data() + typing_.text.data() +
                      missing_.name + missing_.sheet.text.data() + unsaved_.scene +
                      model.loading.value_or(TaskProgress()).name +
                      model.saving.value_or(TaskProgress()).name;
    const auto add = [&](const auto& items, const auto& text_of) {
        std::ranges::for_each(items, [&](const auto& item) { all += std::invoke(text_of, item); });
    };
    all += place_.users_text() + model.places->matches().error + consent_.scene;
    add(consent_.hosts, std::identity());
    add(sheets_, [](const auto& sheet) { return sheet.second.text.data(); });
    add(model.recent, [](const Paths& files) { return files.front().string(); });
    add(model.markers, &Marker::label);
    add(scene.viewpoints, &NamedView::name);
    add(scene.tools.pin_names, [](const auto& named) { return named.second; });
    const auto add_files = [&](const Paths& files) {
        add(files, [](const std::filesystem::path& file) { return file.string(); });
    };
    add_files(scene.dem.files);
    add_files(scene.other_dem.files);
    add_files(scene.tools.within);
    add_files(scene.tools.cut_file);
    all += scene.text.title + scene.text.caption + scene.text.credit + model.cut_error;
    add(scene.text.labels, &MapText::Label::words);
    for (const Layer& layer : scene.layers) {
        add_files(layer.image.files);
        all += layer.style.label + problem_with(layer, model);
    }
    if (shown_.dock == OpenPanels::Dock::Report && model.terrain != nullptr) {
        add(model.terrain->notes(), &Note::text);
        add(model.terrain->dem->bands, std::identity());
    }
    const auto add_table = [&](const TablePreview& table) {
        add(table.names, std::identity());
        std::ranges::for_each(table.rows, [&](const auto& row) { add(row, std::identity()); });
    };
    if (model.import_error) {
        add_table(model.import_error->remedy().table);
    }
    if (model.terrain != nullptr) {
        add(model.terrain->dem->notes,
            [](const Note& note) { return note.weight == kWarning ? note.text : ""; });
        add_table(shown_.dock == OpenPanels::Dock::Report ? model.terrain->dem->table : TablePreview());
    }
    if (model.terrain != nullptr) {
        all += layers_text(scene, model) + model.terrain->credit(scene.layers);
    }
    for (const auto& overlay : model.tools->overlays().placed()) {
        add(std::span(overlay->tracks).first(std::min(overlay->tracks.size(), kMaxTracksOffered)),
            &Overlay::Track::name);
    }
    return all;
}

void Interface::suggest_names(const std::filesystem::path& stem) {
    stem_ = stem;
    output_ending_.clear();
    for (const auto& [document, ending] :
         {std::pair(Document::Picture, "-relief.png"), {Document::Video, "-relief.mp4"}}) {
        if (FileSheet& sheet = sheets_[document]; !sheet.open) {
            sheet.name(stem.string() + ending);
        }
    }
}

std::optional<ImVec2> Interface::page_room() const {
    const auto open =
        std::ranges::find_if(pictures_, [&](const auto& each) { return asking_to_save(each.first); });
    return open != pictures_.end() ? std::optional(open->second.preview_room) : std::nullopt;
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
    flags = panel_has_keyboard_ || unsaved_.open || consent_.open || quitting_ || opening_menu_ != 0 ||
                    menu_is_open()
                ? flags | ImGuiConfigFlags_NavEnableKeyboard
                : flags & ~ImGuiConfigFlags_NavEnableKeyboard;
}

} // namespace relievo::ui
