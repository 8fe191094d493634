#include "terrain/lod/walls.hpp"

#include "terrain/cut.hpp"
#include "terrain/lod/outline.hpp"

#include <glm/geometric.hpp>

#include <span>

namespace relievo {
namespace {

/// The ends of `part` of a segment, and where it crosses the edges and the diagonals of unit quads, in order.
std::vector<double> quad_crossings(glm::dvec2 from, glm::dvec2 to, RaySpan part) {
    std::vector stops{part.enter, part.leave};
    for (const glm::dvec2 across : {glm::dvec2(1, 0), glm::dvec2(0, 1), glm::dvec2(1, -1)}) {
        const double start = glm::dot(from, across);
        const double way = glm::dot(to - from, across);
        const auto [low, high] = std::minmax({start + (way * part.enter), start + (way * part.leave)});
        for (int line = static_cast<int>(std::floor(low)) + 1; line < high; ++line) {
            stops.push_back((line - start) / way);
        }
    }
    std::ranges::sort(stops);
    return stops;
}

class WallBuilder {
public:
    WallBuilder(const LodSource& data, const ViewState& view, const HeightSampler& ground)
        : data_(&data), view_(&view), ground_(&ground), cut_(data.placement.cut.get()), last_(data.cells - 1),
          floor_(static_cast<float>(*data.floor - view.camera.position.y)),
          water_(static_cast<float>(data.water.value_or(*data.floor) - view.camera.position.y)) {}

    void add_patch(const PatchMesh& mesh, int patch, const PatchBatch& batch) {
        const Bounds square = mesh.patches[patch].key.square(data_->cells);
        const std::vector<Edge>* outline = data_->find_outline ? data_->find_outline(batch.relief) : nullptr;
        if (batch.cut) {
            add_cut(mesh, patch, square, outline != nullptr);
        }
        if (outline != nullptr) {
            add_outline(*outline, mesh, patch, square);
        }
        if (outline != nullptr || cut_ != nullptr) {
            return;
        }
        // With no voids, the sides of the DEM are those of the mesh. Its rows start in the south.
        const auto add_side = [&](int first, int stride, glm::vec2 outward) {
            const auto vertices = mesh.patches[patch].vertices();
            for (int i = 0; i < kPatchQuads; ++i) {
                add(vertices[first + (i * stride)].position, vertices[first + ((i + 1) * stride)].position,
                    outward);
            }
        };
        if (square.low.y == 0) {
            add_side(kPatchQuads * kPatchRanks, 1, {0, -1});
        }
        if (square.high.x == last_.x) {
            add_side(kPatchVertices - 1, -kPatchRanks, {1, 0});
        }
        if (square.high.y == last_.y) {
            add_side(kPatchQuads, -1, {0, 1});
        }
        if (square.low.x == 0) {
            add_side(0, kPatchRanks, {-1, 0});
        }
    }

    std::vector<WallVertex> take() && { return std::move(walls_); }

private:
    void add_outline(const std::vector<Edge>& outline, const PatchMesh& mesh, int patch,
                     const Bounds& square) {
        const glm::vec2 cell_size(data_->placement.cell_size(data_->cells));
        for (const Edge& edge : outline) {
            if (std::max(edge.from.y, edge.to.y) < square.low.y ||
                std::min(edge.from.y, edge.to.y) > square.high.y) {
                continue;
            }
            const auto on_mesh = [&](double t) {
                return point_on(mesh, patch, *data_, view_->camera.position, glm::mix(edge.from, edge.to, t));
            };
            if (const auto part = square.clip(edge.from, edge.to); part && outlasts_cut(edge)) {
                add(on_mesh(part->enter), on_mesh(part->leave), edge.outward / cell_size);
            }
        }
    }

    /// A cut has walls of its own along the sides of the DEM.
    [[nodiscard]] bool outlasts_cut(const Edge& edge) const {
        const glm::dvec2 uv = (edge.from + edge.to) / 2.0 / last_;
        return cut_ == nullptr ||
               (std::min(uv.x, uv.y) > 0 && std::max(uv.x, uv.y) < 1 && cut_->contains(UvPoint(uv)));
    }

    void add_cut(const PatchMesh& mesh, int patch, const Bounds& square, bool voids) {
        const glm::dvec2 to_cells = last_ / glm::dvec2(cut_->cells() - 1);
        const double quad = mesh.patches[patch].key.span() / kPatchQuads;
        for (const CellPoints& ring : cut_->outline()) {
            for (std::size_t i = 0; i < ring.size(); ++i) {
                const glm::dvec2 from = glm::min(ring[i] * to_cells, last_);
                const glm::dvec2 to = glm::min(ring[(i + 1) % ring.size()] * to_cells, last_);
                const auto part = square.touches({glm::min(from, to), glm::max(from, to)})
                                      ? square.clip(from, to)
                                      : std::nullopt;
                const std::vector<double> stops =
                    part ? quad_crossings((from - square.low) / quad, (to - square.low) / quad, *part)
                         : std::vector<double>();
                const auto cell = [&](double t) {
                    return glm::clamp(glm::mix(from, to, t), square.low, square.high);
                };
                const auto on_mesh = [&](double t) {
                    return point_on(mesh, patch, *data_, view_->camera.position, cell(t));
                };
                for (std::size_t k = 1; k < stops.size(); ++k) {
                    if (!voids || !std::isnan(ground_->height_at(
                                      UvPoint(cell((stops[k - 1] + stops[k]) / 2) / last_)))) {
                        add(on_mesh(stops[k - 1]), on_mesh(stops[k]),
                            glm::dvec2(to.y - from.y, from.x - to.x) /
                                data_->placement.cell_size(data_->cells));
                    }
                }
            }
        }
    }

    /// Seen from above, the ground is to the right of the way from `from` to `to`.
    void add(const glm::vec3& from, const glm::vec3& to, glm::vec2 outward) {
        const glm::vec2 facing(to.z - from.z, from.x - to.x);
        const Camera& camera = view_->camera;
        const glm::vec2 sight =
            camera.orthographic() ? glm::vec2(horizontal(camera.forward())) : glm::vec2(from.x, from.z);
        if (glm::dot(facing, sight) >= 0) {
            return;
        }
        const glm::vec2 smooth = glm::dot(outward, facing) > 0 ? outward : facing;
        outward = glm::normalize(smooth / std::max(std::abs(smooth.x), std::abs(smooth.y)));
        add_curtain(from, to, floor_, outward, 0);
        if (std::min(from.y, to.y) < water_) {
            const auto submerged = [&](const glm::vec3& end, const glm::vec3& other) {
                return end.y > water_ ? glm::mix(end, other, (end.y - water_) / (end.y - other.y)) : end;
            };
            add_curtain(submerged(from, to), submerged(to, from), water_, outward, 1);
        }
    }

    void add_curtain(const glm::vec3& from, const glm::vec3& to, float level, glm::vec2 outward,
                     float water) {
        const glm::vec3 from_level(from.x, level, from.z);
        const glm::vec3 to_level(to.x, level, to.z);
        for (const glm::vec3& corner : {from, to, to_level, from, to_level, from_level}) {
            walls_.push_back({corner, outward, water});
        }
    }

    const LodSource* data_;
    const ViewState* view_;
    const HeightSampler* ground_;
    const Cut* cut_; ///< Or null.
    glm::dvec2 last_;
    float floor_;
    float water_;
    std::vector<WallVertex> walls_;
};

} // namespace

std::vector<WallVertex> build_walls(const PatchMesh& mesh, const LodSource& data, const ViewState& view,
                                    const HeightSampler& ground) {
    if (!data.floor) {
        return {};
    }
    WallBuilder builder(data, view, ground);
    for (const PatchBatch& batch : mesh.batches) {
        for (int i = batch.first; i < batch.first + batch.count; ++i) {
            builder.add_patch(mesh, i, batch);
        }
    }
    return std::move(builder).take();
}

} // namespace relievo
