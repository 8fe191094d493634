#include "terrain/cut_handles.hpp"

#include <glm/glm.hpp>

namespace relievo {
namespace {

/// How far each of the frame's handles lies from its first corner towards its second.
constexpr std::array<glm::dvec2, kFirstCornerHandle> kFrameHandles{
    {{0, 0}, {1, 1}, {1, 0}, {0, 1}, {0, 0.5}, {1, 0.5}, {0.5, 0}, {0.5, 1}}};

} // namespace

MapPoints frame_of(const ExportTool& tool, const Georeference& place, const Cut* cut) {
    if (tool.crop.size() == 2) {
        return tool.crop;
    }
    if (cut == nullptr || (tool.cut != CutShape::Circle && tool.cut != CutShape::Hexagon)) {
        return {};
    }
    return {place.to_map(CellPoint(cut->rect().begin)), place.to_map(CellPoint(cut->rect().end - 1))};
}

MapPoints cut_handles(const ExportTool& tool, const Georeference& place, const Cut* cut) {
    MapPoints handles(kFirstCornerHandle, kPathBreak);
    if (const MapPoints frame = frame_of(tool, place, cut); !frame.empty()) {
        std::ranges::transform(kFrameHandles, handles.begin(), [&](glm::dvec2 part) {
            return MapPoint(glm::mix(glm::dvec2(frame[0]), glm::dvec2(frame[1]), part));
        });
    }
    std::ranges::copy(tool.cut_corners, std::back_inserter(handles));
    return handles;
}

void drag_cut_handle(ExportTool& tool, std::size_t handle, MapPoint to) {
    if (handle >= kFirstCornerHandle) {
        if (handle - kFirstCornerHandle < tool.cut_corners.size()) { // A key may have removed it.
            tool.cut_corners[handle - kFirstCornerHandle] = to;
        }
        return;
    }
    tool.crop.resize(2, to);
    for (const int axis : {0, 1}) {
        if (const double part = kFrameHandles.at(handle)[axis]; part != 0.5) {
            tool.crop[static_cast<std::size_t>(part)][axis] = to[axis];
        }
    }
}

void remove_cut_handle(ExportTool& tool, std::optional<std::size_t> selected, bool drawing) {
    MapPoints& corners = tool.cut_corners;
    if (selected >= kFirstCornerHandle && *selected - kFirstCornerHandle < corners.size()) {
        corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(*selected - kFirstCornerHandle));
    } else if (drawing) {
        corners.resize(std::max<std::size_t>(corners.size(), 1) - 1);
    } else if (!tool.crop.empty()) {
        tool.crop.clear();
    } else {
        tool.set_cut(CutShape::None);
    }
}

void move_cut(ExportTool& tool, glm::dvec2 by, const Georeference& place) {
    const auto each_point = [&](const auto& visit) {
        for (MapPoints* points : {&tool.crop, &tool.cut_corners}) {
            for (MapPoint& point : *points) {
                if (point != kPathBreak) {
                    visit(point);
                }
            }
        }
    };
    Bounds cells;
    each_point([&](MapPoint point) { cells.include(place.cell_of(point)); });
    const glm::dvec2 step = glm::clamp(glm::inverse(place.step) * by, glm::min(-cells.low, 0.0),
                                       glm::max(glm::dvec2(place.size - 1) - cells.high, 0.0));
    each_point([&](MapPoint& point) { point += place.step * step; });
}

} // namespace relievo
