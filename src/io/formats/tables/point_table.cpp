#include "io/formats/tables/point_table.hpp"

#include "core/heights.hpp"
#include "core/strings.hpp"
#include "core/translation.hpp"
#include "io/formats/tables/point_rows.hpp"
#include "io/formats/tables/survey_checks.hpp"
#include "io/locate.hpp"
#include "io/names.hpp"

#include <fmt/format.h>

namespace relievo {

PointTable::PointTable(const std::filesystem::path& file, TableLayout layout, DemImport import)
    : layout_(std::move(layout)), import_(std::move(import)) {
    const std::string& name = layout_.names[layout_.xyz[2]];
    header = {.file = file,
              .format = tr("Table of points"),
              .bands = {{.name = name, .unit = metres_in(name) ? name : ""}},
              .frame = MapFrame()};
}

void PointTable::read_rows(const Progress& progress) {
    read_ = true;
    points_ = read_points(header, layout_, import_.decimal_mark, progress);
    drop_strays();
    const std::array<int, 3> as_written = layout_.xyz;
    const std::string doubt = settle_axis_order();
    const auto [x, y, z] = layout_.xyz;
    header.table = layout_.preview;
    header.table.xyz = layout_.xyz;
    header.notes.add(Topic::Columns,
                     tr("{} points, with x in {}, y in {} and z in {}", with_thousands(std::ssize(points_)),
                        column(0), column(1), column(2)));

    std::optional<Gridded> grid = import_.grid_spacing ? std::nullopt : on_own_grid(points_);
    // Programs write a grid row by row, so its first coordinate changes first if that is the easting.
    const bool as_programs_do = grid && layout_.xyz == as_written && points_[0].place.y == points_[1].place.y;
    if (!doubt.empty() && !as_programs_do) {
        header.notes.warn(Topic::Columns, doubt,
                          Cure{tr("Swap X and Y"), "columns", fmt::format("{},{},{}", y + 1, x + 1, z + 1)});
    }
    if (grid) {
        header.notes.add(Topic::Gridding, tr("The points lie on a regular grid"), kRoutine);
        keep(std::move(*grid));
    } else {
        remove_void_points(points_, import_.nodata, header.notes); // Interpolation would blend them in.
        scattered_over_ = own_bounds_ = bounds_of(points_);
    }
}

void PointTable::drop_strays() {
    const TablePoints strays = import_.keep_strays ? TablePoints() : take_strays(points_);
    if (!strays.empty()) {
        const std::string where =
            fmt::format("{:.10g}, {:.10g}", strays.front().place.x, strays.front().place.y);
        header.notes.warn(Topic::Strays,
                          trn("The point at {1} lies far from the others, and is left out",
                              "{0} points lie far from the others, as at {1}, and are left out",
                              strays.size(), with_thousands(std::ssize(strays)), where),
                          Cure{trn("Keep It", "Keep Them", strays.size()), "keep-strays"});
    }
}

std::string PointTable::settle_axis_order() {
    if (layout_.axes == TableLayout::Axes::Certain) {
        return "";
    }
    const auto easting = false_easting(header.file, import_.crs);
    const AxisOrder order = axis_order_of(points_, easting);
    // In China, Japan and Korea a surveyor's x points north.
    const bool east_asian = std::ranges::any_of(
        layout_.names, [](const std::string& name) { return has_word(name, "点 點 号 號 标 標 高 점 표"); });
    const bool swap = order == AxisOrder::LatitudeFirst
                          ? layout_.axes == TableLayout::Axes::Order
                          : order == AxisOrder::NorthingFirst && (easting || layout_.numbered || east_asian);
    if (swap) {
        std::swap(layout_.xyz[0], layout_.xyz[1]);
        std::ranges::for_each(points_, [](TablePoint& point) { std::swap(point.place.x, point.place.y); });
    }
    if (order == AxisOrder::NorthingFirst) {
        return swap ? tr("By the size of its numbers, {} is taken for the northing", column(1))
                    : tr("The numbers in {} look like northings, but are taken for eastings", column(0));
    }
    if (order == AxisOrder::EitherLatitude && layout_.axes == TableLayout::Axes::Order) {
        return tr("The longitude is assumed to be {}, but that could be the latitude", column(0));
    }
    return order == AxisOrder::Unknown && (layout_.numbered || east_asian)
               ? tr("The easting is assumed to be {}, but many surveys put the northing first", column(0))
               : "";
}

std::string PointTable::column(int axis) const {
    const int index = layout_.xyz.at(axis);
    return layout_.names[index].empty() ? tr("column {}", index + 1) : quoted_excerpt(layout_.names[index]);
}

bool PointTable::continues_in(const PointTable& other) const {
    if (scattered_over_.empty() || other.scattered_over_.empty()) {
        return false;
    }
    const glm::dvec2 smaller = glm::min(scattered_over_.size(), other.scattered_over_.size());
    return metres_in(header.bands.front().unit).value_or(1) ==
               metres_in(other.header.bands.front().unit).value_or(1) &&
           names_depth(header.bands.front().name) == names_depth(other.header.bands.front().name) &&
           std::ssize(points_) + std::ssize(other.points_) <= kMaxPoints &&
           scattered_over_.grown(glm::dvec2(std::max(smaller.x, smaller.y) / 2))
               .touches(other.scattered_over_);
}

void PointTable::absorb(PointTable& other) {
    if (own_bounds_.intersection(other.own_bounds_).area() >
        0.8 * std::max(own_bounds_.area(), other.own_bounds_.area())) {
        header.notes.warn(Topic::Files,
                          tr("{} and {} cover the same ground, and their points are mixed",
                             header.file.filename().string(), other.header.file.filename().string()));
    }
    std::ranges::copy(std::exchange(other.points_, {}), std::back_inserter(points_));
    scattered_over_.include(std::exchange(other.scattered_over_, {}));
    header.notes.add(other.header.notes);
    tables_ += other.tables_;
}

void PointTable::load(const Progress& progress) {
    if (!read_) {
        read_rows(progress.part(0, 0.6));
    }
    if (!planes().empty()) {
        return;
    }
    header.scattered_points = points_.size();
    const double extent = glm::length(bounds_of(points_).size());
    keep(interpolate_points(points_, import_.grid_spacing, header.file, progress.part(0.6, 1)));
    const double relief = range_of(planes().front().cells()).span() *
                          import_.unit_m.value_or(metres_in(header.bands.front().unit).value_or(1));
    header.local_plot = relief > 0 && relief < 2 * extent; // In degrees, it would be 2 m in 111 km.
    header.notes.add(Topic::Gridding,
                     tr("Scattered points{}, interpolated onto a grid with a spacing of {:.4g}",
                        tables_ > 1 ? tr(" from {} tables", tables_) : "", header.frame->step[0].x));
}

void PointTable::keep(Gridded grid) {
    points_ = TablePoints();
    header.size = grid.heights.size();
    header.frame = grid.frame;
    header.frame->unit = layout_.map_unit;
    planes().push_back(std::move(grid.heights));
}

} // namespace relievo
