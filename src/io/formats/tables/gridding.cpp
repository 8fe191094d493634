#include "io/formats/tables/gridding.hpp"

#include "core/heights.hpp"
#include "core/strings.hpp"
#include "core/translation.hpp"
#include "io/import_error.hpp"

#include <gdal_alg.h>
#include <glm/matrix.hpp>

#include <cmath>
#include <memory>

namespace relievo {
namespace {

/// Up to this many are all triangulated, which takes a second or two.
constexpr std::size_t kFewPoints = 250'000;
constexpr std::size_t kMaxTriangulated = 2'000'000;

/// The step of the evenly spaced values that one coordinate takes, if it does.
std::optional<double> regular_step(const TablePoints& points, int axis) {
    std::vector<double> values;
    for (const TablePoint& point : points) {
        if (values.empty() || values.back() != point.place[axis]) {
            values.push_back(point.place[axis]);
        }
    }
    std::ranges::sort(values);
    // Arithmetic may have left the last digits of one coordinate different.
    const double noise = 1e-9 * (values.back() - values.front());
    values.erase(std::ranges::unique(values, [=](double a, double b) { return b - a <= noise; }).begin(),
                 values.end());
    if (values.size() < 2) {
        return std::nullopt;
    }
    std::vector<double> gaps;
    std::transform(values.begin() + 1, values.end(), values.begin(), std::back_inserter(gaps), std::minus());
    std::ranges::sort(gaps);

    // Rounded coordinates make the gaps uneven, so the usual gap is their mean, leaving out missing rows.
    double sum = 0;
    double count = 0;
    for (const double gap : gaps) {
        const bool single = gap < 1.75 * gaps[(gaps.size() - 1) / 2];
        sum += single ? gap : 0;
        count += single ? 1 : 0;
    }
    double steps = 0;
    for (const double gap : gaps) {
        steps += std::max(1.0, std::round(gap * count / sum));
    }
    const double step = (values.back() - values.front()) / steps;
    const auto on_step = [&](double value) {
        return std::abs(std::remainder((value - values.front()) / step, 1)) < 0.35;
    };
    return std::ranges::all_of(values, on_step) ? std::optional(step) : std::nullopt;
}

/// Cells of `step` whose centres run from the north-west corner of `bounds`.
struct Lattice {
    Bounds bounds;
    glm::dvec2 step;

    [[nodiscard]] glm::dvec2 size() const { return glm::round(bounds.size() / step) + 1.0; }
    [[nodiscard]] glm::dvec2 cell_of(glm::dvec2 place) const {
        return glm::dvec2(place.x - bounds.low.x, bounds.high.y - place.y) / step;
    }
    [[nodiscard]] MapFrame frame() const {
        return MapFrame::from({bounds.low.x - (step.x / 2), bounds.high.y + (step.y / 2)}, step);
    }
};

/// The mean of the points nearest to each cell.
struct Bins {
    Grid<float> heights;
    Grid<float> counts;

    Bins(const TablePoints& points, const Lattice& lattice)
        : heights(lattice.size(), kVoid), counts(lattice.size(), 0) {
        for (const TablePoint& point : points) {
            const glm::ivec2 cell(glm::round(lattice.cell_of(point.place)));
            const float count = ++counts[cell];
            const float mean = heights[cell] + ((point.height - heights[cell]) / count);
            heights[cell] = is_void(mean) ? std::fmax(heights[cell], point.height) : mean;
        }
    }

    /// How many of the four cells around one are occupied, or off the grid.
    [[nodiscard]] int company(glm::ivec2 cell) const {
        int occupied = 0;
        for (const glm::ivec2 step : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
            occupied += counts[glm::clamp(cell + step, glm::ivec2(0), counts.size() - 1)] > 0 ? 1 : 0;
        }
        return occupied;
    }

    /// The occupied cells with at most `max_company` in their company, as points whose place is the cell.
    [[nodiscard]] TablePoints lonely(int max_company) const {
        TablePoints cells;
        for (int y = 0; y < counts.rows(); ++y) {
            for (int x = 0; x < counts.columns(); ++x) {
                if (counts(x, y) > 0 && company({x, y}) <= max_company) {
                    cells.push_back({{x, y}, heights(x, y)});
                }
            }
        }
        return cells;
    }
};

bool spans_area(const TablePoints& points) {
    if (points.size() < 3) {
        return false;
    }
    const glm::dvec2 origin = points.front().place;
    const auto reach = [&](const TablePoint& point) { return glm::length(point.place - origin); };
    const glm::dvec2 along = std::ranges::max(points, {}, reach).place - origin;
    return std::ranges::any_of(points, [&](const TablePoint& point) {
        return std::abs(glm::determinant(glm::dmat2(along, point.place - origin))) >
               1e-6 * glm::dot(along, along);
    });
}

/// Gives the void cells under a triangle the heights of its plane. Places are in cells.
void fill_triangle(Grid<float>& heights, const TablePoint& a, const TablePoint& b, const TablePoint& c) {
    const glm::dmat2 sides(b.place - a.place, c.place - a.place);
    if (std::abs(glm::determinant(sides)) < 1e-12) {
        return;
    }
    constexpr double kOnEdge = 1e-7;
    const glm::dmat2 to_weights = glm::inverse(sides);
    const glm::ivec2 first =
        glm::max(glm::ivec2(glm::ceil(glm::min(a.place, glm::min(b.place, c.place)) - kOnEdge)), 0);
    const glm::ivec2 last =
        glm::min(glm::ivec2(glm::max(a.place, glm::max(b.place, c.place)) + kOnEdge), heights.size() - 1);
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const glm::dvec2 w = to_weights * (glm::dvec2(x, y) - a.place);
            if (w.x >= -kOnEdge && w.y >= -kOnEdge && w.x + w.y <= 1 + kOnEdge && is_void(heights(x, y))) {
                heights(x, y) = static_cast<float>(a.height + (w.x * (b.height - a.height)) +
                                                   (w.y * (c.height - a.height)));
            }
        }
    }
}

void fill_between(Grid<float>& heights, const TablePoints& vertices, const std::filesystem::path& file,
                  const Progress& progress) {
    std::vector<double> xs;
    std::vector<double> ys;
    for (const TablePoint& vertex : vertices) {
        xs.push_back(vertex.place.x);
        ys.push_back(vertex.place.y);
    }
    const std::unique_ptr<GDALTriangulation, decltype(&GDALTriangulationFree)> mesh(
        GDALTriangulationCreateDelaunay(static_cast<int>(vertices.size()), xs.data(), ys.data()),
        GDALTriangulationFree);
    if (!mesh) {
        throw file_error("open", file, tr("its points cannot be triangulated"));
    }
    for (int i = 0; i < mesh->nFacets; ++i) {
        progress.report(1.0 * i / mesh->nFacets);
        const auto& [a, b, c] = mesh->pasFacets[i].anVertexIdx;
        fill_triangle(heights, vertices[a], vertices[b], vertices[c]);
    }
}

/// Half the mean spacing shows every one of a few points. Twice it leaves few gaps in a dense cloud.
double natural_spacing(const Bounds& bounds, std::size_t points) {
    const glm::dvec2 extent = bounds.size();
    const double longer = std::max(extent.x, extent.y);
    const double mean = std::sqrt(extent.x * extent.y / static_cast<double>(points));
    return std::clamp(mean * (points > kFewPoints ? 2 : 0.5), longer / 16000, longer / 256);
}

} // namespace

Bounds bounds_of(const TablePoints& points) {
    Bounds bounds;
    for (const TablePoint& point : points) {
        bounds.include(point.place);
    }
    return bounds;
}

std::optional<Gridded> on_own_grid(const TablePoints& points) {
    const auto across = regular_step(points, 0);
    const auto down = across ? regular_step(points, 1) : std::nullopt;
    if (!down) {
        return std::nullopt;
    }
    // Scattered points with whole coordinates lie on a lattice too, but not next to one another.
    const Lattice lattice{bounds_of(points), {*across, *down}};
    const double cells = lattice.size().x * lattice.size().y;
    if (cells > std::min<double>(kMaxDecodedCells, 100.0 * static_cast<double>(points.size()))) {
        return std::nullopt;
    }
    Bins bins(points, lattice);
    if (3 * bins.lonely(2).size() > points.size()) {
        return std::nullopt;
    }
    return Gridded{std::move(bins.heights), lattice.frame()};
}

Gridded interpolate_points(const TablePoints& points, std::optional<double> spacing,
                           const std::filesystem::path& file, const Progress& progress) {
    if (!spans_area(points)) {
        throw file_error("open", file,
                         points.empty() ? tr("every point is void")
                                        : tr("its points lie on one line, and cover no area"));
    }
    const Bounds bounds = bounds_of(points);
    // A whole number of cells, so that the grid reaches the outermost points.
    const glm::dvec2 cells =
        glm::max(glm::round(bounds.size() / spacing.value_or(natural_spacing(bounds, points.size()))), 1.0);
    const Lattice lattice{bounds, bounds.size() / cells};
    Gridded grid{Grid<float>(checked_size(file, lattice.size(), kMaxDecodedCells), kVoid), lattice.frame()};

    TablePoints vertices;
    if (points.size() > kFewPoints) {
        Bins bins(points, lattice);
        vertices = bins.lonely(3);
        grid.heights = std::move(bins.heights);
    } else {
        for (const TablePoint& point : points) {
            vertices.push_back({lattice.cell_of(point.place), point.height});
        }
    }
    if (vertices.size() > kMaxTriangulated) {
        throw ImportError(
            file_error("open", file,
                       tr("at this spacing {} points would have to be triangulated, and the limit is {}",
                          with_thousands(std::ssize(vertices)), with_thousands(kMaxTriangulated))),
            tr("Give a larger --grid-spacing"), {.topic = Topic::Gridding});
    }
    if (spans_area(vertices)) {
        fill_between(grid.heights, vertices, file, progress);
    }
    return grid;
}

} // namespace relievo
