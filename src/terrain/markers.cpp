#include "terrain/markers.hpp"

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

glm::dvec3 on_ground(glm::dvec2 share, double height, const Placement& placement) {
    return placement.to_scene(share, std::isnan(height) ? placement.range.low : height);
}

bool hidden(const glm::dvec3& point, glm::dvec2 at, const Prospect& prospect) {
    const glm::dvec2 share = at / prospect.size;
    const Ray ray =
        prospect.camera.ray({(2 * share.x) - 1, 1 - (2 * share.y)}, prospect.size.x / prospect.size.y);
    const auto hit = prospect.land.hit(ray);
    return hit && glm::dot(point - *hit, ray.direction) >
                      0.02 * prospect.camera.span_at(glm::distance(point, ray.origin));
}

} // namespace

Rgba Marker::colour() const {
    constexpr std::array<Rgba, 5> kByTool{
        {{255, 255, 255, 255}, kPathColour, {255, 112, 88, 255}, {96, 196, 255, 255}, kCropColour}};
    return kByTool.at(static_cast<int>(handle.value_or(Handle()).tool));
}

std::optional<glm::dvec2> Prospect::show(glm::dvec2 share) const {
    return in_picture(on_ground(share, land.drawn->height_at(share), land.placement), *this);
}

std::vector<Marker> tool_markers(const Inspection& inspection, const Georeference& place,
                                 const Prospect& prospect, bool cropping) {
    std::vector<Marker> markers;
    const auto add = [&](glm::dvec2 map, Handle handle, std::string label) {
        if (const auto at = prospect.show(place.cell_of(map) / glm::dvec2(place.size - 1))) {
            markers.push_back({*at, handle, std::move(label)});
        }
    };
    // A track's points would hide the track.
    constexpr std::size_t kMostPathHandles = 60;
    const std::size_t count = inspection.path.size();
    for (std::size_t i = 0; i<count; i += count> kMostPathHandles ? count - 1 : 1) {
        add(inspection.path[i], {Tool::Measure, i}, "");
    }
    for (std::size_t i = 0; i < inspection.pins.size(); ++i) {
        add(inspection.pins[i], {Tool::Probe, i}, std::to_string(i + 1));
    }
    for (std::size_t i = 0; cropping && i < inspection.crop.size(); ++i) {
        add(inspection.crop[i], {Tool::Export, i}, "");
    }
    if (inspection.observer) {
        add(*inspection.observer, {Tool::Viewshed}, "");
    }
    if (inspection.flood_from) {
        add(*inspection.flood_from, {Tool::Flood}, "");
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
    const Landscape& land = prospect.land;
    for (const auto& overlay : overlays) {
        for (const Overlay::Place& place : overlay->places) {
            const double height = land.drawn == land.real ? place.height : land.drawn->height_at(place.share);
            const glm::dvec3 point = on_ground(place.share, height, land.placement);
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
