#include "analysis/viewshed.hpp"

#include "analysis/skyline.hpp"
#include "core/tasks/parallel.hpp"
#include "geo/geodesy.hpp"

#include <atomic>
#include <fmt/format.h>
#include <numbers>
#include <numeric>

namespace relievo {
namespace {

/// The observer, with lengths in units of the DEM's heights and positions in samples of the mask's level.
struct Eye {
    glm::ivec2 at;
    double height;
    double target;
    glm::dvec2 spacing;
    double radius;
    double drop; ///< Of the ground, for each square of distance.
};

constexpr double kGrazing = 1e-7; // Level ground is seen from its own height.

/// An eighth of the plane, swept outwards. Layer k is the row or column k samples from the eye, and holds up
/// to k + 1 samples, counted from the axis.
class Octant {
public:
    Octant(const Dem& dem, const Eye& eye, CellMask& mask, int number)
        : dem_(&dem), eye_(eye), mask_(&mask), major_(number / 4), minor_(1 - major_),
          skyline_(eye.target + kGrazing) {
        way_[major_] = number % 4 < 2 ? 1 : -1;
        way_[minor_] = number % 2 == 0 ? 1 : -1;
        reach_ = glm::mix(eye.at - mask.rect.begin, mask.rect.end - 1 - eye.at,
                          glm::greaterThan(way_, glm::ivec2(0)));
    }

    void sweep(const std::function<void(std::size_t)>& count_done) {
        // A strip stays in the cache, unless it comes from a file, which may have to decode whole rows for
        // it.
        const int strip_layers =
            dem_->nearest->resident() != nullptr ? 32 : std::clamp((1 << 20) / (reach_[minor_] + 1), 16, 512);
        for (int first = 1; first <= reach_[major_]; first += strip_layers) {
            const Grid<float> strip = read(first, std::min(first + strip_layers - 1, reach_[major_]));
            Grid<std::uint8_t> seen(strip.size());
            for (int i = 0; i < strip.rows(); ++i) {
                look_at(first + i, strip.row(i).first(std::min(first + i, reach_[minor_]) + 1), seen.row(i));
            }
            mark(first, seen);
            count_done(strip.cells().size());
        }
    }

private:
    [[nodiscard]] glm::ivec2 sample(int layer, int j) const {
        return eye_.at + way_ * (major_ == 0 ? glm::ivec2(layer, j) : glm::ivec2(j, layer));
    }

    /// A row for each layer.
    [[nodiscard]] Grid<float> read(int first, int last) const {
        const glm::ivec2 near = sample(first, 0);
        const glm::ivec2 far = sample(last, std::min(last, reach_[minor_]));
        Grid<float> heights = mirrored(
            dem_->read(mask_->level, {glm::min(near, far), glm::max(near, far) + 1}), way_.x < 0, way_.y < 0);
        return major_ == 0 ? transposed(heights) : heights;
    }

    void look_at(int layer, std::span<const float> heights, std::span<std::uint8_t> seen) {
        const double along = layer * eye_.spacing[major_];
        const double across = eye_.spacing[minor_];
        if (along > eye_.radius) {
            return;
        }
        // One more than is in the circle, for the sight lines that pass between the last two.
        const double inside = std::sqrt((eye_.radius * eye_.radius) - (along * along)) / across;
        heights = heights.first(
            static_cast<std::size_t>(std::min<double>(static_cast<double>(heights.size()), inside + 2)));
        rises_.resize(heights.size());
        const double base = eye_.height + (eye_.drop * along * along);
        const double bend = eye_.drop * across * across;
        const auto count = static_cast<int>(heights.size());
        for (int j = 0; j < count; ++j) {
            rises_[j] = heights[j] - base - (bend * j * j);
        }
        skyline_.add_layer(layer, rises_, seen.first(heights.size()));

        // Octants share their edges, and only one of the two marks each.
        const auto last = static_cast<int>(
            std::min({inside + 1e-9, layer - major_ + 0.0, static_cast<double>(heights.size() - 1)}));
        std::ranges::fill(seen.first(heights.size()).subspan(last + 1), 0);
        seen[0] = way_[minor_] > 0 ? seen[0] : 0;
    }

    /// `seen` has a row for each layer from `first` on. It is taken in the mask's order, for the cache's
    /// sake.
    void mark(int first, const Grid<std::uint8_t>& seen) {
        const Grid<std::uint8_t> rows = major_ == 0 ? transposed(seen) : seen;
        const glm::ivec2 corner = sample(first, 0) - mask_->rect.begin;
        const int way = way_.x;
        for (int y = 0; y < rows.rows(); ++y) {
            const auto from = rows.row(y);
            const auto to = mask_->marks.row(corner.y + (way_.y * y));
            // Only what is seen is written, since the rest may be another octant's.
            for (auto x = std::ranges::find(from, 1); x != from.end(); x = std::find(x + 1, from.end(), 1)) {
                to[corner.x + (way * (x - from.begin()))] = CellMask::kYes;
            }
        }
    }

    const Dem* dem_;
    Eye eye_;
    CellMask* mask_;
    int major_;
    int minor_;
    glm::ivec2 way_{1};
    glm::ivec2 reach_{0};
    RadialSkyline skyline_;
    std::vector<double> rises_;
};

/// Of the marks that are at least `least`.
double area_of(const CellMask& mask, std::uint8_t least, const GroundMetric& metric) {
    const double spacing = 1 << mask.level;
    double total = 0;
    for (const CellRect& run : blocks_of(full_rect(mask.marks.size()), {256, 1})) {
        const auto marks = mask.marks.row(run.begin.y).subspan(run.begin.x, run.size().x);
        if (const int count =
                std::accumulate(marks.begin(), marks.end(), 0,
                                [=](int sum, std::uint8_t mark) { return sum + (mark >= least ? 1 : 0); });
            count > 0) {
            const glm::dvec2 size = metric.cell_size(
                (glm::dvec2(mask.rect.begin) + glm::dvec2(run.begin + run.end - 1) / 2.0) * spacing);
            total += size.x * size.y * count;
        }
    }
    return total * spacing * spacing;
}

/// The cells within the radius of an observer's.
CellRect reach_of(const GroundMetric& metric, glm::ivec2 cell, const ViewshedSettings& sight) {
    const glm::ivec2 size = metric.dem().size;
    const glm::ivec2 reach(glm::min(
        sight.radius.value_or(1e100) / glm::max(metric.cell_size(cell), 1e-9) + 1.0, glm::dvec2(size)));
    return CellRect{cell - reach, cell + reach + 1}.clipped(full_rect(size));
}

/// Marks what one observer sees. `mask` is all no, and holds its reach.
void look_from(const GroundMetric& metric, glm::ivec2 cell, const ViewshedSettings& sight, CellMask& mask,
               const Progress& progress) {
    const Dem& dem = metric.dem();
    const glm::ivec2 at = mask.sample_of(cell);
    const double rise = std::max(metric.rise(), 1e-12);
    const bool curved = sight.curvature && metric.in_metres();
    const Eye eye{.at = at,
                  .height = dem.read(mask.level, {at, at + 1})(0, 0) + (sight.observer_height / rise),
                  .target = sight.target_height / rise,
                  .spacing =
                      glm::max(metric.cell_size(cell), 1e-9) * static_cast<double>(1 << mask.level) / rise,
                  .radius = sight.radius.value_or(1e100) / rise,
                  .drop = curved ? (1 - sight.refraction) / (2 * planet_radius(dem.georeference)) : 0};
    mask.marks[at - mask.rect.begin] = CellMask::kYes;
    std::atomic<std::size_t> done = 0;
    parallel_for(8, [&](int number) {
        Octant(dem, eye, mask, number).sweep([&](std::size_t samples) {
            progress.report(std::min(1.0, static_cast<double>(done += samples) /
                                              static_cast<double>(mask.marks.bytes())));
        });
    });
}

std::vector<glm::ivec2> observers_cells(const Dem& dem, const MapPoints& observers) {
    if (observers.size() > kMaxObservers) {
        throw Error(tr("A viewshed has at most {} observers.", kMaxObservers));
    }
    std::vector<glm::ivec2> cells;
    for (const MapPoint observer : observers) {
        const glm::ivec2 cell = cells.emplace_back(dem.nearest_cell(dem.locate(observer)));
        if (is_void(dem.read(0, {cell, cell + 1})(0, 0))) {
            throw Error(tr("{} stands where the DEM has no data.",
                           observers.size() > 1 ? tr("Observer {}", cells.size()) : tr("The observer")));
        }
    }
    return cells;
}

} // namespace

Viewshed viewshed_from(const GroundMetric& metric, const MapPoints& observers, const ViewshedSettings& sight,
                       std::size_t max_samples, const Progress& progress) {
    const std::vector<glm::ivec2> cells = observers_cells(metric.dem(), observers);
    CellRect reach = reach_of(metric, cells.front(), sight);
    for (const glm::ivec2 cell : cells) {
        const CellRect own = reach_of(metric, cell, sight);
        reach = {glm::min(reach.begin, own.begin), glm::max(reach.end, own.end)};
    }
    Viewshed viewshed{CellMask::over(reach, metric.dem().size, max_samples)};
    CellMask& all = viewshed.visible;
    if (cells.size() == 1) {
        look_from(metric, cells.front(), sight, all, progress);
        viewshed.areas = {viewshed.area = viewshed.common_area = area_of(all, 1, metric)};
        return viewshed;
    }

    const auto count = static_cast<int>(cells.size());
    for (int i = 0; i < count; ++i) {
        CellMask own = CellMask::at_level(reach_of(metric, cells[i], sight), all.cells, all.level);
        look_from(metric, cells[i], sight, own, progress.part(1.0 * i / count, (i + 1.0) / count));
        viewshed.areas.push_back(area_of(own, 1, metric));
        const glm::ivec2 corner = own.rect.begin - all.rect.begin;
        for (int y = 0; y < own.marks.rows(); ++y) {
            const auto counts = all.marks.row(corner.y + y).subspan(corner.x);
            std::ranges::transform(own.marks.row(y), counts, counts.begin(),
                                   [](int mark, int sum) { return sum + (mark != 0 ? 1 : 0); });
        }
    }
    for (std::uint8_t& mark : all.marks.cells()) {
        mark = static_cast<std::uint8_t>(((mark * CellMask::kYes) + (count / 2)) / count);
    }
    viewshed.area = area_of(all, 1, metric);
    viewshed.common_area = area_of(all, CellMask::kYes, metric);
    return viewshed;
}

ReportRows report_rows(const Viewshed& viewshed, const UnitFormatter& formatter) {
    if (viewshed.observers() == 1) {
        return {{tr("Visible"), formatter.area(viewshed.area)}};
    }
    ReportRows rows{{tr("Seen by any"), formatter.area(viewshed.area)},
                    {tr("Seen by all"), formatter.area(viewshed.common_area)}};
    for (int i = 0; i < viewshed.observers(); ++i) {
        rows.emplace_back(tr("From observer {}", i + 1), formatter.area(viewshed.areas[i]));
    }
    return rows;
}

double best_heading(const CellMask& visible, CellPoint cell) {
    constexpr int kSectors = 24;
    std::array<int, kSectors> seen{};
    for (const CellRect& block :
         blocks_of(full_rect(visible.marks.size()), divide_up(visible.marks.size(), 300))) {
        if (visible.marks[block.begin] != 0) {
            const glm::dvec2 way = glm::dvec2((visible.rect.begin + block.begin) << visible.level) - cell;
            const auto sector = std::lround(std::atan2(way.x, -way.y) / (2 * std::numbers::pi) * kSectors);
            for (int near = -2; near <= 2; ++near) {
                seen.at((sector + near + kSectors) % kSectors) += 3 - std::abs(near);
            }
        }
    }
    return static_cast<double>(std::ranges::max_element(seen) - seen.begin()) * 360 / kSectors;
}

} // namespace relievo
