#include "ui/panels.hpp"

#include <fmt/format.h>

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
    ImGui::PushTextWrapPos(std::clamp(view.size.x - dp(480), dp(220), dp(560)));
    text(message);
    ImGui::PopTextWrapPos();
    ImGui::SameLine(0, dp(14));
}

void draw_dismiss(Actions& actions) {
    if (button("Dismiss")) {
        actions.emplace_back(Command::DismissMessage);
    }
}

void draw_error(const Context& context, const ScreenRect& view) {
    const Pane pane("##error", view, {0.5F, 0}, ImGuiWindowFlags_None);
    draw_message(context.model.error, kAlert, view);
    draw_dismiss(context.actions);
}

/// The lowest whose image has one on that topic, or null.
Layer* layer_with_warning(const Context& context, Topic topic) {
    const auto found = std::ranges::find_if(context.scene.layers, [&](const Layer& layer) {
        const LoadedImage* image = context.model.terrain->image_of(layer);
        return image != nullptr && std::ranges::any_of(image->opened.notes, [&](const Note& note) {
                   return note.topic == topic && note.weight == kWarning;
               });
    });
    return found != context.scene.layers.end() ? &*found : nullptr;
}

/// The first warning among the notes, with the likely remedy.
void draw_warning(const Context& context, const ScreenRect& view) {
    const ImportNotes notes = context.model.terrain->notes();
    const auto warning = std::ranges::find(notes, kWarning, &Note::weight);
    if (warning == notes.end()) {
        return;
    }
    const Pane pane("##warning", view, {0.5F, 0}, ImGuiWindowFlags_None);
    const auto more = std::ranges::count(notes, kWarning, &Note::weight) - 1;
    draw_message(warning->text + (more > 0 ? fmt::format(". The import report has {} more.", more) : "."),
                 kCaution, view);

    Layer* about = layer_with_warning(context, warning->topic);
    if (about != nullptr && warning->topic == Topic::TexturePlace) {
        about->image.import.stretch |= button("Stretch It");
    } else if (about != nullptr && warning->topic == Topic::TextureAlpha) {
        about->image.import.ignore_alpha |= button("Ignore Alpha");
    } else if (button("Report")) {
        context.actions.emplace_back(Command::ToggleReport);
    }
    ImGui::SameLine();
    draw_dismiss(context.actions);
}

void draw_progress(const TaskProgress& loading, Actions& actions, const ScreenRect& view) {
    const Pane pane("##loading", view, {0.5F, 1}, ImGuiWindowFlags_None);
    const float width = dp(260);
    ImGui::BeginGroup();
    text(shortened("Opening " + loading.name, width));
    ImGui::ProgressBar(static_cast<float>(loading.progress), {width, dp(5)}, "");
    ImGui::EndGroup();
    ImGui::SameLine(0, dp(14));
    if (button("Cancel")) {
        actions.emplace_back(Command::CancelLoading);
    }
}

} // namespace

void draw_notices(const Context& context, const OpenPanels& shown, const ScreenRect& view) {
    if (!context.model.error.empty()) {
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
