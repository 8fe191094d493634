#include "terrain/heights/resample.hpp"

#include "core/tasks/parallel.hpp"

#include <cstdint>
#include <map>
#include <vector>

namespace relievo {
namespace {

/// The weights of consecutive samples in one vertex's height.
struct Kernel {
    int first = 0;
    std::vector<float> weights;

    [[nodiscard]] int end() const { return first + static_cast<int>(weights.size()); }
};

/// The mean of the interpolated samples over `radius` cells either side of `centre`.
Kernel box_kernel(const Axis& axis, double centre, double radius) {
    const int spacing = 1 << axis.level;
    const int taps = 1 + static_cast<int>(std::ceil(8 * radius / spacing));
    std::map<int, double> weights;
    for (int tap = 0; tap < taps; ++tap) {
        const double at = centre + (radius * ((2 * tap) + 1 - taps) / taps);
        const int before = static_cast<int>(at) / spacing;
        const double gap = axis.position(before + 1) - axis.position(before);
        const double part = gap > 0 ? (at - axis.position(before)) / gap : 0;
        weights[before] += 1 - part;
        if (part > 0) {
            weights[before + 1] += part;
        }
    }
    Kernel kernel{.first = weights.begin()->first};
    for (const auto& [sample, weight] : weights) {
        kernel.weights.push_back(static_cast<float>(weight / taps));
    }
    return kernel;
}

std::vector<Kernel> kernels(const Axis& axis, int vertices) {
    const double last = axis.cells - 1;
    // Interpolation already spreads a sample over one spacing; the box adds the rest of the vertex's span.
    const double radius = std::max(0.0, (last / (vertices - 1)) - (1 << axis.level)) / 2;
    std::vector<Kernel> result;
    for (int vertex = 0; vertex < vertices; ++vertex) {
        const double centre = last * vertex / (vertices - 1);
        result.push_back(box_kernel(axis, centre, std::min({radius, centre, last - centre})));
    }
    return result;
}

float weighted_height(const Samples& samples, const Kernel& across, const Kernel& down) {
    ValidMean mean;
    for (int y = down.first; y < down.end(); ++y) {
        const auto row =
            samples.heights.row(y - samples.rect.begin.y).subspan(across.first - samples.rect.begin.x);
        for (std::size_t x = 0; x < across.weights.size(); ++x) {
            mean.add(row[x], across.weights[x] * down.weights[y - down.first]);
        }
    }
    return mean.value();
}

} // namespace

Grid<float> sample_nearest(const HeightSource& source, glm::ivec2 size, const Progress& progress) {
    const glm::ivec2 cells = source.size();
    const auto cell = [&](int vertex, int axis) {
        return std::min(static_cast<int>(std::int64_t{cells[axis]} * vertex / (size[axis] - 1)),
                        cells[axis] - 1);
    };
    // A read costs a whole block of the file, so skip between vertices only if they are blocks apart.
    const bool sparse = cells.x / size.x > 256;
    constexpr int kRowsAtOnce = 8;

    Grid<float> grid(size);
    parallel_for(divide_up(size.y, kRowsAtOnce), [&](int band) {
        for (int y = band * kRowsAtOnce; y < std::min((band + 1) * kRowsAtOnce, size.y); ++y) {
            progress.throw_if_cancelled();
            const int row = cells.y - 1 - cell(size.y - 1 - y, 1);
            const auto read = [&](int from, int to) { return source.read(0, {{from, row}, {to, row + 1}}); };
            const Grid<float> line = sparse ? Grid<float>() : read(0, cells.x);
            for (int x = 0; x < size.x; ++x) {
                const int column = cell(x, 0);
                grid(x, y) = sparse ? read(column, column + 1)(0, 0) : line(column, 0);
            }
        }
        progress.report(static_cast<double>(band) * kRowsAtOnce / size.y);
    });
    return grid;
}

Grid<float> sample_bilinear(const Pyramid& pyramid, glm::ivec2 size, const Progress& progress) {
    return sample_part(pyramid, size, full_rect(size), progress);
}

Grid<float> sample_part(const Pyramid& pyramid, glm::ivec2 size, const CellRect& part,
                        const Progress& progress) {
    // The coarsest level with at least two samples to a vertex both ways.
    const glm::ivec2 spacing = (pyramid.size() - 1) / (size - 1);
    int level = 0;
    while ((4 << level) <= std::min(spacing.x, spacing.y)) {
        ++level;
    }
    const std::vector<Kernel> columns = kernels({pyramid.size().x, level}, size.x);
    const std::vector<Kernel> rows = kernels({pyramid.size().y, level}, size.y);
    const int rows_at_once = std::clamp((128 << level) / std::max(spacing.y, 1), 1, 64);

    Grid<float> grid(part.size());
    parallel_for(divide_up(grid.rows(), rows_at_once), [&](int band) {
        const int first = part.begin.y + (band * rows_at_once);
        const int end = std::min(first + rows_at_once, part.end.y);
        const Samples samples = pyramid.read(level, {{columns[part.begin.x].first, rows[first].first},
                                                     {columns[part.end.x - 1].end(), rows[end - 1].end()}});
        for (int y = first; y < end; ++y) {
            for (int x = part.begin.x; x < part.end.x; ++x) {
                grid[glm::ivec2(x, y) - part.begin] = weighted_height(samples, columns[x], rows[y]);
            }
        }
        progress.report(static_cast<double>(end - part.begin.y) / grid.rows());
    });
    return grid;
}

} // namespace relievo
