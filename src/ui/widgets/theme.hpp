#pragma once

#include <imgui.h>

#include <cstdint>
#include <set>

namespace relievo::ui {

inline constexpr ImU32 kText = IM_COL32(228, 232, 237, 255);
inline constexpr ImU32 kDimText = IM_COL32(148, 158, 170, 255);
inline constexpr ImU32 kAccent = IM_COL32(88, 186, 168, 255);
inline constexpr ImU32 kAlert = IM_COL32(240, 118, 102, 255);
inline constexpr ImU32 kCaution = IM_COL32(236, 188, 94, 255);
inline constexpr ImU32 kPanel = IM_COL32(29, 33, 39, 255);

/// In the order that apply_theme() adds them.
enum class Font : std::uint8_t { Body, Small, Heading, Title };

/// Sets colours, spacing and fonts. `scale` is pixels to a design unit, and `density` pixels to a unit of
/// window coordinates. Call it between frames, and then rebuild the font texture.
void apply_theme(float scale, float density, const std::set<char32_t>& rare_characters);

/// Whether the fonts lack it unless they are asked for it.
[[nodiscard]] bool is_rare(char32_t character);

/// Design units, as seen at 96 dpi, in window coordinates.
[[nodiscard]] float dp(float units);

/// Draws in another font while it lives.
class UseFont {
public:
    explicit UseFont(Font font);
    ~UseFont() { ImGui::PopFont(); }
    UseFont(const UseFont&) = delete;
    UseFont& operator=(const UseFont&) = delete;
};

} // namespace relievo::ui
