#pragma once

#include "analysis/difference.hpp"
#include "core/strings.hpp"
#include "terrain/unit_formatter.hpp"

namespace relievo {

/// The middle of some values and their spread, which outliers do not move.
struct RobustSpread {
    double median = 0;
    double nmad = 0; ///< The median distance from that, scaled to be the standard deviation of normal noise.

    /// There is at least one value, and none is void.
    [[nodiscard]] static RobustSpread of(std::vector<float> values);
};

/// What a DifferenceGrid adds up to, in a GroundMetric's units. Each cell counts whole.
struct CutFill {
    static constexpr std::size_t kBins = 56;
    /// Past this many cells, the spread and the histogram are those of an even sample.
    static constexpr std::size_t kMaxRanked = 4'000'000;

    double cut = 0; ///< Both are volumes above zero, without the differences under the threshold.
    double fill = 0;
    double area = 0; ///< Of all that is compared.
    double cut_area = 0;
    double fill_area = 0;
    HeightRange range;
    double mean = 0;
    RobustSpread spread;
    HeightRange binned; ///< The first and the last bin also hold what lies beyond this.
    std::array<std::size_t, kBins> histogram{};
};

/// `threshold` is in the DEM's unit. Throws an Error if there is nothing to compare.
[[nodiscard]] CutFill cut_and_fill(const DifferenceSetup& setup, double threshold,
                                   const Progress& progress = {});

[[nodiscard]] ReportRows report_rows(const CutFill& result, const UnitFormatter& formatter);

} // namespace relievo
