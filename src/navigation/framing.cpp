#include "navigation/framing.hpp"

#include "scene/view_state.hpp"
#include "terrain/cut.hpp"
#include "terrain/heights/summary.hpp"

#include <algorithm>

namespace relievo {
namespace {

/// Points whose convex hull holds the ground and its base, but for a small fraction of the terrain's size.
std::vector<glm::dvec3> silhouette_points(const TerrainCollider& collider) {
    const Placement& placement = collider.placement;
    const Pyramid& pyramid = *collider.real->pyramid();
    const Samples samples = coarse_level(pyramid, 20'000);
    const Axis across{pyramid.size().x, samples.level};
    const Axis down{pyramid.size().y, samples.level};
    const double floor = model_bounds(placement).low.y;
    std::vector<glm::dvec3> points;
    for (int y = 0; y < samples.heights.rows(); ++y) {
        for (int x = 0; x < samples.heights.columns(); ++x) {
            const UvPoint uv = to_uv(CellPoint(across.position(x), down.position(y)), pyramid.size());
            if (const float height = samples.heights(x, y); !is_void(height) && collider.keeps(uv)) {
                const float error =
                    samples.residual_error.empty() ? 0 : valid_max(0, samples.residual_error(x, y));
                const glm::dvec3 top =
                    placement.to_scene(uv, std::min<double>(height + error, placement.range.high));
                points.insert(points.end(), {top, {top.x, floor, top.z}});
            }
        }
    }
    for (const CellPoints& ring : placement.cut ? placement.cut->outline() : Polygon()) {
        for (const CellPoint cell : ring) {
            const UvPoint uv = to_uv(cell, placement.cut->cells());
            const auto height = interpolated<double>(samples.heights, to_cell(uv, samples.heights.size()));
            const glm::dvec3 top = placement.to_scene(
                uv, std::fmax(std::min<double>(height, placement.cut_range.high), placement.cut_range.low));
            points.insert(points.end(), {top, {top.x, floor, top.z}});
        }
    }
    return points;
}

/// The fraction of the picture that a flat model of the same extent would take.
double coverage(const Camera& camera, const Box& model, double aspect) {
    const glm::dmat4 to_clip = camera.to_clip(aspect, 1, 2);
    const auto corner = [&](double x, double z) {
        const glm::dvec4 clip = to_clip * glm::dvec4(glm::dvec3(x, model.centre().y, z) - camera.position, 1);
        return glm::dvec2(clip) / clip.w;
    };
    const glm::dvec2 rising = corner(model.high.x, model.low.z) - corner(model.low.x, model.high.z);
    const glm::dvec2 falling = corner(model.high.x, model.high.z) - corner(model.low.x, model.low.z);
    return std::abs((rising.x * falling.y) - (rising.y * falling.x)) / 8;
}

} // namespace

Framing picture_framing(const Scene& scene) {
    constexpr double kLegendWidth = 0.17; // Of the shorter side.
    const PictureSettings picture = scene.picture.effective();
    const double aspect = PageAreas::of(picture, scene.text).map_aspect();
    const bool beside = picture.legend && picture.chosen_layout() == Layout::Plain && !picture.legend_at;
    return {aspect, scene.projection, beside ? kLegendWidth / std::max(aspect, 1.0) : 0, picture.framed(),
            picture.chosen_layout() == Layout::Gallery};
}

Box model_bounds(const Placement& placement) {
    Box bounds = placement.occupied_bounds();
    bounds.low.y -= Look().base_thickness / 100 * placement.piece_size();
    return bounds;
}

Camera home_view(const TerrainCollider& collider, const Framing& framing) {
    const double fill = framing.airy ? 0.87 : 0.96;
    constexpr double kEnough = 0.53;
    const Box model = model_bounds(collider.placement);
    if (framing.projection.orthographic) {
        Camera camera{.position = model.centre(), .pitch = -36};
        camera.ortho_height = fitting_span(camera, model, framing.aspect);
        return camera;
    }
    const std::vector<glm::dvec3> points = silhouette_points(collider);
    const Bounds frame{{-fill, -fill + 0.03}, {fill - (2 * std::min(framing.right_margin, 0.4)), fill}};
    Camera best;
    double most = -1;
    for (const double pitch : {-34, -38, -30, -42, -26, -46, -22, -50, -19, -54, -58, -62}) {
        const Camera camera = fitted({.pitch = pitch, .fov = framing.projection.fov.value_or(kHomeFov)},
                                     points, frame, framing.aspect);
        if (const double covered = coverage(camera, model, framing.aspect); covered > 1.01 * most) {
            most = covered;
            best = camera;
        }
        if (most >= kEnough) {
            break;
        }
    }
    return best;
}

} // namespace relievo
