#include "io/formats/tables/table_sample.hpp"

#include "io/formats/tables/text_file.hpp"
#include "io/names.hpp"
#include "scene/coordinates.hpp"

#include <map>

namespace relievo {
namespace {

/// A number, perhaps with a unit of length after it, or an angle.
std::optional<double> measure_in(std::string_view field) {
    const auto number = written_number(split_unit(field).first);
    return number ? number : parse_angle(field);
}

TableSample::Row split_row(const LineReader& lines, char separator) {
    TableSample::Row row{.line = lines.number(), .comment = is_comment(lines.text())};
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

TableSample take_sample(const std::filesystem::path& file, char separator) {
    constexpr int kRows = 200;
    constexpr int kMaxLines = 10'000;
    constexpr std::size_t kMaxBytes = 1 << 20; // Five rows of a matrix that is 25,000 wide.
    TableSample sample{.separator = separator};
    std::map<std::size_t, int> rows_of_width;
    std::size_t bytes = 0;
    for (LineReader lines(file); sample.support < kRows && lines.number() < kMaxLines && lines.next() &&
                                 (bytes += lines.text().size()) < kMaxBytes;) {
        const TableSample::Row& row = sample.rows.emplace_back(split_row(lines, separator));
        if (!row.comment && row.numbers >= 3 && ++rows_of_width[row.fields.size()] > sample.support) {
            sample.width = row.fields.size();
            ++sample.support;
        }
    }
    return sample;
}

} // namespace

TableSample TableSample::of(const std::filesystem::path& file) {
    TableSample best;
    for (const char each : {'\t', ';', '|', ' ', ','}) {
        if (TableSample other = take_sample(file, each); other.support > best.support) {
            best = std::move(other);
        }
    }
    return best;
}

std::vector<double> TableSample::numbers_in(std::size_t column) const {
    std::vector<double> numbers;
    for (const Row& row : rows) {
        if (const auto number =
                is_data(row) && column < width ? measure_in(row.fields[column]) : std::nullopt) {
            numbers.push_back(*number);
        }
    }
    return 2 * std::ssize(numbers) > support ? numbers : std::vector<double>();
}

} // namespace relievo
