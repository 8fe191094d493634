#pragma once

#include "io/formats/tables/table_sample.hpp"
#include "scene/sources.hpp"

namespace relievo {

/// How a table of points is written.
struct TableLayout {
    /// What says which column is x and which is y.
    enum class Axes : std::uint8_t {
        Order,   ///< Only their order.
        Letters, ///< A header with x and y.
        Certain, ///< A header with the ways of the compass, or the user.
    };

    char separator = ' ';
    std::int64_t first_line = 1;    ///< Of the points.
    std::size_t width = 0;          ///< Fields in a row.
    std::vector<std::string> names; ///< Of each column; empty strings if there is no header.
    std::array<int, 3> xyz{0, 1, 2};
    Axes axes = Axes::Order;
    bool numbered = false; ///< Whether a column before them numbers the points, as in a survey.
    std::string map_unit;  ///< What the header says of it, if anything.
    TablePreview preview;
};

/// Whether a line above the numbers names x and y.
[[nodiscard]] bool names_axes(const TableSample& sample);

/// `columns` is the user's choice, if any. Throws an ImportError if it cannot be told which hold x, y and z.
[[nodiscard]] TableLayout find_table_layout(const std::filesystem::path& file, const TableSample& sample,
                                            const std::vector<std::string>& columns);

} // namespace relievo
