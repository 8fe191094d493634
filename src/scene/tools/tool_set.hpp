#pragma once

#include "core/image.hpp"
#include "core/points.hpp"

#include <array>
#include <cstdint>
#include <string_view>

namespace relievo {

struct Option;

/// What the toolbar, the keyboard, the mouse and the markers need to know of a tool.
struct ToolInfo {
    /// What its points make up.
    enum class Shape : std::uint8_t {
        Pins,      ///< A click adds one, with a number.
        Path,      ///< A click adds one.
        Point,     ///< A click moves the only one.
        Rectangle, ///< The crop, with the handles of terrain/cut_handles.hpp. It shows only while the tool is
                   ///< in use.
    };

    const char* name;
    const char* shortcut;
    std::string_view purpose;
    std::string_view hint; ///< For the status bar.
    Shape shape;
    Rgba colour; ///< Of its points and lines.
};

/// A tool's row in the ToolInputs.
enum class Tool : std::uint8_t {};

/// The settings of every tool, as one value. Points are in map coordinates, so that they outlast any change
/// to how the DEM is read or drawn.
///
/// Each of `Tools` has a ToolInfo `kInfo`, a pointer `kPoints` to
/// the member that holds its points, and `options()` for its flags.
template <class... Tools>
struct ToolSet : Tools... {
    static constexpr std::array kInfos{Tools::kInfo...};

    /// Calls `visit.operator()<T>(Tool)` for each.
    static constexpr void for_each(auto visit) {
        std::uint8_t row = 0;
        (visit.template operator()<Tools>(Tool{row++}), ...);
    }

    bool operator==(const ToolSet&) const = default;
};

} // namespace relievo
