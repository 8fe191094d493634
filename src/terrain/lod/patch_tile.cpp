#include "terrain/lod/patch_tile.hpp"

namespace relievo {
namespace {

/// A patch is measured against samples this many levels finer, whose own residual_error is then a small
/// remainder.
constexpr int kProbeDepth = 3;

/// For each quad along an axis, where its samples lie in it: `stride + 1` fractions from 0 to 1.
Grid<float> fractions(const Axis& axis, int first_sample, int stride) {
    Grid<float> result({stride + 1, PatchTile::kQuads});
    for (int quad = 0; quad < result.rows(); ++quad) {
        const int from = first_sample + (quad * stride);
        for (int i = 0; i <= stride; ++i) {
            result(i, quad) = axis.fraction(from + i, from, from + stride);
        }
    }
    return result;
}

/// Compares a quad with the samples under it, which start at `corner`.
void measure(PatchStats& stats, const Quad& quad, const Samples& samples, glm::ivec2 corner,
             std::span<const float> east, std::span<const float> south) {
    const glm::ivec2 count =
        glm::min(glm::ivec2(static_cast<int>(east.size())), samples.heights.size() - corner);
    HeightRange range;
    float deviation = 0;
    for (int y = 0; y < count.y; ++y) {
        const auto row = samples.heights.row(corner.y + y).subspan(corner.x);
        for (int x = 0; x < count.x; ++x) {
            range.include(row[x]);
            deviation = valid_max(deviation, std::abs(row[x] - quad.at(east[x], south[y])));
        }
    }
    if (range.empty()) {
        return;
    }
    float residual_error = 0;
    for (int y = 0; !samples.residual_error.empty() && y + 1 < count.y; ++y) {
        residual_error = std::max(
            residual_error,
            std::ranges::max(samples.residual_error.row(corner.y + y).subspan(corner.x, count.x - 1)));
    }
    if (!samples.residual_error.empty() && !std::ranges::equal(east, south)) {
        deviation += quad.twist() * std::max(east[1], south[1]) / 2; // The diagonal passes between samples.
    }
    stats.error = std::max(stats.error, deviation + residual_error);
    stats.bounds.include({range.low - residual_error, range.high + residual_error});
    for (const float vertex : {quad.north_west, quad.north_east, quad.south_west, quad.south_east}) {
        stats.bounds.include(vertex);
    }
}

} // namespace

PatchTile::PatchTile(const Pyramid& pyramid, const TileKey& key, const std::stop_token& stop)
    : vertices_(glm::ivec2(kQuads + 1)) {
    const int patch_level = key.level - kDepth;
    const int level = std::max(0, patch_level - kProbeDepth);
    const int stride = 1 << (patch_level - level);
    const glm::ivec2 first = glm::ivec2(key.x, key.y) * (kQuads * stride);
    const Samples samples = pyramid.read_roughly(level, {first, first + (kQuads * stride) + 1}, stop);

    const Grid<float> filled = with_voids_filled(samples.heights);
    const glm::ivec2 last = filled.size() - 1;
    for (int y = 0; y <= kQuads; ++y) {
        for (int x = 0; x <= kQuads; ++x) {
            vertices_(x, y) = filled[glm::min(glm::ivec2(x, y) * stride, last)];
        }
    }

    const Grid<float> east = fractions({pyramid.size().x, level}, first.x, stride);
    const Grid<float> south = fractions({pyramid.size().y, level}, first.y, stride);
    for (int y = 0; y * stride < last.y; ++y) {
        for (int x = 0; x * stride < last.x; ++x) {
            const Quad quad{vertices_(x, y), vertices_(x + 1, y), vertices_(x, y + 1),
                            vertices_(x + 1, y + 1)};
            measure(stats_[y / kPatchQuads][x / kPatchQuads], quad, samples, glm::ivec2(x, y) * stride,
                    east.row(x), south.row(y));
        }
    }
}

} // namespace relievo
