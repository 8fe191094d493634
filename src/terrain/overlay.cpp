#include "terrain/overlay.hpp"

#include "core/translation.hpp"

#include <glm/geometric.hpp>

namespace relievo {
namespace {

double length_of(const Feature& feature) {
    double length = 0;
    for (const CellPoints& part : feature.parts) {
        for (std::size_t i = 1; i < part.size(); ++i) {
            length += distance(part[i - 1], part[i]);
        }
    }
    return length;
}

} // namespace

std::vector<Overlay::Track> tracks_of(const Features& features, const Georeference& place) {
    std::vector<std::pair<double, Overlay::Track>> found;
    for (const Feature& feature : features.all) {
        if (const double length = length_of(feature); feature.kind == Feature::Kind::Line && length > 0) {
            Overlay::Track track{feature.name.empty() ? tr("Line {}", found.size() + 1) : feature.name};
            track.parts = feature.parts.size();
            track.name += track.parts > 1 ? tr(" ({} parts)", track.parts) : "";
            for (const CellPoints& part : feature.parts) {
                track.points.insert(track.points.end(), track.points.empty() ? 0 : 1, kPathBreak);
                std::ranges::transform(part, std::back_inserter(track.points),
                                       [&](CellPoint cell) { return place.to_map(cell); });
            }
            found.emplace_back(-length, std::move(track));
        }
    }
    std::ranges::stable_sort(found, {}, [](const auto& each) { return each.first; });
    std::vector<Overlay::Track> tracks;
    std::ranges::transform(found, std::back_inserter(tracks),
                           [](auto& each) { return std::move(each.second); });
    return tracks;
}

} // namespace relievo
