#include "terrain/lod/strokes.hpp"

#include "terrain/cut.hpp"

#include <glm/geometric.hpp>

#include <map>

namespace relievo {
namespace {

using Runs = std::vector<const Polylines::Run*>;

class StrokeLayer {
public:
    StrokeLayer(const Selection& selection, const PatchMesh& mesh, const LodSource& data,
                const ViewState& view, const CellMask* wet)
        : selection_(&selection), mesh_(&mesh), data_(&data), view_(&view), wet_(wet), last_(data.cells - 1) {
        for (int i = 0; i < std::ssize(mesh.patches); ++i) {
            in_mesh_.emplace(mesh.patches[i].key, i);
        }
    }

    void add(const Polylines& lines) {
        cut_ = lines.aid ? nullptr : data_->placement.cut.get();
        Runs all;
        std::ranges::transform(lines.runs, std::back_inserter(all),
                               [](const Polylines::Run& run) { return &run; });
        visit(selection_->patches.front(), lines, all);
    }

    std::vector<Stroke> take() && { return std::move(strokes_); }

private:
    void visit(const Patch& patch, const Polylines& lines, const Runs& candidates) {
        const Bounds square = patch.key.square(data_->cells);
        Runs runs;
        std::ranges::copy_if(candidates, std::back_inserter(runs), [&](const Polylines::Run* run) {
            return run->bounds.touches({square.low / last_, square.high / last_});
        });
        for (const int child : patch.children) {
            if (child != kNoPatch && !runs.empty()) {
                visit(selection_->patches[child], lines, runs);
            }
        }
        if (patch.leaf) {
            std::ranges::for_each(runs, [&](const Polylines::Run* run) { lay(patch, lines, *run); });
        }
    }

    void lay(const Patch& patch, const Polylines& lines, const Polylines::Run& run) {
        const auto points = std::span(lines.points).subspan(run.first, run.count);
        const double least = 1.5 * view_->camera.span_at(patch.distance) / view_->size.y;
        glm::dvec2 from = points.front();
        for (const glm::dvec2& to : points.subspan(points.size() > 1 ? 1 : 0)) {
            if (&to == &points.back() || glm::length((to - from) * data_->placement.extent) > least) {
                lay(patch.key, run, std::exchange(from, to) * last_, to * last_);
            }
        }
    }

    void lay(const TileKey& key, const Polylines::Run& run, glm::dvec2 from, glm::dvec2 to) {
        const Bounds square = key.square(data_->cells);
        const auto part = square.clip(from, to);
        if (!part) {
            return;
        }
        const auto on_surface = [&](double t) {
            const glm::dvec2 cell = glm::clamp(glm::mix(from, to, t), square.low, square.high);
            glm::vec3 position = point_on(*mesh_, in_mesh_.at(key), *data_, view_->camera.position, cell);
            if (data_->water &&
                (wet_ == nullptr || wet_->at(glm::ivec2(cell / last_ * glm::dvec2(wet_->cells - 1))) != 0)) {
                position.y =
                    std::max(position.y, static_cast<float>(*data_->water - view_->camera.position.y));
            }
            return position;
        };
        const double quads = glm::distance(from, to) * (part->leave - part->enter) / key.span() * kPatchQuads;
        // Past this many, lines are too dense to see that each only spans its patch.
        constexpr std::size_t kMaxFineStrokes = 200'000;
        const int pieces = strokes_.size() < kMaxFineStrokes ? 1 + static_cast<int>(2 * quads) : 1;
        glm::vec3 start = on_surface(part->enter);
        for (int i = 1; i <= pieces; ++i) {
            const glm::vec3 end =
                on_surface(std::lerp(part->enter, part->leave, static_cast<double>(i) / pieces));
            const UvPoint middle(glm::mix(from, to, std::lerp(part->enter, part->leave, (i - 0.5) / pieces)) /
                                 last_);
            if (cut_ == nullptr || cut_->contains(middle)) {
                strokes_.push_back({start, end, run.colour, run.width_px});
            }
            start = end;
        }
    }

    const Selection* selection_;
    const PatchMesh* mesh_;
    const LodSource* data_;
    const ViewState* view_;
    const CellMask* wet_;
    const Cut* cut_ = nullptr; ///< That of the lines in hand, if they are cut.
    glm::dvec2 last_;
    std::map<TileKey, int> in_mesh_;
    std::vector<Stroke> strokes_;
};

} // namespace

std::vector<Stroke> lay_strokes(const Annotations& annotations, const Selection& selection,
                                const PatchMesh& mesh, const LodSource& data, const ViewState& view) {
    if (annotations.lines.empty() || selection.patches.empty()) {
        return {};
    }
    StrokeLayer layer(selection, mesh, data, view, annotations.wet.get());
    for (const auto& lines : annotations.lines) {
        layer.add(*lines);
    }
    return std::move(layer).take();
}

} // namespace relievo
