#include "navigation/markers.hpp"

#include "analysis/flood.hpp"
#include "analysis/probe.hpp"
#include "analysis/viewshed.hpp"

#include <glm/geometric.hpp>

namespace relievo {
namespace {

std::optional<glm::dvec2> in_picture(const glm::dvec3& point, const Prospect& prospect) {
    const glm::dvec4 clip = prospect.camera.to_clip(prospect.size.x / prospect.size.y, 1, 2) *
                            glm::dvec4(point - prospect.camera.position, 1);
    const glm::dvec2 at = (glm::dvec2(clip.x, -clip.y) / clip.w + 1.0) / 2.0 * prospect.size;
    return clip.w > 0 && Bounds{glm::dvec2(0), prospect.size}.grown(glm::dvec2(1)).contains(at)
               ? std::optional(at)
               : std::nullopt;
}

glm::dvec3 on_ground(glm::dvec2 uv, double height, const Placement& placement) {
    return placement.to_scene(uv, std::isnan(height) ? placement.range.low : height);
}

bool hidden(const glm::dvec3& point, glm::dvec2 at, const Prospect& prospect) {
    const glm::dvec2 uv = at / prospect.size;
    const Ray ray = prospect.camera.ray({(2 * uv.x) - 1, 1 - (2 * uv.y)}, prospect.size.x / prospect.size.y);
    const auto hit = prospect.collider.hit(ray);
    return hit && glm::dot(point - *hit, ray.direction) >
                      0.02 * prospect.camera.span_at(glm::distance(point, ray.origin));
}

} // namespace

Rgba Marker::colour() const {
    constexpr std::array<Rgba, 5> kByTool{
        {{255, 255, 255, 255}, kPathColour, {255, 112, 88, 255}, {96, 196, 255, 255}, kCropColour}};
    return kByTool.at(static_cast<int>(handle.value_or(PointHandle()).tool));
}

std::optional<glm::dvec2> Prospect::show(glm::dvec2 uv) const {
    return in_picture(on_ground(uv, collider.drawn->height_at(uv), collider.placement), *this);
}

std::vector<Marker> tool_markers(const ToolInputs& tools, const Georeference& place, const Prospect& prospect,
                                 bool cropping) {
    std::vector<Marker> markers;
    const auto add = [&](glm::dvec2 map, PointHandle handle, std::string label) {
        if (const auto at = prospect.show(place.cell_of(map) / glm::dvec2(place.size - 1))) {
            markers.push_back({*at, handle, std::move(label)});
        }
    };
    // A track's points would hide the track.
    constexpr std::size_t kMaxPathHandles = 60;
    const std::size_t count = tools.path.size();
    for (std::size_t i = 0; i<count; i += count> kMaxPathHandles ? count - 1 : 1) {
        add(tools.path[i], {Tool::Measure, i}, "");
    }
    for (std::size_t i = 0; i < tools.pins.size(); ++i) {
        add(tools.pins[i], {Tool::Probe, i}, std::to_string(i + 1));
    }
    for (std::size_t i = 0; cropping && i < tools.crop.size(); ++i) {
        add(tools.crop[i], {Tool::Export, i}, "");
    }
    if (tools.observer) {
        add(*tools.observer, {Tool::Viewshed}, "");
    }
    if (tools.flood_from) {
        add(*tools.flood_from, {Tool::Flood}, "");
    }
    return markers;
}

std::vector<Marker> place_markers(std::span<const std::shared_ptr<const Overlay>> overlays,
                                  const Prospect& prospect,
                                  const std::function<glm::dvec2(std::string_view)>& size_of) {
    struct Candidate {
        const Overlay::Place* place;
        glm::dvec3 point;
        glm::dvec2 at;
    };
    std::vector<Candidate> candidates;
    const TerrainCollider& collider = prospect.collider;
    for (const auto& overlay : overlays) {
        for (const Overlay::Place& place : overlay->places) {
            const double height =
                collider.drawn == collider.real ? place.height : collider.drawn->height_at(place.uv);
            const glm::dvec3 point = on_ground(place.uv, height, collider.placement);
            if (const auto at = in_picture(point, prospect)) {
                candidates.push_back({&place, point, *at});
            }
        }
    }
    std::ranges::stable_sort(candidates, {}, [&](const Candidate& each) {
        return glm::distance(each.point, prospect.camera.position);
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
        if (!hidden(candidate.point, candidate.at, prospect)) {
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
