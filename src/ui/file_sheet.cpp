#include "core/text.hpp"
#include "ui/panels.hpp"

namespace relievo::ui {

void FileSheet::name(const std::filesystem::path& file) {
    text = {};
    file.string().copy(text.data(), text.size() - 1);
}

std::filesystem::path FileSheet::file() const {
    return typed_path(text.data());
}

bool draw_file_footer(const Context& context, FileSheet& sheet, std::string_view extensions,
                      std::string_view advice, const char* verb) {
    label_before("File");
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - dp(98));
    bool confirmed =
        ImGui::InputText("##file", sheet.text.data(), sheet.text.size(),
                         ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    ImGui::SameLine();
    if (ImGui::Button("Browse…", {dp(90), 0})) {
        context.actions.emplace_back(Command::Browse);
    }

    const std::filesystem::path file = sheet.file();
    std::error_code unreachable;
    const bool known = std::ranges::count(split(extensions, " "), lower_case(file.extension())) > 0;
    const bool exists = known && std::filesystem::exists(file, unreachable);
    label_before("");
    {
        const UseFont small(Font::Small);
        paragraph(exists ? "A file of this name is there already." : advice,
                  exists || !known ? kCaution : kDimText);
    }
    ImGui::Dummy({0, dp(2)});
    ImGui::BeginDisabled(!known);
    confirmed |= ImGui::Button((std::string(exists ? "Replace" : verb) + "###save").c_str(), {dp(90), 0});
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (ImGui::Button("Cancel", {dp(90), 0}) || (confirmed && known)) {
        sheet.open = false;
    }
    return confirmed && known;
}

void draw_plain_sheet(const Context& context, FileSheet& sheet, Document document, const char* heading,
                      std::string_view extensions) {
    if (!begin_sheet(heading, sheet.open)) {
        return;
    }
    title(heading);
    ImGui::Dummy({dp(kSheetWidth), dp(2)});
    if (draw_file_footer(context, sheet, extensions,
                         "End the name in " + std::string(split(extensions, " ").front()) + ".")) {
        context.actions.emplace_back(Save{document, sheet.file()});
    }
    ImGui::EndPopup();
}

void draw_saving_sheet(const Context& context) {
    const auto& saving = context.status.saving;
    bool open = saving.has_value();
    if (!begin_sheet("##saving", open)) {
        return;
    }
    if (saving) {
        title(shortened("Saving " + saving->name, dp(320)));
        ImGui::ProgressBar(static_cast<float>(saving->progress), {dp(360), dp(6)}, "");
        ImGui::Dummy({0, dp(2)});
        if (ImGui::Button("Cancel", {dp(90), 0}) || !open) {
            context.actions.emplace_back(Command::CancelSaving);
        }
    }
    ImGui::EndPopup();
}

} // namespace relievo::ui
