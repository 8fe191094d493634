#include "analysis/coregistration.hpp"

#include "analysis/cut_fill.hpp"

#include <glm/mat3x3.hpp>

namespace relievo {
namespace {

/// A window of the first DEM's cells.
struct Plot {
    SampleGrid samples;
    Grid<float> heights; ///< With a margin of one cell. Void inside the polygons.
};

/// Spread evenly over the overlap, with about 150,000 cells between them.
std::vector<Plot> stable_plots(const DifferenceSetup& setup) {
    constexpr int kAcross = 12;
    constexpr int kSide = 32;
    const std::vector<Polygon> changed = setup.polygons();
    const CellRect overlap = setup.pair->overlap();
    std::vector<Plot> plots;
    for (const CellRect& share : blocks_of(overlap, glm::max(divide_up(overlap.size(), kAcross), kSide))) {
        const glm::ivec2 size = glm::min(share.size(), kSide);
        const SampleGrid samples{share.begin + (share.size() - size) / 2, glm::dvec2(1), size};
        const SampleGrid wider = samples.part(full_rect(size).grown(1));
        Plot& plot = plots.emplace_back(Plot{samples, setup.pair->before_at(wider)});
        for (const Polygon& polygon : changed) {
            for_each_span(polygon, wider, [&](int y, int begin, int end) {
                std::ranges::fill(plot.heights.row(y).subspan(begin, end - begin), kVoid);
            });
        }
    }
    return plots;
}

struct Observation {
    float difference;
    glm::vec2 rise; ///< Of the first DEM, to the next cell east and south.
};

std::vector<Observation> observe(const std::vector<Plot>& plots, const DemPair& pair,
                                 const glm::dvec3& shift) {
    std::vector<Observation> observations;
    for (const auto& [samples, heights] : plots) {
        const Grid<float> after = pair.after_at(samples, shift);
        for (int y = 0; y < after.rows(); ++y) {
            for (int x = 0; x < after.columns(); ++x) {
                const Observation each{after(x, y) - heights(x + 1, y + 1),
                                       glm::vec2(heights(x + 2, y + 1) - heights(x, y + 1),
                                                 heights(x + 1, y + 2) - heights(x + 1, y)) /
                                           2.0F};
                if (!is_void(each.difference + each.rise.x + each.rise.y)) {
                    observations.push_back(each);
                }
            }
        }
    }
    return observations;
}

RobustSpread spread_of(const std::vector<Observation>& observations) {
    std::vector<float> differences;
    std::ranges::transform(observations, std::back_inserter(differences), &Observation::difference);
    return RobustSpread::of(std::move(differences));
}

/// The further shift that explains most of the differences, as cells east, cells south and height. Tukey's
/// biweight leaves real change out.
glm::dvec3 best_step(const std::vector<Observation>& observations, const RobustSpread& spread) {
    const double cutoff = std::max(4.685 * spread.nmad, 1e-6);
    glm::dmat3 normal(0.0);
    glm::dvec3 sum(0.0);
    for (const auto& [difference, rise] : observations) {
        const double weight =
            std::pow(std::max(0.0, 1 - std::pow((difference - spread.median) / cutoff, 2)), 2);
        const glm::dvec3 effect(-rise, 1);
        normal += weight * glm::outerProduct(effect, effect);
        sum += weight * difference * effect;
    }
    // Level ground, or one even slope, says nothing of a horizontal shift, and this keeps that at zero.
    const double damping = (1e-4 * (normal[0][0] + normal[1][1])) + (1e-12 * normal[2][2]);
    normal[0][0] += damping;
    normal[1][1] += damping;
    return glm::inverse(normal) * sum;
}

} // namespace

std::optional<Coregistration> coregister(const DifferenceSetup& setup, const Progress& progress) {
    constexpr int kMaxSteps = 20;
    constexpr std::size_t kMinCells = 100;
    constexpr double kSettledCells = 1e-3;
    const std::vector<Plot> plots = stable_plots(setup);
    const glm::dvec2 cells_a_metre = setup.pair->in_cells({1, 1, 0});
    Coregistration result{setup.shift};
    Coregistration only_raised;
    bool settled = false;
    for (int step = 0;; ++step) {
        progress.report(1.0 * step / kMaxSteps);
        const std::vector<Observation> observations = observe(plots, *setup.pair, result.shift);
        if (observations.size() < kMinCells) {
            return std::nullopt;
        }
        const RobustSpread spread = spread_of(observations);
        if (step == 0) {
            only_raised = {setup.shift + glm::dvec3(0, 0, spread.median), spread.nmad, spread.nmad};
            result.nmad_before = spread.nmad;
        }
        result.nmad_after = spread.nmad;
        if (settled || step == kMaxSteps) {
            result.shift.z += spread.median;
            return result.nmad_after < result.nmad_before ? result : only_raised;
        }
        const glm::dvec3 further = best_step(observations, spread);
        result.shift += glm::dvec3(glm::dvec2(further) / cells_a_metre, further.z);
        settled = glm::length(glm::dvec2(further)) < kSettledCells;
    }
}

} // namespace relievo
