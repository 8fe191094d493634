#include "analysis/cut_fill.hpp"

#include "core/tasks/parallel.hpp"
#include "core/translation.hpp"

#include <atomic>
#include <numeric>
#include <utility>

namespace relievo {
namespace {

/// The sums of one block, in the DEM's unit of height.
struct Tally {
    CutFill sums;
    double volume = 0; ///< With no threshold.
    std::vector<float> ranked;

    void add(std::span<const float> run, double cell_area, double threshold) {
        for (const float value : run) {
            if (is_void(value)) {
                continue;
            }
            sums.area += cell_area;
            sums.range.include(value);
            volume += value * cell_area;
            if (value != 0 && std::abs(value) >= threshold) {
                (value < 0 ? sums.cut : sums.fill) += std::abs(value) * cell_area;
                (value < 0 ? sums.cut_area : sums.fill_area) += cell_area;
            }
        }
    }

    void add(const Tally& other) {
        for (double CutFill::* const sum :
             {&CutFill::cut, &CutFill::fill, &CutFill::area, &CutFill::cut_area, &CutFill::fill_area}) {
            sums.*sum += other.sums.*sum;
        }
        sums.range.include(other.sums.range);
        volume += other.volume;
        ranked.insert(ranked.end(), other.ranked.begin(), other.ranked.end());
    }
};

/// It ranks every `stride`th value.
Tally tally_of(const DifferenceGrid& grid, const CellRect& block, const GroundMetric& metric,
               double threshold, std::size_t stride) {
    const Grid<float> values = grid.read(block);
    const SampleGrid samples = grid.samples().part(block);
    Tally tally;
    for (const CellRect& run : blocks_of(full_rect(values.size()), {64, 1})) {
        const glm::dvec2 size = metric.cell_size(samples.part(run).bounds().centre()) * samples.spacing;
        tally.add(values.row(run.begin.y).subspan(run.begin.x, run.size().x), size.x * size.y, threshold);
    }
    std::size_t valid = 0;
    std::ranges::copy_if(values.cells(), std::back_inserter(tally.ranked),
                         [&](float value) { return !is_void(value) && valid++ % stride == 0; });
    return tally;
}

void add_histogram(CutFill& result, std::vector<float>& values) {
    result.binned = {percentile(values, 0.002), percentile(values, 0.998)};
    const double per_unit = result.binned.span() > 0 ? CutFill::kBins / result.binned.span() : 0;
    for (const float value : values) {
        ++result.histogram.at(static_cast<std::size_t>(
            std::clamp((value - result.binned.low) * per_unit, 0.0, CutFill::kBins - 1.0)));
    }
}

} // namespace

RobustSpread RobustSpread::of(std::vector<float> values) {
    constexpr double kToDeviation = 1.4826;
    const auto median_of_values = [&] {
        const auto middle = values.begin() + (std::ssize(values) / 2);
        std::ranges::nth_element(values, middle);
        return values.size() % 2 == 1 ? *middle
                                      : std::midpoint(*middle, *std::max_element(values.begin(), middle));
    };
    const float median = median_of_values();
    std::ranges::for_each(values, [=](float& value) { value = std::abs(value - median); });
    return {median, kToDeviation * median_of_values()};
}

CutFill cut_and_fill(const DifferenceSetup& setup, double threshold, const Progress& progress) {
    const DifferenceGrid grid(setup);
    const GroundMetric& metric = setup.metric;
    const std::vector<CellRect> blocks = blocks_of(full_rect(grid.samples().size), {512, 256});
    const std::size_t stride =
        (((area(grid.samples().size) - 1) / CutFill::kMaxRanked) + 1) | 1U; // Odd, unlike a row.
    std::vector<Tally> tallies(blocks.size());
    std::atomic<int> done = 0;
    parallel_for(static_cast<int>(blocks.size()), [&](int i) {
        tallies[i] = tally_of(grid, blocks[i], metric, threshold, stride);
        progress.report(++done / static_cast<double>(blocks.size()));
    });
    Tally total; // In order, so that the sums are the same every time.
    std::ranges::for_each(tallies, [&](Tally& each) { total.add(std::exchange(each, {})); });
    if (total.ranked.empty()) {
        throw Error(tr("There are no heights to compare there."));
    }

    CutFill result = total.sums;
    const auto reported = [&](float height) { return static_cast<float>(metric.elevation(height)); };
    result.cut *= metric.rise();
    result.fill *= metric.rise();
    result.range = {reported(result.range.low), reported(result.range.high)};
    result.mean = metric.elevation(total.volume / result.area);
    std::ranges::transform(total.ranked, total.ranked.begin(), reported);
    add_histogram(result, total.ranked);
    result.spread = RobustSpread::of(std::move(total.ranked));
    return result;
}

ReportRows report_rows(const CutFill& result, const UnitFormatter& formatter) {
    ReportRows rows{{tr("Cut"), formatter.volume(result.cut)},
                    {tr_in("earthworks", "Fill"), formatter.volume(result.fill)},
                    {tr("Net"), formatter.volume(result.fill - result.cut)},
                    {tr_in("measure", "Area"), formatter.area(result.area)}};
    const auto height = [&](double value) { return formatter.elevation(value); };
    if (!formatter.is_precise()) {
        rows.insert(rows.end(),
                    {{tr("Range"), tr("{} to {}", height(result.range.low), height(result.range.high))},
                     {tr("Median, NMAD"), height(result.spread.median) + ", " + height(result.spread.nmad)}});
        return rows;
    }
    rows.insert(rows.end(), {{tr("Area cut"), formatter.area(result.cut_area)},
                             {tr("Area filled"), formatter.area(result.fill_area)},
                             {tr("Minimum"), height(result.range.low)},
                             {tr("Maximum"), height(result.range.high)},
                             {tr("Mean"), height(result.mean)},
                             {tr("Median"), height(result.spread.median)},
                             {"NMAD", height(result.spread.nmad)}});
    return rows;
}

} // namespace relievo
