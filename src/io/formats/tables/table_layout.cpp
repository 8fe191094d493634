#include "io/formats/tables/table_layout.hpp"

#include "core/translation.hpp"
#include "io/formats/tables/column_names.hpp"
#include "io/import_error.hpp"
#include "io/names.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace relievo {
namespace {

using SampleRow = TableSample::Row;

constexpr std::size_t kMaxUnnamed = 10; ///< Columns of numbers that are taken by their order.

bool all_whole(const std::vector<double>& column) {
    return std::ranges::all_of(column, [](double value) { return value == std::floor(value); });
}

bool varies(const std::vector<double>& column) {
    return std::ranges::adjacent_find(column, std::not_equal_to()) != column.end();
}

/// Whole numbers that rise by small steps.
bool counts_rows(const std::vector<double>& column) {
    return all_whole(column) && std::ranges::adjacent_find(column, [](double a, double b) {
                                    return b <= a || b > a + 10;
                                }) == column.end();
}

/// The last line above the numbers that names x and y, or else the last that is as wide as they are. Anything
/// before it is a title.
const SampleRow* find_header(const TableSample& sample) {
    const SampleRow* named = nullptr;
    const SampleRow* unnamed = nullptr;
    // A title may hold a row or two of numbers, such as the place of a base station.
    constexpr int kMostInTitle = 2;
    int passed = 0;
    for (auto row = sample.rows.begin(); row != sample.rows.end(); ++row) {
        passed += sample.is_data(*row) ? 1 : 0;
        if (passed > (named != nullptr ? 0 : kMostInTitle)) {
            break;
        }
        if (row->numbers > 0) {
            continue;
        }
        const bool about_right = row->fields.size() + 1 >= sample.width;
        if (row->fields.size() >= 3 && (about_right || !row->comment) && !find_axes(row->fields).empty()) {
            named = &*row;
        } else if (passed == 0 && about_right && !row->comment && !row->fields.back().empty()) {
            unnamed = &*row;
        }
    }
    return named != nullptr ? named : unnamed;
}

/// Sets the first line of points, and the names.
void read_header(const TableSample& sample, TableLayout& layout) {
    const SampleRow* header = find_header(sample);
    const SampleRow* first = &*std::ranges::find_if(sample.rows, [&](const SampleRow& row) {
        return sample.is_data(row) && (header == nullptr || row.line > header->line);
    });
    layout.first_line = first->line;
    if (header == nullptr) {
        layout.names.resize(sample.width);
        return;
    }
    // A damaged row just under the header must be reported, but a lone number there counts the points.
    for (const SampleRow* row = first - 1; names_axes(sample) && row > header; --row) {
        const bool lone = std::ssize(row->fields) - std::ranges::count(row->fields, "") == 1;
        layout.first_line = !row->comment && row->numbers > 0 && !lone ? row->line : layout.first_line;
    }
    layout.names = header->fields;
    if (layout.names.size() + 1 == sample.width && counts_rows(sample.numbers_in(0))) {
        layout.names.insert(layout.names.begin(), "index"); // R leaves it unnamed.
    }
    layout.names.resize(std::max(layout.names.size(), sample.width));
    const SampleRow* units = header + 1;
    if (units->line < layout.first_line && units->numbers == 0 &&
        units->fields.size() == layout.names.size()) {
        for (std::size_t i = 0; i < layout.names.size(); ++i) {
            layout.names[i] += units->fields[i].empty() ? "" : " (" + units->fields[i] + ")";
        }
    }
}

TablePreview preview_of(const TableSample& sample, const TableLayout& layout) {
    constexpr std::size_t kRows = 5;
    constexpr std::size_t kColumns = 32;
    const auto start_of = [&](std::vector<std::string> fields) {
        fields.resize(std::min(sample.width, kColumns));
        return fields;
    };
    TablePreview preview{.names = start_of(layout.names)};
    for (const SampleRow& row : sample.rows) {
        if (sample.is_data(row) && row.line >= layout.first_line && preview.rows.size() < kRows) {
            preview.rows.push_back(start_of(row.fields));
        }
    }
    return preview;
}

/// Whether the first of these columns of numbers gives each point one. They may skip, and come in any order.
bool numbers_points(const TableSample& sample, const TableLayout& layout, const std::vector<int>& columns) {
    if (columns.size() <= 3) {
        return false;
    }
    const auto numbers = [&](int i) { return sample.numbers_in(columns[i]); };
    const std::vector<double> first = numbers(0);
    const bool distinct = 20 * std::set(first.begin(), first.end()).size() >= 19 * first.size();
    // So is x in a grid of unit cells, but the y beside that stands still. Whole coordinates come in pairs.
    return names_point_number(layout.names[columns[0]]) ||
           (all_whole(first) && distinct && varies(numbers(1)) &&
            (counts_rows(first) || (!all_whole(numbers(1)) && !all_whole(numbers(2)))));
}

/// Receivers export every kind of coordinate, and leave those that they lack empty or at zero.
std::optional<NamedAxes> choose_axes(const TableSample& sample, const TableLayout& layout) {
    const std::vector<NamedAxes> all = find_axes(layout.names);
    const auto filled = std::ranges::find_if(all, [&](const NamedAxes& axes) {
        return varies(sample.numbers_in(axes.east)) || varies(sample.numbers_in(axes.north));
    });
    return all.empty() ? std::nullopt : std::optional(filled != all.end() ? *filled : all.front());
}

/// The column named most like heights, other than `taken`. One with nothing in it yields to one that is
/// clear.
std::optional<int> choose_heights(const TableSample& sample, const TableLayout& layout,
                                  std::array<int, 2> taken) {
    std::optional<int> chosen;
    std::tuple best(false, -1, false);
    for (int column = 0; column < std::ssize(layout.names); ++column) {
        const int likeness = height_likeness(layout.names[column]);
        const bool filled = !sample.numbers_in(column).empty();
        const bool possible =
            likeness > 0 || (likeness == 0 && filled && !names_point_number(layout.names[column]));
        if (const std::tuple rank(filled && likeness >= 2, likeness, column > taken[1]);
            possible && std::ranges::count(taken, column) == 0 && rank > best) {
            best = rank;
            chosen = column;
        }
    }
    return chosen;
}

/// Returns why it cannot, or else nothing.
std::string choose_columns(const TableSample& sample, TableLayout& layout) {
    std::vector<int> numeric;
    for (int column = 0; std::cmp_less(column, sample.width); ++column) {
        if (!sample.numbers_in(column).empty()) {
            numeric.push_back(column);
        }
    }
    if (numbers_points(sample, layout, numeric)) {
        numeric.erase(numeric.begin());
    }
    if (const auto axes = choose_axes(sample, layout)) {
        if (!numeric.empty() && layout.names[numeric.back()].empty() && layout.separator == ',') {
            return tr("its rows have more fields than its header, as if commas were also decimal marks");
        }
        const auto heights = choose_heights(sample, layout, {axes->east, axes->north});
        layout.xyz = {axes->east, axes->north, heights.value_or(0)};
        layout.axes = axes->by_compass ? TableLayout::Axes::Certain : TableLayout::Axes::Letters;
        return heights ? "" : tr("none of its columns looks like heights");
    }
    constexpr double kAboveAnyHeight = 30'000; // Such a column is a coordinate, after a time or a code.
    while (numeric.size() > 3 && std::ranges::min(sample.numbers_in(numeric[2])) > kAboveAnyHeight) {
        numeric.erase(numeric.begin());
    }
    if (numeric.size() > kMaxUnnamed) {
        std::copy_n(numeric.begin(), 3, layout.preview.xyz.begin()); // For the user to start from.
    }
    if (numeric.size() < 3 || numeric.size() > kMaxUnnamed) {
        return tr("it has {} columns of numbers, and no header that names x and y", numeric.size());
    }
    const auto named =
        std::ranges::find_if(numeric, [&](int column) { return height_likeness(layout.names[column]) >= 2; });
    const int heights = named != numeric.end() ? *named : numeric[2];
    std::erase(numeric, heights);
    layout.xyz = {numeric[0], numeric[1], heights};
    layout.numbered = numeric[0] > 0;
    return "";
}

/// The same for the user's choice.
std::string take_columns(const std::vector<std::string>& columns, TableLayout& layout) {
    layout.axes = TableLayout::Axes::Certain;
    for (std::size_t axis = 0; axis < columns.size(); ++axis) {
        const auto column = find_choice(layout.names, columns[axis]);
        if (!column) {
            return tr("it has no column '{}'", columns[axis]);
        }
        layout.xyz.at(axis) = *column;
    }
    return "";
}

} // namespace

bool names_axes(const TableSample& sample) {
    const SampleRow* header = find_header(sample);
    return header != nullptr && !find_axes(header->fields).empty();
}

TableLayout find_table_layout(const std::filesystem::path& file, const TableSample& sample,
                              const std::vector<std::string>& columns) {
    TableLayout layout{.separator = sample.separator, .width = sample.width};
    read_header(sample, layout);
    layout.preview = preview_of(sample, layout);
    if (const std::string why =
            columns.empty() ? choose_columns(sample, layout) : take_columns(columns, layout);
        !why.empty()) {
        throw ImportError(file_error("open", file, why),
                          tr("Say which columns are x, y and z with --columns"),
                          {.topic = Topic::Columns, .unknown_format = true, .table = layout.preview});
    }
    const auto used = find_axes({layout.names[layout.xyz[0]], layout.names[layout.xyz[1]]});
    if (!used.empty()) {
        layout.map_unit = used.front().degrees ? "degrees" : layout.names[layout.xyz[0]];
    }
    return layout;
}

} // namespace relievo
