#include "terrain/overlay.hpp"

#include "core/strings.hpp"
#include "io/vectors/vector_file.hpp"
#include "terrain/height_sampler.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/geometric.hpp>

namespace relievo {
namespace {

constexpr std::size_t kMaxPlaces = 5000;

/// Colours that ground seldom has.
constexpr std::array<Rgba, 4> kOverlayColours{
    {{255, 82, 82, 255}, {232, 121, 255, 255}, {72, 224, 240, 255}, {255, 160, 48, 255}}};

double length_of(const Feature& feature) {
    double length = 0;
    for (const CellPoints& part : feature.parts) {
        for (std::size_t i = 1; i < part.size(); ++i) {
            length += distance(part[i - 1], part[i]);
        }
    }
    return length;
}

std::vector<Overlay::Track> tracks_of(const std::vector<Feature>& features, const Georeference& place) {
    std::vector<std::pair<double, Overlay::Track>> found;
    for (const Feature& feature : features) {
        if (const double length = length_of(feature); feature.kind == Feature::Kind::Line && length > 0) {
            Overlay::Track track{feature.name.empty() ? fmt::format("Line {}", found.size() + 1)
                                                      : feature.name};
            track.parts = feature.parts.size();
            track.name += track.parts > 1 ? fmt::format(" ({} parts)", track.parts) : "";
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

std::string summary_of(const std::vector<Feature>& features) {
    std::vector<std::string> counts;
    for (const auto& [kind, noun] : {std::pair(Feature::Kind::Line, "line"),
                                     {Feature::Kind::Outline, "outline"},
                                     {Feature::Kind::Point, "point"}}) {
        if (const auto count = std::ranges::count(features, kind, &Feature::kind); count > 0) {
            counts.push_back(fmt::format("{} {}{}", with_thousands(count), noun, count == 1 ? "" : "s"));
        }
    }
    return fmt::format("{}", fmt::join(counts, ", "));
}

} // namespace

Overlay load_overlay(const std::filesystem::path& file, const Dem& dem, std::size_t number,
                     const Progress& progress) {
    const std::vector<Feature> features = read_features(file, dem.georeference, progress);
    Polylines lines{.colour = kOverlayColours.at(number % kOverlayColours.size()), .width_px = 2.2F};
    Polylines dots{.colour = lines.colour, .width_px = 7};
    Overlay overlay{.tracks = tracks_of(features, dem.georeference), .summary = summary_of(features)};
    const HeightSampler ground(dem.pyramid);
    for (const Feature& feature : features) {
        progress.throw_if_cancelled();
        const bool point = feature.kind == Feature::Kind::Point;
        for (const CellPoints& part : feature.parts) {
            (point ? dots : lines).add(part, dem.size);
        }
        if (point && !feature.name.empty() && overlay.places.size() < kMaxPlaces) {
            overlay.places.push_back(
                {feature.name, dots.points.back(), ground.height_at(dots.points.back())});
        }
    }
    overlay.lines = std::make_shared<Polylines>(std::move(lines));
    overlay.dots = std::make_shared<Polylines>(std::move(dots));
    return overlay;
}

} // namespace relievo
