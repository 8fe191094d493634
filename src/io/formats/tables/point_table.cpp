#include "io/formats/tables/point_table.hpp"

#include "core/strings.hpp"
#include "io/formats/tables/gridding.hpp"
#include "io/formats/tables/table_layout.hpp"
#include "io/formats/tables/text_file.hpp"
#include "io/heights/void_markers.hpp"
#include "io/names.hpp"

#include <fmt/format.h>

namespace relievo {
namespace {

constexpr std::size_t kMaxPoints = 50'000'000;

/// Whether x and y could only be latitude and longitude, in that order.
bool latitude_first(const TablePoints& points) {
    const Bounds bounds = bounds_of(points);
    const glm::dvec2 reach = glm::max(glm::abs(bounds.low), glm::abs(bounds.high));
    const glm::dvec2 extent = bounds.high - bounds.low;
    const bool close_together = extent.x * extent.y / static_cast<double>(points.size()) < 0.01;
    return reach.x <= 90 && reach.y > 90 && reach.y <= 360 && close_together && bounds.low != glm::dvec2(0);
}

class PointTable final : public DecodedRaster {
public:
    PointTable(const std::filesystem::path& file, TableLayout layout, DemImport import)
        : layout_(std::move(layout)), import_(std::move(import)) {
        const std::string& name = layout_.names[layout_.xyz[2]];
        header = {.file = file,
                  .format = "Table of points",
                  .bands = {{.name = name, .unit = metres_in(name) ? name : ""}},
                  .frame = MapFrame()};
    }

    void load(const Progress& progress) override {
        TablePoints points = read_points(progress.part(0, 0.6));
        if (!layout_.named && latitude_first(points)) {
            std::swap(layout_.xyz[0], layout_.xyz[1]);
            std::ranges::for_each(points, [](TablePoint& point) { std::swap(point.place.x, point.place.y); });
        }
        header.notes.add(Topic::Columns,
                         fmt::format("{} points, with x in {}, y in {} and z in {}",
                                     with_thousands(std::ssize(points)), column(0), column(1), column(2)));

        std::optional<Gridded> grid = import_.grid_spacing ? std::nullopt : on_own_grid(points);
        if (grid) {
            header.notes.add(Topic::Gridding, "The points lie on a regular grid", kRoutine);
        } else {
            remove_voids(points);
            grid = interpolate_points(points, import_.grid_spacing, header.file, progress.part(0.6, 1));
            header.notes.add(
                Topic::Gridding,
                fmt::format("Scattered points, interpolated onto a grid with a spacing of {:.4g}",
                            grid->frame.step[0].x));
        }
        header.size = grid->heights.size();
        header.frame = grid->frame;
        header.frame->unit = layout_.map_unit;
        planes().push_back(std::move(grid->heights));
    }

private:
    [[nodiscard]] std::string column(int axis) const {
        const int index = layout_.xyz.at(axis);
        return layout_.names[index].empty() ? fmt::format("column {}", index + 1)
                                            : quoted_excerpt(layout_.names[index]);
    }

    /// Whether the line holds no point and is no fault: it is blank, a comment, the header again, or totals.
    [[nodiscard]] bool skipped(const LineReader& lines, const Fields& fields) const {
        const auto first = std::ranges::find_if_not(fields, &std::string_view::empty);
        if (first == fields.end() || is_comment(lines.text())) {
            return true;
        }
        constexpr auto kTotals =
            std::to_array<std::string_view>({"total", "totals", "grand total", "sum", "average", "mean"});
        const std::size_t x = layout_.xyz[0];
        return (x < fields.size() && !fields[x].empty() && fields[x] == layout_.names[x]) ||
               (first->front() > '9' && std::ranges::count(kTotals, lower_case(std::string(*first))) > 0);
    }

    /// A quoted remark may run over several lines, which are then joined in `record`.
    void split_record(LineReader& lines, std::string& record, Fields& fields) const {
        constexpr std::size_t kLongestRecord = 10'000;
        if (split_fields(lines.text(), layout_.separator, fields) || is_comment(lines.text())) {
            return;
        }
        for (record = lines.text(); !split_fields(record, layout_.separator, fields);
             record += lines.text()) {
            if (record.size() > kLongestRecord || !lines.next()) {
                throw lines.error("is within a quote that never ends");
            }
        }
    }

    /// A unit may follow the number, as in "1527.5 m", if it is the same throughout.
    float read_height(std::string_view field, NumberParser& numbers, const LineReader& lines) {
        if (is_missing(field)) {
            return kVoid;
        }
        const auto [number, unit] = split_unit(field);
        std::string& known = header.bands.front().unit;
        known = known.empty() ? unit : known;
        return clamp_to_float(
            numbers.read(unit.empty() || metres_in(known) == metres_in(unit) ? number : field, lines));
    }

    TablePoints read_points(const Progress& progress) {
        NumberParser numbers(layout_.separator, layout_.first_line, import_.decimal_mark);
        const std::size_t needed = std::ranges::max(layout_.xyz) + 1;
        TablePoints points;
        std::string record;
        Fields fields;
        for (LineReader lines(header.file); lines.next();) {
            if (lines.number() < layout_.first_line) {
                continue;
            }
            split_record(lines, record, fields);
            if (skipped(lines, fields)) {
                continue;
            }
            // One number too many may be half of another.
            const std::size_t max_value = layout_.names.size();
            if (fields.size() < needed || (fields.size() > max_value && written_number(fields[max_value]))) {
                throw lines.error(fmt::format("has {} values where the others have {}: {}", fields.size(),
                                              layout_.width, quoted_excerpt(lines.text())));
            }
            const auto [x, y, z] = layout_.xyz;
            points.push_back({{numbers.read(fields[x], lines), numbers.read(fields[y], lines)},
                              read_height(fields[z], numbers, lines)});
            if (points.size() > kMaxPoints) {
                throw file_error("open", header.file,
                                 fmt::format("it has more than {} points", with_thousands(kMaxPoints)));
            }
            progress.report(lines.fraction_read());
        }
        if (points.empty()) {
            throw file_error("open", header.file, "it holds no points");
        }
        numbers.add_note(header.notes);
        return points;
    }

    /// Before interpolation, which would blend them into the ground.
    void remove_voids(TablePoints& points) {
        std::vector<float> heights;
        VoidMarkers markers(import_.nodata);
        do {
            heights.clear();
            std::ranges::transform(points, std::back_inserter(heights), &TablePoint::height);
            markers.remove_from(heights, std::nullopt, true);
        } while (markers.keep_real_heights());
        markers.add_notes(header.notes);
        for (std::size_t i = 0; i < points.size(); ++i) {
            points[i].height = heights[i];
        }
        std::erase_if(points, [](const TablePoint& point) { return is_void(point.height); });
    }

    TableLayout layout_;
    DemImport import_;
};

} // namespace

std::unique_ptr<Raster> open_point_table(const InputFile& file, const DemImport& import) {
    auto layout = find_table_layout(file.path(), import.columns);
    return layout ? std::make_unique<PointTable>(file.path(), std::move(*layout), import) : nullptr;
}

} // namespace relievo
