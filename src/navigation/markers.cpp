#include "navigation/markers.hpp"

#include "core/strings.hpp"
#include "terrain/cut_handles.hpp"

#include <glm/geometric.hpp>

namespace relievo {
namespace {

glm::dvec3 on_ground(UvPoint uv, double height, const Placement& placement) {
    return placement.to_scene(uv, std::isnan(height) ? placement.range.low : height);
}

bool hidden(const glm::dvec3& point, ScreenPoint at, const TerrainCollider& collider, const ViewState& view) {
    const Ray ray = view.ray(at);
    const auto hit = collider.hit(ray);
    return hit && glm::dot(point - *hit, ray.direction) >
                      0.02 * view.camera.span_at(glm::distance(point, ray.origin));
}

std::string label_of(const ToolInputs& tools, PointHandle handle) {
    constexpr std::size_t kMaxNameBytes = 70;
    if (handle.tool == tool_of<ProbeTool>()) {
        return first_line(tools.pin_name(handle.index), kMaxNameBytes);
    }
    return info_of(handle.tool).shape == ToolInfo::Shape::Pins && points_of(tools, handle.tool).size() > 1
               ? std::to_string(handle.index + 1)
               : "";
}

} // namespace

std::optional<ScreenPoint> project_ground(UvPoint uv, const TerrainCollider& collider,
                                          const ViewState& view) {
    return view.project(on_ground(uv, collider.drawn->height_at(uv), collider.placement));
}

std::vector<Marker> tool_markers(const ToolInputs& tools, const Georeference& place,
                                 const TerrainCollider& collider, const ViewState& view,
                                 std::optional<Tool> active) {
    constexpr std::size_t kMaxPathHandles =
        60; // A track's points would hide the track, so only its ends show.
    std::vector<Marker> markers;
    for (const Tool tool : all_tools()) {
        const ToolInfo::Shape shape = info_of(tool).shape;
        if (shape == ToolInfo::Shape::Rectangle && tool != active) {
            continue;
        }
        const MapPoints handles = shape == ToolInfo::Shape::Rectangle
                                      ? cut_handles(tools, place, collider.placement.cut.get())
                                      : MapPoints();
        const auto points = handles.empty() ? points_of(tools, tool) : std::span(handles);
        const std::size_t stride =
            shape == ToolInfo::Shape::Path && points.size() > kMaxPathHandles ? points.size() - 1 : 1;
        for (std::size_t i = 0; i < points.size(); i += stride) {
            if (const auto at =
                    points[i] != kPathBreak && (tool == active || collider.keeps(place.uv_of(points[i])))
                        ? project_ground(place.uv_of(points[i]), collider, view)
                        : std::nullopt) {
                markers.push_back({*at, PointHandle{tool, i}, label_of(tools, {tool, i})});
            }
        }
    }
    std::ranges::stable_sort(markers, {}, &Marker::radius);
    return markers;
}

std::vector<Marker> place_markers(std::span<const std::shared_ptr<const Overlay>> overlays,
                                  const TerrainCollider& collider, const ViewState& view,
                                  const std::function<glm::dvec2(std::string_view)>& size_of) {
    struct Candidate {
        const Overlay::Place* place;
        glm::dvec3 point;
        ScreenPoint at;
    };
    std::vector<Candidate> candidates;

    for (const auto& overlay : overlays) {
        for (const Overlay::Place& place : overlay->places) {
            const double height =
                collider.drawn == collider.real ? place.height : collider.drawn->height_at(place.uv);
            const glm::dvec3 point = on_ground(place.uv, height, collider.placement);
            if (const auto at = view.project(point); at && collider.keeps(place.uv)) {
                candidates.push_back({&place, point, *at});
            }
        }
    }
    std::ranges::stable_sort(candidates, {}, [&](const Candidate& each) {
        return glm::distance(each.point, view.camera.position);
    });

    std::vector<Marker> markers;
    std::vector<Bounds> taken;
    int sight_lines_left = 120;
    for (const Candidate& candidate : candidates) {
        const Marker marker{candidate.at, std::nullopt, candidate.place->name};
        const glm::dvec2 size = size_of(marker.label) + glm::dvec2(4, 6);
        const Bounds box{marker.at - glm::dvec2(4, size.y / 2),
                         marker.label_at() + glm::dvec2(size.x, size.y / 2)};
        if (std::ranges::any_of(taken, [&](const Bounds& other) { return other.touches(box); })) {
            continue;
        }
        if (!hidden(candidate.point, candidate.at, collider, view)) {
            markers.push_back(marker);
            taken.push_back(box);
        }
        if (--sight_lines_left == 0) {
            break;
        }
    }
    return markers;
}

} // namespace relievo
