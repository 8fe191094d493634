#include "io/formats/tables/table_layout.hpp"

#include "core/error.hpp"
#include "core/strings.hpp"
#include "io/formats/tables/text_file.hpp"
#include "io/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace relievo {
namespace {

struct Row {
    std::int64_t line = 0;
    bool comment = false;
    std::vector<std::string> fields;
    int numbers = 0;
};

/// The first rows of a file, split at one separator.
struct Sample {
    char separator = ' ';
    std::vector<Row> rows;
    std::size_t width = 0; ///< The commonest among rows of three numbers or more,
    int support = 0;       ///< and how many have it.
};

/// A number, perhaps with a unit of length after it.
std::optional<double> measure_in(std::string_view field) {
    return written_number(split_unit(field).first);
}

Row split_row(const LineReader& lines, char separator) {
    Row row{.line = lines.number(), .comment = is_comment(lines.text())};
    std::string_view text = lines.text();
    text.remove_prefix(row.comment ? std::min(text.find_first_not_of(" \t#%/>"), text.size()) : 0);
    Fields fields;
    split_fields(text, separator, fields);
    for (const std::string_view field : fields) {
        if (separator == ' ' && !row.fields.empty() && (field.starts_with('(') || field.starts_with('['))) {
            row.fields.back() += field; // A unit after a name.
        } else {
            row.fields.emplace_back(field);
            row.numbers += measure_in(field) ? 1 : 0;
        }
    }
    return row;
}

Sample take_sample(const std::filesystem::path& file, char separator) {
    constexpr int kRows = 200;
    constexpr int kMaxLines = 10'000;
    constexpr std::size_t kLongestRow = 1 << 16;
    Sample sample{.separator = separator};
    std::map<std::size_t, int> rows_of_width;
    for (LineReader lines(file); sample.support < kRows && lines.number() < kMaxLines && lines.next() &&
                                 lines.text().size() < kLongestRow;) {
        const Row& row = sample.rows.emplace_back(split_row(lines, separator));
        if (!row.comment && row.numbers >= 3 && ++rows_of_width[row.fields.size()] > sample.support) {
            sample.width = row.fields.size();
            ++sample.support;
        }
    }
    return sample;
}

/// Header words for x and y. Map coordinates come before degrees, which would need converting.
struct AxisWords {
    std::vector<std::string_view> x;
    std::vector<std::string_view> y;
    bool degrees = false;
};

std::optional<int> column_called(const std::vector<std::string>& names,
                                 const std::vector<std::string_view>& words) {
    const auto found = std::ranges::find_if(names, [&](const std::string& name) {
        const std::vector<std::string> have = words_of(name);
        return std::ranges::find_first_of(have, words) != have.end();
    });
    return found != names.end() ? std::optional(static_cast<int>(found - names.begin())) : std::nullopt;
}

/// Sets x and y if `names` has them.
bool find_axes(const std::vector<std::string>& names, TableLayout& layout) {
    for (const AxisWords& axes :
         {AxisWords{{"easting", "eastings", "rechtswert"}, {"northing", "northings", "hochwert"}},
          AxisWords{{"x", "xcoord", "xcoordinate", "utmx", "pointx"},
                    {"y", "ycoord", "ycoordinate", "utmy", "pointy"}},
          AxisWords{{"lon", "long", "lng", "longitude"}, {"lat", "latitude"}, true},
          AxisWords{{"east", "e"}, {"north", "n"}}}) {
        const auto x = column_called(names, axes.x);
        const auto y = column_called(names, axes.y);
        if (x && y && x != y) {
            layout.xyz = {*x, *y, -1};
            layout.map_unit = axes.degrees ? "degrees" : names[*x];
            return true;
        }
    }
    return false;
}

/// The numbers of a column in the sampled rows, or none if it mostly holds text.
std::vector<double> numbers_in(const Sample& sample, const TableLayout& layout, std::size_t column) {
    std::vector<double> numbers;
    for (const Row& row : sample.rows) {
        if (row.line >= layout.first_line && !row.comment && row.fields.size() == sample.width) {
            if (const auto number = measure_in(row.fields[column])) {
                numbers.push_back(*number);
            }
        }
    }
    return 2 * std::ssize(numbers) > sample.support ? numbers : std::vector<double>();
}

/// Whole numbers that rise by small steps.
bool counts_rows(const std::vector<double>& column) {
    return std::ranges::adjacent_find(column, [](double a, double b) {
               return b <= a || b > a + 10 || b != std::floor(b);
           }) == column.end();
}

/// Finds the first row of points, and the names above it. Anything before is a title.
void find_header(const Sample& sample, TableLayout& layout) {
    const auto is_data = [&](const Row& row) {
        return !row.comment && row.numbers >= 2 && row.fields.size() == sample.width;
    };
    const auto first = std::ranges::find_if(sample.rows, is_data);
    const Row* header = nullptr;
    for (auto row = sample.rows.begin(); row != first; ++row) {
        const bool about_right = row->numbers == 0 && row->fields.size() + 1 >= sample.width;
        if (TableLayout trial; row->numbers == 0 && row->fields.size() >= 3 &&
                               find_axes(row->fields, trial) && (about_right || !row->comment)) {
            header = &*row;
            layout.named = true;
        } else if (!layout.named && about_right && !row->comment && !row->fields.back().empty()) {
            header = &*row;
        }
    }
    layout.first_line = first->line;
    if (header == nullptr) {
        layout.names.resize(sample.width);
        return;
    }
    // A damaged row just under the header must be reported, not skipped.
    for (auto row = first - 1; layout.named && row != sample.rows.begin() && row->line > header->line;
         --row) {
        layout.first_line = !row->comment && row->numbers > 0 ? row->line : layout.first_line;
    }
    layout.names = header->fields;
    if (layout.names.size() + 1 == sample.width && counts_rows(numbers_in(sample, layout, 0))) {
        layout.names.insert(layout.names.begin(), "index"); // R leaves it unnamed.
    }
    layout.names.resize(std::max(layout.names.size(), sample.width));
    const auto* units = header + 1;
    if (units->line < layout.first_line && units->numbers == 0 &&
        units->fields.size() == layout.names.size()) {
        for (std::size_t i = 0; i < layout.names.size(); ++i) {
            layout.names[i] += units->fields[i].empty() ? "" : " (" + units->fields[i] + ")";
        }
    }
}

/// The columns that could be coordinates: those of numbers, except one that counts the rows.
std::vector<int> candidates_in(const Sample& sample, const TableLayout& layout) {
    std::vector<int> candidates;
    for (std::size_t column = 0; column < sample.width; ++column) {
        if (!numbers_in(sample, layout, column).empty()) {
            candidates.push_back(static_cast<int>(column));
        }
    }
    // So does x in a grid of unit cells, but the y beside that stands still.
    if (candidates.size() <= 3) {
        return candidates;
    }
    const std::vector<double> first = numbers_in(sample, layout, candidates[0]);
    const std::vector<double> second = numbers_in(sample, layout, candidates[1]);
    if (counts_rows(first) && second.front() != second.back()) {
        candidates.erase(candidates.begin());
    }
    return candidates;
}

void choose_columns(const std::filesystem::path& file, const Sample& sample, TableLayout& layout) {
    const auto unclear = [&](std::string_view why) {
        return file_error("open", file,
                          fmt::format("{}. Say which columns are x, y and z with --columns", why));
    };
    std::vector<int> candidates = candidates_in(sample, layout);
    constexpr std::size_t kMaxUnnamed = 10;
    if (!layout.named) {
        if (candidates.size() < 3 || candidates.size() > kMaxUnnamed) {
            throw unclear(fmt::format("it has {} columns of numbers, and no header that names x and y",
                                      candidates.size()));
        }
        std::copy_n(candidates.begin(), 3, layout.xyz.begin());
        return;
    }
    if (!candidates.empty() && layout.names[candidates.back()].empty() && layout.separator == ',') {
        throw unclear("its rows have more fields than its header, as if commas were also decimal marks");
    }
    find_axes(layout.names, layout);
    const std::vector<std::string>& names = layout.names;
    int best = -1;
    for (int column = 0; column < std::ssize(names); ++column) {
        const int likeness = height_likeness(names[column]);
        if (column != layout.xyz[0] && column != layout.xyz[1] && likeness > best &&
            (likeness > 0 || std::ranges::count(candidates, column) > 0)) {
            best = likeness;
            layout.xyz[2] = column;
        }
    }
    if (best < 0) {
        throw unclear("none of its columns looks like heights");
    }
}

} // namespace

std::optional<TableLayout> find_table_layout(const std::filesystem::path& file,
                                             const std::vector<std::string>& columns) {
    Sample sample;
    for (const char separator : {'\t', ';', '|', ' ', ','}) {
        if (Sample other = take_sample(file, separator); other.support > sample.support) {
            sample = std::move(other);
        }
    }
    if (sample.support < 3) {
        return std::nullopt;
    }
    TableLayout layout{.separator = sample.separator, .width = sample.width};
    find_header(sample, layout);
    if (columns.empty()) {
        choose_columns(file, sample, layout);
    }
    for (std::size_t axis = 0; axis < columns.size(); ++axis) {
        const auto column = find_choice(layout.names, columns[axis]);
        if (!column) {
            throw file_error("open", file, fmt::format("it has no column '{}'", columns[axis]));
        }
        layout.xyz.at(axis) = *column;
        layout.named = true;
    }
    TableLayout by_name;
    find_axes({layout.names[layout.xyz[0]], layout.names[layout.xyz[1]]}, by_name);
    layout.map_unit = by_name.map_unit;
    return layout;
}

} // namespace relievo
