// Text goes through these as text: never as a format string or an ID, whatever % or ## it holds. They
// translate nothing.
#pragma once

#include "core/strings.hpp"
#include "ui/widgets/theme.hpp"

#include <imgui.h>

#include <string>
#include <string_view>

namespace relievo::ui {

void text(std::string_view words, ImU32 colour = kText);
/// Wrapped to `width`, or else to the rest of the line.
void paragraph(std::string_view words, ImU32 colour, float width = 0);
/// Small, dim and wrapped.
void caption(std::string_view words);
/// Small, yellow and wrapped. Takes no room if empty.
void caution(std::string_view words);
/// Small, with the values to the right.
void draw_rows(const ReportRows& rows);
void title(std::string_view words);

/// One line, set smaller if that is what it takes to fit `width`, as a translation may. `anchor` is 0 to
/// start at `at`, and 0.5 to be centred in the width.
void paint_fitted(ImVec2 at, float width, std::string_view words, ImU32 colour, float anchor = 0,
                  ImDrawList* list = ImGui::GetWindowDrawList());
/// The same as an item.
void fitted_text(std::string_view words, float width, ImU32 colour = kText);

/// Cuts the middle out of `words` until they fit `width`.
[[nodiscard]] std::string shortened(const std::string& words, float width);

[[nodiscard]] float text_width(std::string_view words);

} // namespace relievo::ui
