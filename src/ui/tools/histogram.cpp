#include "layers/ramps.hpp"
#include "ui/tools/tool_card.hpp"

#include <numeric>

namespace relievo::ui {

void draw_histogram(const ToolCard& card, const CutFill& result) {
    if (result.binned.span() == 0) {
        return;
    }
    const UseFont small(Font::Small);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size(split_width(1), dp(44));
    ImGui::Dummy({size.x, size.y + ImGui::GetFontSize()});
    const UnitFormatter formatter = card.formatter();
    const auto value_at = [&](double bin) {
        return std::lerp<double>(result.binned.low, result.binned.high, bin / CutFill::kBins);
    };
    const float bar = size.x / CutFill::kBins;
    if (ImGui::IsItemHovered()) {
        const auto bin =
            std::min(static_cast<std::size_t>((ImGui::GetMousePos().x - corner.x) / bar), CutFill::kBins - 1);
        const auto total = static_cast<double>(std::reduce(result.histogram.begin(), result.histogram.end()));
        tooltip(tr("{:.2g}% of the cells, at about {}",
                   100 * static_cast<double>(result.histogram.at(bin)) / total,
                   formatter.elevation(value_at(static_cast<double>(bin) + 0.5))));
    }

    // Heights go by the square root, or the ground that has not changed would dwarf the rest.
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const double tallest = std::sqrt(std::ranges::max(result.histogram));
    const double threshold = card.metric.elevation(card.scene.comparison.threshold);
    const float bottom = corner.y + size.y;
    for (int bin = 0; bin < std::ssize(result.histogram); ++bin) {
        const double value = value_at(bin + 0.5);
        const float left = corner.x + (static_cast<float>(bin) * bar);
        const ImU32 colour = packed(colour_table(Ramp::RedBlue).at(value < 0 ? 0.2 : 0.8));
        list.AddRectFilled(
            {left, bottom - static_cast<float>(size.y * std::sqrt(result.histogram.at(bin)) / tallest)},
            {left + bar, bottom}, std::abs(value) < threshold ? kDimText : colour);
    }
    const std::string high = formatter.elevation(result.binned.high);
    list.AddText({corner.x, bottom + dp(1)}, kDimText, formatter.elevation(result.binned.low).c_str());
    list.AddText({corner.x + size.x - text_width(high), bottom + dp(1)}, kDimText, high.c_str());
}

} // namespace relievo::ui
