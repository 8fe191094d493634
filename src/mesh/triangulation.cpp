#include "mesh/triangulation.hpp"

#include "core/heights.hpp"
#include "core/tasks/parallel.hpp"
#include "mesh/delaunay.hpp"

#include <bit>
#include <cstring>
#include <optional>

#include <glm/glm.hpp>

namespace relievo {
namespace {

/// The valid cell that a triangle misses by most.
struct Worst {
    float error = 0;
    int cell = 0; ///< Its index in the grid.
};

/// Finds the worst of some runs of cells, four at a time and with no branch that depends on them.
class WorstFinder {
public:
    explicit WorstFinder(std::span<const float> cells) : cells_(cells) {}

    /// The surface is at `start` over cell `first`, and gains `rise` a cell. Each row is a cache miss, so it
    /// is fetched now and looked at later.
    void add_run(int first, int end, float start, float rise) {
        for (int at = first; at < end; at += 16) {
            __builtin_prefetch(&cells_[at]);
        }
        __builtin_prefetch(&cells_[std::min(end + 2, static_cast<int>(cells_.size()) - 1)]);
        runs_[count_++] = {first, end, start, rise};
        if (count_ == runs_.size()) {
            catch_up();
        }
    }

    [[nodiscard]] Worst worst() {
        catch_up();
        Worst worst;
        for (int lane = 0; lane < 4; ++lane) {
            worst = errors_[lane] > worst.error ? Worst{errors_[lane], places_[lane]} : worst;
        }
        return worst;
    }

private:
    using Floats [[gnu::vector_size(16)]] = float;
    using Ints [[gnu::vector_size(16)]] = int;

    struct Run {
        int first;
        int end;
        float start;
        float rise;
    };

    void catch_up() {
        for (const Run& run : std::span(runs_).first(std::exchange(count_, 0))) {
            look_at(run);
        }
    }

    void look_at(const Run& run) {
        const auto [first, end, start, rise] = run;
        for (int at = first; at < end; at += 4) {
            const int from = std::min(at, static_cast<int>(cells_.size()) - 4);
            Floats heights;
            std::memcpy(&heights, &cells_[from], sizeof(heights));
            const Ints cell = from + Ints{0, 1, 2, 3};
            const Floats gap = (heights - start) - (rise * __builtin_convertvector(cell - first, Floats));
            const auto miss =
                std::bit_cast<Floats>(std::bit_cast<Ints>(gap) & 0x7FFFFFFF & (cell >= first) & (cell < end));
            const Ints worse = miss > errors_; // Never for a void.
            errors_ = miss > errors_ ? miss : errors_;
            places_ = (cell & worse) | (places_ & ~worse);
        }
    }

    std::span<const float> cells_;
    std::array<Run, 32> runs_;
    std::size_t count_ = 0;
    Floats errors_{};
    Ints places_{};
};

Worst scan(const Grid<float>& heights, const Grid<float>& filled, std::array<glm::ivec2, 3> corners) {
    std::ranges::sort(corners, {}, [](glm::ivec2 corner) { return corner.y; });
    const auto [top, middle, bottom] = corners;
    const glm::dvec3 one(middle - top, static_cast<double>(filled[middle]) - filled[top]);
    const glm::dvec3 other(bottom - top, static_cast<double>(filled[bottom]) - filled[top]);
    const double doubled_area = (one.x * other.y) - (one.y * other.x);
    if (std::abs(doubled_area) == 1) { // By Pick's theorem it holds no cell but its corners.
        return {};
    }
    const glm::dvec2 rise =
        glm::dvec2((one.z * other.y) - (one.y * other.z), (one.x * other.z) - (one.z * other.x)) /
        doubled_area;
    const auto lean = [](glm::ivec2 way) { return static_cast<double>(way.x) / std::max(way.y, 1); };
    const double long_lean = lean(bottom - top);
    const double upper_lean = lean(middle - top);
    const double lower_lean = lean(bottom - middle);

    constexpr double kHair = 2e-7; // Less than an edge can pass a cell by, and more than rounding.
    WorstFinder finder(heights.cells());
    for (int y = top.y; y <= bottom.y; ++y) {
        const auto [left, right] =
            std::minmax({top.x + (long_lean * (y - top.y)),
                         middle.x + ((y < middle.y ? upper_lean : lower_lean) * (y - middle.y))});
        const int first = static_cast<int>(left + 1 - kHair);
        const int end = static_cast<int>(right + 1 + kHair);
        const double start = filled[top] + (rise.x * (first - top.x)) + (rise.y * (y - top.y));
        const int row = y * heights.columns();
        finder.add_run(row + first, row + end, static_cast<float>(start), static_cast<float>(rise.x));
    }
    const Worst worst = finder.worst();
    // If a corner seems worst, there is only rounding left.
    const glm::ivec2 at(worst.cell % heights.columns(), worst.cell / heights.columns());
    return at == top || at == middle || at == bottom ? Worst() : worst;
}

/// Drops the triangles off the footprint, and the points that leaves unused.
void trim(Tin& tin, const QuadMask& footprint) {
    constexpr unsigned kUnused = -1;
    const std::vector<glm::ivec2> points = std::exchange(tin.points, {});
    std::vector<unsigned> renumbered(points.size(), kUnused);
    auto kept = tin.corners.begin();
    for (auto corner = tin.corners.begin(); corner != tin.corners.end(); corner += 3) {
        if (!footprint.covers({points[corner[0]], points[corner[1]], points[corner[2]]})) {
            continue;
        }
        for (const unsigned old : std::span(corner, 3)) {
            if (renumbered[old] == kUnused) {
                renumbered[old] = static_cast<unsigned>(tin.points.size());
                tin.points.push_back(points[old]);
            }
            *kept++ = renumbered[old];
        }
    }
    tin.corners.erase(kept, tin.corners.end());
}

Tin finished(Delaunay::Parts parts, const Grid<float>& filled, const QuadMask& footprint) {
    Tin tin{.size = filled.size(), .points = std::move(parts.points), .corners = std::move(parts.corners)};
    if (!footprint.is_whole()) {
        trim(tin, footprint);
    }
    tin.heights.resize(tin.points.size());
    std::ranges::transform(tin.points, tin.heights.begin(), [&](glm::ivec2 point) { return filled[point]; });
    return tin;
}

class Refiner {
public:
    Refiner(const Grid<float>& heights, const Grid<float>& filled, const QuadMask& footprint,
            const TinGoal& goal)
        : heights_(&heights), filled_(&filled), goal_(goal),
          mesh_(triangulate_points(heights.size(), footprint.rim_of_voids())) {
        const std::size_t limit = std::min(goal.max_triangles, 2 * area(heights.size())) + mesh_.count();
        mesh_.reserve(limit);
        worst_.reserve(limit);
        for (int i = 0; i < mesh_.count(); ++i) {
            changed_.push_back(i);
            // These first triangles are a solid's bottom too, and their outer edges its walls.
            if (const auto corners = mesh_.triangle(i); footprint.covers(corners)) {
                spent_ += goal.solid ? 2 : 1;
                for (int side = 0; goal.solid && side < 3; ++side) {
                    spent_ += footprint.borders(corners.at(side), corners.at((side + 1) % 3)) ? 2 : 0;
                }
            }
        }
        mark_changed(0);
        rescan();
    }

    /// Returns the error that is left.
    double refine(const Progress& progress) {
        // Looser rounds are quicker, but spend triangles that a strict order would not.
        constexpr float kRoundThreshold = 0.93F;
        const auto largest = [&] { return std::ranges::max(worst_, {}, &Worst::error).error; };
        const float first = largest();
        float level = first;
        float lowest = first;
        float error = first;
        while (error > goal_.max_error && affordable(1)) {
            // The error jumps about from one insertion to the next, so the last of a budget is left unspent
            // at a low.
            lowest = std::min(lowest, error);
            if (error <= 1.02F * lowest && goal_.max_triangles - spent_ < goal_.max_triangles / 100) {
                break;
            }
            level = kRoundThreshold * std::min(level, error);
            insert_worse_than(std::max<double>(level, goal_.max_error));
            rescan();
            const double by_error = goal_.max_error > 0 ? goal_.max_error / level : 0;
            progress.report(std::min(1.0, std::max(by_error, static_cast<double>(spent_) /
                                                                 static_cast<double>(goal_.max_triangles))));
            error = largest();
        }
        return error;
    }

    Delaunay::Parts take() && { return std::move(mesh_).take(); }

private:
    static constexpr float kStale = -1;

    [[nodiscard]] bool affordable(std::size_t points) const {
        return spent_ + (points * (goal_.solid ? 4 : 2)) <= goal_.max_triangles;
    }

    void insert_worse_than(double level) {
        std::vector<std::pair<int, int>> round;
        for (int i = 0; i < mesh_.count(); ++i) {
            if (worst_[i].error > level) {
                round.emplace_back(worst_[i].cell, i);
            }
        }
        // An insertion can leave worse triangles than it found, so rounds shrink as the budget runs out.
        if (const std::size_t limit = 1 + ((goal_.max_triangles - spent_) / 24); round.size() > limit) {
            std::ranges::nth_element(
                round, round.begin() + static_cast<std::ptrdiff_t>(limit), std::greater(),
                [&](const auto& each) { return std::pair(worst_[each.second].error, each); });
            round.resize(limit);
        }
        std::ranges::sort(round);
        for (std::size_t i = 0; i < round.size(); ++i) {
            const auto [cell, triangle] = round[i];
            mesh_.prefetch(round[std::min(i + 8, round.size() - 1)].second,
                           round[std::min(i + 4, round.size() - 1)].second);
            if (worst_[triangle].error == kStale || !affordable(1)) {
                continue;
            }
            const std::size_t seen = changed_.size();
            const int before = mesh_.count();
            mesh_.insert({cell % heights_->columns(), cell / heights_->columns()}, triangle, changed_);
            const int added =
                mesh_.count() - before; // One on the hull, where a solid gains a wall and a bottom too.
            spent_ += added == 1 && goal_.solid ? 4 : added;
            mark_changed(seen);
        }
    }

    /// Keeps each changed triangle in the list once.
    void mark_changed(std::size_t from) {
        worst_.resize(mesh_.count());
        const auto repeats = std::ranges::remove_if(std::span(changed_).subspan(from), [&](int triangle) {
            return std::exchange(worst_[triangle].error, kStale) == kStale;
        });
        changed_.resize(changed_.size() - repeats.size());
    }

    void rescan() {
        constexpr std::size_t kAtOnce = 16;
        const int batches = std::min<int>(64, static_cast<int>(changed_.size()));
        parallel_for(batches, [&](int batch) {
            const std::size_t end = changed_.size() * (batch + 1) / batches;
            for (std::size_t first = changed_.size() * batch / batches; first < end; first += kAtOnce) {
                // Fetched together, so that their cache misses overlap.
                std::array<std::array<glm::ivec2, 3>, kAtOnce> triangles{};
                const std::size_t count = std::min(kAtOnce, end - first);
                for (std::size_t i = 0; i < count; ++i) {
                    triangles[i] = mesh_.triangle(changed_[first + i]);
                    __builtin_prefetch(&worst_[changed_[first + i]]);
                    for (const glm::ivec2 corner : triangles[i]) {
                        __builtin_prefetch(&(*heights_)[corner]);
                    }
                }
                for (std::size_t i = 0; i < count; ++i) {
                    worst_[changed_[first + i]] = scan(*heights_, *filled_, triangles[i]);
                }
            }
        });
        changed_.clear();
    }

    const Grid<float>* heights_;
    const Grid<float>* filled_;
    TinGoal goal_;
    Delaunay mesh_;
    std::vector<Worst> worst_;
    std::vector<int> changed_;
    std::size_t spent_ = 0; ///< Triangles in the output.
};

} // namespace

Tin triangulate(const Grid<float>& heights, const QuadMask& footprint, const TinGoal& goal,
                const Progress& progress) {
    const Grid<float> continued =
        count_voids(heights.cells()) > 0 ? with_ground_continued(heights) : Grid<float>();
    const Grid<float>& filled = continued.empty() ? heights : continued;
    std::optional<Refiner> refiner(std::in_place, heights, filled, footprint, goal);
    const double error = refiner->refine(progress);
    Delaunay::Parts parts = std::move(*refiner).take();
    refiner.reset();
    parts.twins = decltype(parts.twins)(); // Assigning {} would keep the memory.
    Tin tin = finished(std::move(parts), filled, footprint);
    tin.error = error;
    return tin;
}

Tin full_tin(const Grid<float>& heights, const QuadMask& footprint) {
    Delaunay::Parts parts;
    const auto columns = static_cast<unsigned>(heights.columns());
    for (int y = 0; y < heights.rows(); ++y) {
        for (int x = 0; x < heights.columns(); ++x) {
            const auto here = static_cast<unsigned>(parts.points.size());
            parts.points.emplace_back(x, y);
            if (footprint.has({x, y})) {
                parts.corners.insert(parts.corners.end(), {here + columns, here + columns + 1, here,
                                                           here + columns + 1, here + 1, here});
            }
        }
    }
    return finished(std::move(parts), with_ground_continued(heights), footprint);
}

} // namespace relievo
