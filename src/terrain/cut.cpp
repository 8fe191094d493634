#include "terrain/cut.hpp"

#include "core/error.hpp"
#include "terrain/cut_outline.hpp"

#include <glm/glm.hpp>

namespace relievo {
namespace {

constexpr double kFieldSide = 2048;
constexpr double kFieldReach = 2; ///< In texels.
constexpr int kFieldBlock = 16;

/// Brings the texels near a short segment no further from the middle value than it is from them.
void include_segment(Grid<std::uint8_t>& field, const CellRect& near, glm::dvec2 from, glm::dvec2 to) {
    const glm::dvec2 way = to - from;
    for (int y = near.begin.y; y < near.end.y; ++y) {
        for (int x = near.begin.x; x < near.end.x; ++x) {
            const glm::dvec2 offset = glm::dvec2(x, y) - from;
            const double along =
                std::clamp(glm::dot(offset, way) / std::max(glm::dot(way, way), 1e-30), 0.0, 1.0);
            const int level =
                std::min(static_cast<int>(128 * glm::distance(offset, way * along) / kFieldReach), 127);
            std::uint8_t& texel = field(x, y);
            texel = static_cast<std::uint8_t>(texel > 127 ? std::min<int>(texel, 128 + level)
                                                          : std::max<int>(texel, 127 - level));
        }
    }
}

} // namespace

CellRect cells_between(const MapPoints& corners, const Dem& dem) {
    Bounds cells;
    std::ranges::for_each(corners, [&](MapPoint map) { cells.include(dem.georeference.cell_of(map)); });
    if (!cells.touches(dem.georeference.footprint())) {
        std::ignore = dem.locate(corners.front()); // Which says where the DEM is.
    }
    const auto nearest = [&](glm::dvec2 cell, double tie) {
        return glm::ivec2(glm::clamp(glm::round(cell + tie), glm::dvec2(0), glm::dvec2(dem.size - 1)));
    };
    // A corner on the edge of a cell takes the cell inside.
    const CellRect rect{nearest(cells.low, 1e-6), nearest(cells.high, -1e-6) + 1};
    if (rect.size().x < 2 || rect.size().y < 2) {
        throw Error(tr("The crop must span at least two cells each way."));
    }
    return rect;
}

CellRect exported_cells(const Dem& dem, const MapPoints& crop, const Cut* cut) {
    if (cut != nullptr) {
        return cut->rect();
    }
    return crop.size() == 2 ? cells_between(crop, dem) : full_rect(dem.size);
}

std::optional<CutRequest> CutRequest::of(const Terrain& terrain, const Scene& scene) {
    const ExportTool& tool = scene.tools;
    if (tool.cut == CutShape::None || (tool.cut == CutShape::Drawn && tool.cut_corners.size() < 3) ||
        (tool.cut == CutShape::File && tool.cut_file.empty())) {
        return std::nullopt;
    }
    return CutRequest{terrain.dem, tool,
                      tool.cut == CutShape::File ? terrain.vectors_of(tool.cut_file.front())
                                                 : LoadedVectors()};
}

Cut::Cut(const CutRequest& request) : cells_(request.dem->size), outline_(cut_outline(request)) {
    const Bounds bounds = bounds_of(outline_);
    uv_bounds_ = {to_uv(CellPoint(bounds.low), cells_), to_uv(CellPoint(bounds.high), cells_)};
    measure_distances();
    measure_range(*request.dem->pyramid);
}

Polygon Cut::inclusive_outline() const {
    return grown_outline(outline_, cells_, 0.01);
}

CellRect Cut::rect() const {
    const Bounds bounds = bounds_of(outline_);
    return {glm::floor(bounds.low), glm::ceil(bounds.high) + 1.0};
}

void Cut::measure_distances() {
    constexpr double kPieceTexels = 8; // So that a long diagonal does not visit all of its box.
    const Bounds bounds = bounds_of(outline_);
    const double texel = std::max(bounds.size().x, bounds.size().y) / (kFieldSide - 8);
    const SampleGrid samples{bounds.low - 3 * texel, glm::dvec2(texel),
                             glm::ivec2(bounds.size() / texel) + 8};
    const Bounds edges = samples.bounds().grown(samples.spacing / 2.0);
    field_bounds_ = {to_uv(CellPoint(edges.low), cells_), to_uv(CellPoint(edges.high), cells_)};
    field_ = rasterize(outline_, samples);
    near_outline_ = Grid<std::uint8_t>(divide_up(samples.size, kFieldBlock), 0);
    for (const CellPoints& ring : outline_) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const glm::dvec2 from = (ring[i] - samples.first) / texel;
            const glm::dvec2 to = (ring[(i + 1) % ring.size()] - samples.first) / texel;
            const int pieces = 1 + static_cast<int>(glm::distance(from, to) / kPieceTexels);
            for (int piece = 0; piece < pieces; ++piece) {
                const glm::dvec2 start = glm::mix(from, to, static_cast<double>(piece) / pieces);
                const glm::dvec2 end = glm::mix(from, to, (piece + 1.0) / pieces);
                const CellRect near =
                    CellRect{glm::min(start, end) - kFieldReach, glm::max(start, end) + kFieldReach + 2.0}
                        .clipped(full_rect(samples.size));
                include_segment(field_, near, start, end);
                const CellRect blocks{near.begin / kFieldBlock, divide_up(near.end, kFieldBlock)};
                near_outline_.paste(Grid<std::uint8_t>(blocks.size(), 1), full_rect(blocks.size()),
                                    blocks.begin);
            }
        }
    }
}

void Cut::measure_range(const Pyramid& pyramid) {
    constexpr std::size_t kMaxSamples = 100'000;
    const glm::dvec2 last(pyramid.size() - 1);
    const CellRect cells{glm::floor(uv_bounds_.low * last), glm::ceil(uv_bounds_.high * last) + 1.0};
    const int level = level_within(cells.size(), kMaxSamples,
                                   pyramid.source().resident() != nullptr && area(cells.size()) <= kMaxSamples
                                       ? 0
                                       : pyramid.finest_resident().level);
    const Samples samples =
        pyramid.read(level, {cells.begin >> level, divide_up(cells.end - 1, 1 << level) + 1});
    const glm::dvec2 step = glm::dvec2(1 << level) / last;
    for (int y = 0; y < samples.heights.rows(); ++y) {
        for (int x = 0; x < samples.heights.columns(); ++x) {
            const glm::dvec2 uv = glm::dvec2(samples.rect.begin + glm::ivec2(x, y)) * step;
            if (side_of({uv - step, uv + step}) != Side::Outside) {
                const float error =
                    samples.residual_error.empty() ? 0 : valid_max(0, samples.residual_error(x, y));
                range_.include(samples.heights(x, y) - error);
                range_.include(samples.heights(x, y) + error);
            }
        }
    }
    if (range_.empty()) {
        throw Error(tr("The DEM has no data within the cut."));
    }
}

bool Cut::contains(UvPoint uv) const {
    return field_bounds_.contains(uv) &&
           interpolated<double>(
               field_, (uv - field_bounds_.low) / field_bounds_.size() * glm::dvec2(field_.size()) - 0.5) >
               126;
}

Cut::Side Cut::side_of(const Bounds& uv) const {
    const Bounds common = uv.intersection(field_bounds_);
    if (common.empty()) {
        return Side::Outside;
    }
    const auto block_at = [&](glm::dvec2 point) {
        return glm::min(
                   glm::ivec2((point - field_bounds_.low) / field_bounds_.size() * glm::dvec2(field_.size())),
                   field_.size() - 1) /
               kFieldBlock;
    };
    const CellRect blocks{block_at(common.low), block_at(common.high) + 1};
    for (int y = blocks.begin.y; y < blocks.end.y; ++y) {
        if (std::ranges::max(near_outline_.row(y).subspan(blocks.begin.x, blocks.size().x)) != 0) {
            return Side::Across;
        }
    }
    return field_[blocks.begin * kFieldBlock] != 0 ? Side::Inside : Side::Outside;
}

void Cut::clear_outside(Samples& samples, glm::ivec2 size) const {
    const Axis across{size.x, samples.level};
    const Axis down{size.y, samples.level};
    for (int y = 0; y < samples.heights.rows(); ++y) {
        for (int x = 0; x < samples.heights.columns(); ++x) {
            const CellPoint cell(across.position(samples.rect.begin.x + x),
                                 down.position(samples.rect.begin.y + y));
            samples.heights(x, y) = contains(to_uv(cell, size)) ? samples.heights(x, y) : kVoid;
        }
    }
}

Placement with_cut(Placement placement, std::shared_ptr<const Cut> cut) {
    if (cut) {
        placement.occupied = cut->uv_bounds();
        const HeightRange& all = placement.range;
        placement.cut_range = {std::clamp(cut->range().low, all.low, all.high),
                               std::clamp(cut->range().high, all.low, all.high)};
        placement.cut = std::move(cut);
    }
    return placement;
}

} // namespace relievo
