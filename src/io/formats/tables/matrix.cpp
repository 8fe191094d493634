#include "io/formats/tables/matrix.hpp"

#include "core/heights.hpp"
#include "core/strings.hpp"
#include "core/translation.hpp"
#include "io/formats/tables/text_file.hpp"

namespace relievo {
namespace {

constexpr std::size_t kNarrowMatrix = 10; ///< Up to this many columns could as well be those of points.

/// The text tiles of Japan's survey have an "e".
bool is_void_field(std::string_view field) {
    return is_missing(field) || field == "e";
}

bool has_gap(const TableSample::Row& row) {
    return std::ranges::adjacent_find(row.fields, [](const std::string& field, const std::string& next) {
               return field.empty() && !next.empty();
           }) != row.fields.end();
}

/// Unlike a row of points, it may have one number or none. With empty fields it is a title, unless the other
/// rows have gaps as well.
bool is_matrix_row(const TableSample& sample, const TableSample::Row& row) {
    const auto is_cell = [](const std::string& field) {
        return is_void_field(field) || written_number(field);
    };
    const auto is_data_with_gap = [&](const auto& other) { return sample.is_data(other) && has_gap(other); };
    return sample.is_data(row) ||
           (!row.comment && row.fields.size() == sample.width && std::ranges::all_of(row.fields, is_cell) &&
            (std::ranges::none_of(row.fields, &std::string::empty) ||
             (has_gap(row) && std::ranges::any_of(sample.rows, is_data_with_gap))));
}

/// NaN where a field holds no number.
using Numbers = std::vector<double>;

double mean_difference(const Numbers& a, const Numbers& b) {
    double sum = 0;
    double count = 0;
    for (std::size_t i = 1; i < a.size(); ++i) { // The first may be a label.
        const double difference = std::abs(a[i] - b[i]);
        sum += std::isnan(difference) ? 0 : difference;
        count += std::isnan(difference) ? 0 : 1;
    }
    return count > 0 ? sum / count : 0;
}

/// Pearson's, over the pairs of numbers. 0 if either does not vary.
double correlation(const Numbers& a, const Numbers& b) {
    glm::dvec2 sum(0);
    glm::dvec3 products(0);
    double count = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (const glm::dvec2 pair(a[i], b[i]); !std::isnan(pair.x + pair.y)) {
            sum += pair;
            products += glm::dvec3(pair * pair, pair.x * pair.y);
            count += 1;
        }
    }
    const glm::dvec3 spread = products * count - glm::dvec3(sum * sum, sum.x * sum.y);
    return spread.x > 0 && spread.y > 0 ? spread.z / std::sqrt(spread.x * spread.y) : 0;
}

/// The sampled rows, and the same by columns.
std::array<std::vector<Numbers>, 2> sampled_numbers(const TableSample& sample) {
    std::vector<Numbers> rows;
    std::vector<Numbers> columns(sample.width);
    for (const TableSample::Row& row : sample.rows) {
        if (is_matrix_row(sample, row)) {
            Numbers& numbers = rows.emplace_back();
            for (std::size_t i = 0; i < sample.width; ++i) {
                columns[i].push_back(numbers.emplace_back(written_number(row.fields[i]).value_or(kVoid)));
            }
        }
    }
    return {std::move(rows), std::move(columns)};
}

/// Whether the first of these rows or columns labels the others: it runs in even steps, and either the corner
/// is no number or it is nothing like the next.
bool is_axis(const std::vector<Numbers>& lines) {
    const Numbers& first = lines[0];
    const double step = (first.back() - first[1]) / static_cast<double>(first.size() - 2);
    for (std::size_t i = 2; i < first.size(); ++i) {
        if (const bool even = std::abs(first[i] - first[i - 1] - step) < 0.1 * std::abs(step); !even) {
            return false;
        }
    }
    const auto next = std::find_if(lines.begin() + 1, lines.end() - 2, [](const Numbers& line) {
        return 2 * std::ranges::count_if(line, [](double each) { return std::isnan(each); }) <
               std::ssize(line);
    });
    return std::isnan(first[0]) || mean_difference(first, next[0]) > 5 * mean_difference(next[0], next[1]);
}

class Matrix final : public DecodedRaster {
public:
    Matrix(const std::filesystem::path& file, const TableSample& sample, const DemImport& import)
        : separator_(sample.separator), width_(sample.width), decimal_mark_(import.decimal_mark) {
        header = {.file = file, .format = tr("Matrix of heights"), .bands = {Band()}};
        const auto [rows, columns] = sampled_numbers(sample);
        const auto first =
            std::ranges::find_if(sample.rows, [&](const auto& row) { return is_matrix_row(sample, row); });
        const bool top_axis = is_axis(rows);
        const bool side_axis = is_axis(columns);
        first_line_ = first->line + (top_axis ? 1 : 0);
        const auto starts_with_word = [&](const TableSample::Row& row) {
            return sample.is_data(row) && !is_void_field(row.fields[0]) && !written_number(row.fields[0]);
        };
        labelled_ = side_axis || 2 * std::ranges::count_if(sample.rows, starts_with_word) > std::ssize(rows);

        const glm::dvec2 start(rows[0][1], rows[1][0]);
        const glm::dvec2 step((rows[0].back() - start.x) / static_cast<double>(width_ - 2),
                              (columns[0].back() - start.y) / static_cast<double>(rows.size() - 2));
        const bool indices = step == glm::dvec2(1) && start.x == start.y && (start.x == 0 || start.x == 1);
        if (top_axis && side_axis && !indices) {
            header.frame = {.corner = start - step / 2.0, .step = glm::dmat2(step.x, 0, 0, step.y)};
        }
        header.notes.add({Topic::Columns, tr("Read as a matrix, with a height in each field"),
                          import.table || width_ > kNarrowMatrix ? kNotable : kWarning,
                          Cure{tr("Read as Points"), "table", "points"}});
    }

    void load(const Progress& progress) override {
        NumberParser numbers(separator_, first_line_, decimal_mark_);
        std::vector<float> cells;
        Fields fields;
        for (LineReader lines(header.file); lines.next();) {
            split_fields(lines.number() < first_line_ || is_comment(lines.text()) ? "" : lines.text(),
                         separator_, fields);
            if (!is_filler(fields)) {
                read_row(fields, lines, numbers, cells);
            }
            progress.report(lines.fraction_read());
        }
        numbers.add_note(header.notes);
        Grid<float> heights(size_for(cells.size()));
        std::ranges::copy(cells, heights.cells().begin());
        // Labels and a spreadsheet's padding lie at the sides.
        planes().push_back(heights.crop(header.frame ? CellRect{{1, 0}, heights.size()}
                                                     : CellRect{{std::min(first_used_, last_used_), 0},
                                                                {last_used_ + 1, heights.rows()}}));
        header.size = planes().front().size();
    }

private:
    [[nodiscard]] glm::ivec2 size_for(std::size_t cells) const {
        return checked_size(header.file, {width_, cells / width_}, kMaxDecodedCells);
    }

    void read_row(const Fields& fields, const LineReader& lines, NumberParser& numbers,
                  std::vector<float>& cells) {
        if (fields.size() < width_ ||
            !is_filler(Fields(fields.begin() + static_cast<std::ptrdiff_t>(width_), fields.end()))) {
            throw lines.error(tr("has {} values where the others have {}", fields.size(), width_));
        }
        for (std::size_t i = 0; i < width_; ++i) {
            const bool label = labelled_ && i == 0;
            if (!label && !fields[i].empty()) {
                first_used_ = std::min(first_used_, static_cast<int>(i));
                last_used_ = std::max(last_used_, static_cast<int>(i));
            }
            cells.push_back(
                label || is_void_field(fields[i]) ? kVoid : clamp_to_float(numbers.read(fields[i], lines)));
        }
        std::ignore = size_for(cells.size());
    }

    char separator_;
    std::size_t width_;
    std::optional<char> decimal_mark_;
    std::int64_t first_line_ = 1;
    bool labelled_ = false;                            ///< Whether the first column holds no heights.
    int first_used_ = std::numeric_limits<int>::max(); ///< The outermost columns that have anything in them.
    int last_used_ = 0;
};

} // namespace

bool looks_like_matrix(const TableSample& sample) {
    auto [rows, columns] = sampled_numbers(sample);
    std::erase_if(columns, [](const Numbers& column) {
        return std::ranges::all_of(column, [](double each) { return std::isnan(each); });
    });
    constexpr std::size_t kWiderThanAnyPoints = 32;
    if (columns.size() <= 3 || columns.size() > kWiderThanAnyPoints) {
        return columns.size() > 3;
    }
    // The first column and row may be labels.
    HeightRange range;
    double across = 0;
    double down = 0;
    for (std::size_t i = 1; i < columns.size(); ++i) {
        std::for_each(columns[i].begin() + 1, columns[i].end(),
                      [&](double each) { range.include(clamp_to_float(each)); });
        across = std::max(across, i > 1 ? mean_difference(columns[i - 1], columns[i]) : 0);
    }
    for (std::size_t i = 2; i < rows.size(); ++i) {
        down = std::max(down, mean_difference(rows[i - 1], rows[i]));
    }
    if (columns.size() > kNarrowMatrix) {
        return across <= 0.25 * range.span();
    }
    double alike = 0;
    for (std::size_t i = 1; i < columns.size(); ++i) {
        alike += correlation(columns[i - 1], columns[i]) / static_cast<double>(columns.size() - 1);
    }
    return columns.size() > 4 && across <= 0.4 * range.span() &&
           (alike > 0.5 || (rows.size() <= 4 * columns.size() && across <= 3 * down));
}

std::unique_ptr<Raster> open_matrix(const std::filesystem::path& file, const TableSample& sample,
                                    const DemImport& import) {
    return std::make_unique<Matrix>(file, sample, import);
}

} // namespace relievo
