#include "core/strings.hpp"
#include "platform/paths.hpp"
#include "scene/scene_inputs.hpp"
#include "ui/panels.hpp"
#include "ui/widgets/imgui_compat.hpp"
#include "ui/widgets/widget_map.hpp"

namespace relievo::ui {
namespace {

/// True if Enter is pressed in it.
bool draw_file_field(const Context& context, FileSheet& sheet) {
    label_before(tr("File"));
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - dp(98));
    const bool entered =
        ImGui::InputText("##file", sheet.text.data(), sheet.text.size(),
                         ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    ImGui::SameLine();
    if (button(N_("Browse…"), {dp(90), 0})) {
        context.actions.emplace_back(Command::Browse);
    }
    return entered;
}

const Paths& replaced_by(const std::filesystem::path& file, const Companions& companions,
                         FileSheet::Replaced& last) {
    if (file != last.file || ImGui::IsWindowAppearing() || ImGui::GetTime() > last.time + 0.5) {
        last = {file, ImGui::GetTime(), companions ? companions(file) : Paths{file}};
        std::erase_if(last.existing, [](const std::filesystem::path& each) {
            std::error_code unreachable;
            return !exists(each, unreachable);
        });
    }
    return last.existing;
}

/// One of a row of buttons that answer a question.
bool draw_answer(const char* label) {
    const bool pressed =
        button(label, {dp(116), 0}) || (ImGui::IsItemFocused() && key_pressed(ImGuiKey_Enter));
    ImGui::SameLine();
    return pressed;
}

} // namespace

void FileSheet::name(const std::filesystem::path& file) {
    text = {};
    file.string().copy(text.data(), text.size() - 1);
}

std::filesystem::path FileSheet::file() const {
    return typed_path(text.data());
}

bool draw_file_footer(const Context& context, FileSheet& sheet, std::string_view extensions,
                      std::string_view advice, const Companions& companions) {
    bool confirmed = draw_file_field(context, sheet);
    std::filesystem::path file = sheet.file();
    if (file.has_filename() && !file.has_extension()) {
        file += split(extensions, " ").front();
    }
    const bool known = has_extension(file, extensions);
    const Paths existing = known ? replaced_by(file, companions, sheet.replaced) : Paths();
    const bool exists = !existing.empty();
    label_before("");
    {
        const UseFont small(Font::Small);
        paragraph(exists ? tr("This would replace {}.", short_name(existing)) : std::string(advice),
                  exists || !known ? kCaution : kDimText);
    }
    ImGui::Dummy({0, dp(2)});
    ImGui::BeginDisabled(!known);
    confirmed |= button((std::string(exists ? tr("Replace") : tr("Save")) + "###save").c_str(), {dp(90), 0});
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (button(N_("Cancel"), {dp(90), 0}) || (confirmed && known)) {
        sheet.open = false;
    }
    if (confirmed && known) {
        sheet.name(file);
    }
    return confirmed && known;
}

void draw_plain_sheet(const Context& context, FileSheet& sheet, Document document, const char* heading,
                      std::string_view extensions, const Companions& companions) {
    if (!begin_sheet(document == Document::Scene ? "##scene" : "##output", sheet.open)) {
        return;
    }
    title(heading);
    ImGui::Dummy({dp(kSheetWidth), dp(2)});
    if (document == Document::Scene && std::ranges::any_of(addresses_of(context.scene), is_signed)) {
        caution(tr("This scene will hold a URL with its query or password. If that is a signature or a key, "
                   "anyone who "
                   "gets the file can use it."));
        name_item("signed URL");
    }
    if (draw_file_footer(context, sheet, extensions,
                         tr("End the name in {}.", split(extensions, " ").front()), companions)) {
        context.actions.emplace_back(Save{document, sheet.file()});
    }
    ImGui::EndPopup();
}

void draw_missing_sheet(const Context& context, MissingSheet& missing) {
    FileSheet& sheet = missing.sheet;
    if (!begin_sheet("##missing", sheet.open)) {
        return;
    }
    title(shortened(tr("Where is {}?", missing.name), dp(kSheetWidth)));
    ImGui::Dummy({dp(kSheetWidth), 0});
    caption(tr("It is no longer at this path. Files that have moved with it will be found too."));
    bool confirmed = draw_file_field(context, sheet);
    ImGui::Dummy({0, dp(2)});
    confirmed |= button(N_("Open"), {dp(90), 0});
    if (confirmed && !sheet.file().empty() && std::exchange(sheet.open, false)) {
        context.actions.emplace_back(Relocate{sheet.file()});
    }
    ImGui::SameLine();
    if (missing.dispensable && button(N_("Leave Out"), {dp(90), 0}) && std::exchange(sheet.open, false)) {
        context.actions.emplace_back(Relocate{});
    }
    ImGui::SameLine();
    sheet.open &= !button(N_("Cancel"), {dp(90), 0});
    ImGui::EndPopup();
}

void draw_unsaved_sheet(const Context& context, UnsavedSheet& sheet) {
    if (!begin_sheet("##unsaved", sheet.open)) {
        return;
    }
    if (ImGui::IsWindowAppearing()) {
        highlight_first_item();
    }
    title(tr("Save the scene first?"));
    text(tr("Your work on {} would be lost.", shortened(sheet.scene, dp(300))), kDimText);
    if (sheet.scenes > 1) {
        text(tr("Other scenes with unsaved work: {}", sheet.scenes - 1), kDimText);
    }
    ImGui::Dummy({0, dp(2)});
    const auto chosen = [&](const char* label) {
        return draw_answer(label) && std::exchange(sheet.open, false);
    };
    if (chosen(N_("Save"))) {
        context.actions.emplace_back(Command::SaveScene);
    }
    if (chosen(N_("Don't Save"))) {
        context.actions.emplace_back(Command::Discard);
    }
    if (sheet.scenes > 1 && chosen(N_("Save None"))) {
        context.actions.emplace_back(Command::DiscardAll);
    }
    chosen(N_("Cancel"));
    if (!sheet.open) {
        ImGui::CloseCurrentPopup(); // At once, so that a second question starts from Save again.
    }
    ImGui::EndPopup();
}

void draw_consent_sheet(const Context& context, ConsentSheet& sheet) {
    constexpr std::size_t kRows = 8;
    if (!begin_sheet("##consent", sheet.open)) {
        return;
    }
    if (ImGui::IsWindowAppearing()) {
        highlight_first_item();
    }
    title(tr("Go online for this scene?"));
    text(tr("{} takes its data from:", shortened(sheet.scene, dp(240))), kDimText);
    ImGui::BeginChild("hosts",
                      {dp(kSheetWidth), ImGui::GetTextLineHeightWithSpacing() *
                                            static_cast<float>(std::min(sheet.hosts.size(), kRows))},
                      {}, ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoNav);
    for (const std::string& host : sheet.hosts) {
        paragraph(host, kText);
        name_item("host");
    }
    ImGui::EndChild();
    for (const auto& [label, online] : {std::pair(N_("Go Online"), true), {N_("Work Offline"), false}}) {
        if (draw_answer(label) && std::exchange(sheet.open, false)) {
            context.actions.emplace_back(Consent{online});
        }
    }
    sheet.open &= !draw_answer(N_("Cancel"));
    ImGui::EndPopup();
}

void draw_quitting_sheet(const Context& context, bool& open) {
    if (open && !context.model.saving) { // It has been saved after all, unless there is an error to read.
        open = false;
        context.actions.insert(context.actions.end(), context.model.error.empty() ? 1 : 0, Command::Quit);
    }
    if (!begin_sheet("##quitting", open)) {
        return;
    }
    if (ImGui::IsWindowAppearing()) {
        highlight_first_item();
    }
    title(tr("Quit before it is saved?"));
    text(tr("{} would not be written.",
            shortened(context.model.saving.value_or(TaskProgress()).name, dp(260))),
         kDimText);
    ImGui::Dummy({0, dp(2)});
    open &= !draw_answer(N_("Keep Saving"));
    if (draw_answer(N_("Stop and Quit")) && std::exchange(open, false)) {
        context.actions.emplace_back(Command::StopAndQuit);
    }
    ImGui::EndPopup();
}

void draw_saving_sheet(const Context& context) {
    const auto& saving = context.model.saving;
    bool open = saving.has_value();
    if (!begin_sheet("##saving", open)) {
        return;
    }
    if (saving) {
        title(shortened(tr("Saving {}", saving->name), dp(320)));
        ImGui::ProgressBar(static_cast<float>(saving->progress), {dp(360), dp(6)}, "");
        ImGui::Dummy({0, dp(2)});
        if (button(N_("Cancel"), {dp(90), 0}) || !open) {
            context.actions.emplace_back(Command::CancelSaving);
        }
    }
    ImGui::EndPopup();
}

} // namespace relievo::ui
