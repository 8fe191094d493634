#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace relievo {

/// How a table of points is written.
struct TableLayout {
    char separator = ' ';
    std::int64_t first_line = 1;    ///< Of the points.
    std::size_t width = 0;          ///< Fields in a row.
    std::vector<std::string> names; ///< Of each column; empty strings if there is no header.
    std::array<int, 3> xyz{0, 1, 2};
    bool named = false;   ///< Whether the header or the user chose x and y, and not just their order.
    std::string map_unit; ///< What the header says of it, if anything.
};

/// Judges by the first lines. Empty if they are not rows of three numbers or more. Throws if they are, but
/// which hold x, y and z cannot be told. `columns` is the user's choice, if any.
[[nodiscard]] std::optional<TableLayout> find_table_layout(const std::filesystem::path& file,
                                                           const std::vector<std::string>& columns);

} // namespace relievo
