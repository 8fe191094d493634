#include "ui/panels.hpp"

#include <algorithm>

namespace relievo::ui {
namespace {

/// The mark and the words of a card, ready for its buttons.
void draw_message(std::string_view message, ImU32 colour, const ScreenRect& view) {
    const float radius = dp(9);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 centre(corner.x + radius, corner.y + (ImGui::GetFrameHeight() / 2));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCircleFilled(centre, radius, colour);
    list.AddText({centre.x - (text_width("!") / 2), centre.y - (ImGui::GetFontSize() / 2)}, kPanel, "!");
    ImGui::Dummy({2 * radius, 0});

    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    paragraph(message, kText, std::clamp(view.size.x - dp(540), dp(220), dp(560)) - ImGui::GetCursorPosX());
    if (view.size.x > dp(600)) {
        ImGui::SameLine(0, dp(14));
    }
}

void draw_dismiss(Actions& actions) {
    if (button(N_("Dismiss"))) {
        actions.emplace_back(Command::DismissMessage);
    }
}

void draw_error(const Context& context, const ScreenRect& view) {
    const Pane pane("##error", view, {0.5F, 0}, ImGuiWindowFlags_None);
    draw_message(context.model.error, kAlert, view);
    draw_dismiss(context.actions);
}

/// The error, with the overrides that may cure it.
void draw_failed_import(const Context& context, const Remedy& remedy, FailureCard& card,
                        const ScreenRect& view) {
    if (card.error != context.model.error) {
        card = {context.model.error, {.dem = remedy.input.import}, remedy.table.xyz};
    }
    const Pane pane("##failed import", view, {0.5F, 0}, ImGuiWindowFlags_None);
    draw_message(remedy.problem, kAlert, view);
    ImGui::NewLine();

    const bool raw = remedy.topic == Topic::RawLayout;
    const bool table = !remedy.table.names.empty();
    const int lines =
        table ? std::min(static_cast<int>(remedy.table.names.size()), 7)
              : static_cast<int>(std::ranges::count(overrides(), remedy.topic, &Override::topic)) -
                    (raw ? 1 : 0);
    if (raw || table) {
        caption(raw ? tr("If it is heights with no header, say what you know of them.")
                    : tr("Say which columns hold the coordinates."));
    }
    OverrideForm form{card.imports, "failure", card.typing};
    ImGui::BeginChild("overrides", {dp(420), ImGui::GetFrameHeightWithSpacing() * static_cast<float>(lines)},
                      {}, ImGuiWindowFlags_NoBackground);
    draw_table_preview(remedy.table, card.xyz);
    for (const Override& entry : overrides()) {
        if (entry.topic == remedy.topic && !table && entry.key != "raw") {
            draw_override(form, entry);
        }
    }
    ImGui::EndChild();
    card.imports = form.imports;

    if (button(raw ? tr("Open as RAW") : tr("Open"))) {
        DemImport import = card.imports.dem;
        import.raw |= raw;
        import.columns = table ? column_numbers(card.xyz) : import.columns;
        context.actions.emplace_back(Open{remedy.input.files, FileRole::Dem, import});
        card.error.clear();
    }
    ImGui::SameLine();
    if (table && button(N_("Open as Matrix"))) {
        context.actions.emplace_back(Open{remedy.input.files, FileRole::Dem, {.table = TableKind::Matrix}});
    }
    ImGui::SameLine();
    draw_dismiss(context.actions);
}

/// In the DEM's overrides, or those of the lowest image that has this cure among its notes.
void apply_cure(const Context& context, const Note& note) {
    Scene& scene = context.scene;
    const auto layer = std::ranges::find_if(scene.layers, [&](const Layer& each) {
        const LoadedImage* image = context.model.terrain->image_of(each);
        return image != nullptr && std::ranges::count(image->opened.notes, note.cure, &Note::cure) > 0;
    });
    Imports imports{scene.dem.import, layer != scene.layers.end() ? layer->image.import : TextureImport()};
    apply(*note.cure, imports);
    scene.dem.import = imports.dem;
    if (layer != scene.layers.end()) {
        layer->image.import = imports.texture;
    }
}

/// The first warning among the notes, with its cure, or else an offer to compare.
void draw_warning(const Context& context, const ScreenRect& view) {
    const ImportNotes notes = context.model.terrain->notes();
    const auto calls_out = [](const Note& note) { return note.weight == kWarning || !note.versions.empty(); };
    const auto warning = std::ranges::find_if(notes, calls_out);
    if (warning == notes.end() || context.scene.dem != context.model.terrain->input) {
        return;
    }
    const Pane pane("##warning", view, {0.5F, 0}, ImGuiWindowFlags_None);
    const auto more = std::ranges::count_if(notes, calls_out) - 1;
    draw_message(more > 0 ? trn("{}. The import report has {} more.", "{}. The import report has {} more.",
                                more, warning->text, more)
                          : tr("{}.", warning->text),
                 kCaution, view);
    if (!warning->versions.empty()) {
        if (button(N_("Compare Them"))) {
            context.actions.emplace_back(CompareVersions{warning->versions});
        }
        ImGui::SameLine();
    }
    if (warning->cure) {
        if (button(warning->cure->label.c_str())) {
            apply_cure(context, *warning);
        }
        ImGui::SameLine();
    }
    if (button(N_("Report"))) {
        context.actions.emplace_back(Command::ToggleReport);
    }
    ImGui::SameLine();
    draw_dismiss(context.actions);
}

void draw_progress(const TaskProgress& loading, Actions& actions, const ScreenRect& view) {
    const Pane pane("##loading", view, {0.5F, 1}, ImGuiWindowFlags_None);
    const float width = dp(260);
    ImGui::BeginGroup();
    text(shortened(tr("Opening {}", loading.name), width));
    ImGui::ProgressBar(static_cast<float>(loading.progress), {width, dp(5)}, "");
    ImGui::EndGroup();
    ImGui::SameLine(0, dp(14));
    if (button(N_("Cancel"))) {
        actions.emplace_back(Command::CancelLoading);
    }
}

} // namespace

void draw_notices(const Context& context, const OpenPanels& shown, FailureCard& failure,
                  const ScreenRect& view) {
    const auto& failed = context.model.import_error;
    if (failed && failed->what() == context.model.error && failed->remedy().topic &&
        !failed->remedy().input.files.empty()) {
        draw_failed_import(context, failed->remedy(), failure, view);
    } else if (!context.model.error.empty()) {
        draw_error(context, view);
    } else if (context.model.terrain != nullptr && !context.model.warnings_dismissed &&
               shown.dock != OpenPanels::Dock::Report) {
        draw_warning(context, view);
    }
    if (context.model.loading) {
        draw_progress(*context.model.loading, context.actions, view);
    }
}

} // namespace relievo::ui
