#include "export/print/tiling.hpp"

#include "core/error.hpp"
#include "scene/limits.hpp"
#include "text/typesetting.hpp"

#include <fmt/format.h>
#include <glm/glm.hpp>

#include <numbers>

namespace relievo {
namespace {

bool lies_within(const Bounds& box, const Rings& region) {
    for (const Ring& ring : region) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            if (box.clip(ring[i], ring[(i + 1) % ring.size()])) {
                return false;
            }
        }
    }
    return RegionIndex(region).contains(box.centre());
}

Ring round_hole(glm::dvec2 centre, double radius) {
    constexpr int kSides = 32;
    Ring ring;
    for (int i = 0; i < kSides; ++i) { // Its flats touch the circle.
        const double angle = 2 * std::numbers::pi * i / kSides;
        ring.emplace_back(centre + glm::dvec2(std::cos(angle), std::sin(angle)) *
                                       (radius / std::cos(std::numbers::pi / kSides)));
    }
    return ring;
}

} // namespace

glm::ivec2 count_tiles(glm::dvec2 size_mm, const ExportSettings& settings) {
    if (!settings.bed_mm) {
        return settings.tiles;
    }
    const auto on = [&](glm::dvec2 bed) { return glm::max(glm::ceil(size_mm / bed - 1e-6), 1.0); };
    const glm::dvec2 count =
        std::ranges::min({on(*settings.bed_mm), on({settings.bed_mm->y, settings.bed_mm->x})}, {},
                         [](glm::dvec2 each) { return each.x * each.y; });
    if (std::max(count.x, count.y) > kTileLimits.high) {
        throw Error(tr("That bed would take more than {} tiles a side.", kTileLimits.high));
    }
    return count;
}

glm::dvec2 Tiling::corner(glm::ivec2 tile) const {
    return glm::round(glm::mix(bounds_.low, bounds_.high, glm::dvec2(tile) / glm::dvec2(count_)));
}

Rings Tiling::rectangle(glm::ivec2 tile) const {
    return {rectangle_ring({corner(tile), corner(tile + 1)})};
}

std::vector<WallEngraving> Tiling::joints(const Rings& piece, glm::dvec2 hole_mm, double height) const {
    const double wall = 1 / unit_;
    const double radius = hole_mm.x / 2 / unit_;
    const double depth = hole_mm.y / unit_;
    const glm::dvec2 tile_size = bounds_.size() / glm::dvec2(count_);
    const auto holes_between = [&](glm::ivec2 from, glm::ivec2 to) {
        Rings holes;
        const int across = from.x == to.x ? 0 : 1;
        const glm::ivec2 tile = glm::round((glm::dvec2(from) - bounds_.low) / tile_size);
        const double length = glm::length(glm::dvec2(to - from));
        // Further from each end than a hole in the next seam reaches.
        const double clear = radius + depth + wall;
        if (from[across] != to[across] || from[across] != corner(tile)[across] || length < 2 * clear ||
            tile_size[across] < (2 * depth) + wall) {
            return holes;
        }
        glm::dvec2 reach(radius + wall);
        reach[across] = depth + wall;
        for (const double along : length > 4 * clear ? std::vector{-0.25, 0.25} : std::vector{0.0}) {
            const glm::dvec2 middle = glm::mix(glm::dvec2(from), glm::dvec2(to), 0.5 + along);
            if (lies_within({middle - reach, middle + reach}, region_)) {
                holes.push_back(round_hole({along * length, -height / unit_}, radius));
            }
        }
        return holes;
    };
    std::vector<WallEngraving> walls;
    for (const Ring& ring : piece) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const glm::ivec2 from = ring[(i + 1) % ring.size()];
            if (const Rings holes = holes_between(from, ring[i]); !holes.empty()) {
                walls.push_back({{union_of(holes), hole_mm.y}, from, ring[i]});
            }
        }
    }
    return walls;
}

Rings Tiling::number(glm::ivec2 tile, const Rings& piece) const {
    constexpr int kSteps = 8;
    const Bounds bounds = bounds_of(piece);
    std::vector<glm::dvec2> places;
    for (const CellRect& step : blocks_of({{1, 1}, {kSteps, kSteps}}, {1, 1})) {
        places.push_back(glm::mix(bounds.low, bounds.high, glm::dvec2(step.begin) / double{kSteps}));
    }
    std::ranges::stable_sort(places, {},
                             [&](glm::dvec2 place) { return glm::distance(place, bounds.centre()); });
    for (const double width_mm : {20.0, 13.0, 8.0}) {
        const glm::dvec2 room = glm::dvec2(width_mm, width_mm / 2.5) / unit_;
        const glm::dvec2 reach = room / 2.0 + 1 / unit_;
        const auto place = std::ranges::find_if(
            places, [&](glm::dvec2 each) { return lies_within({each - reach, each + reach}, piece); });
        if (place != places.end()) {
            return even_odd(
                transformed(letter_outlines(fmt::format("x{}y{}", tile.x, tile.y), room), {-1, 1}, *place));
        }
    }
    return {};
}

} // namespace relievo
