#include "terrain/ruler.hpp"

#include "core/text.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

namespace relievo {
namespace {

constexpr double kMile = 5280 * kFoot;
constexpr double kAcre = kMile * kMile / 640;

/// About four significant digits, in the largest of the ascending `units` that is no larger than the value.
std::string in_units(double value, std::initializer_list<Wording::Unit> units) {
    Wording::Unit unit = *units.begin();
    for (const Wording::Unit& larger : units) {
        unit = std::abs(value) >= larger.size ? larger : unit;
    }
    value /= unit.size;
    return (std::abs(value) >= 999.95 ? with_thousands(std::llround(value)) : fmt::format("{:.4g}", value))
        .append(unit.symbol);
}

} // namespace

Ruler::Ruler(std::shared_ptr<const Dem> dem, const Placement& placement) : dem_(std::move(dem)) {
    if (!placement.true_scale) {
        scene_cell_ = placement.cell_size(dem_->size);
        rise_ = placement.scale;
    }
}

glm::dvec2 Ruler::cell_size(glm::dvec2 cell) const {
    const Grid<glm::dvec2>& sizes = dem_->cell_sizes;
    if (scene_cell_ || sizes.columns() == 1) {
        return scene_cell_.value_or(sizes(0, 0));
    }
    const glm::dvec2 at =
        glm::clamp(cell / glm::dvec2(dem_->size - 1), 0.0, 1.0) * glm::dvec2(sizes.size() - 1);
    const glm::ivec2 knot = glm::min(glm::ivec2(at), sizes.size() - 2);
    const auto along = [&](int row) {
        return glm::mix(sizes(knot.x, row), sizes(knot.x + 1, row), at.x - knot.x);
    };
    return glm::mix(along(knot.y), along(knot.y + 1), at.y - knot.y);
}

double Ruler::distance(glm::dvec2 from, glm::dvec2 to) const {
    return glm::length((to - from) * cell_size((from + to) / 2.0));
}

Wording::Wording(const Ruler& ruler, Units units) {
    const Unit real = units == Units::Feet ? Unit{kFoot, " ft"} : Unit{1, " m"};
    const Unit scene{1, " units"};
    const Dem& dem = ruler.dem();
    vertical = dem.kind == HeightKind::Measured ? real : scene;
    level = ruler.in_metres() ? real : scene;
    decimals = ruler.elevation(dem.pyramid->stats().range.span()) < 100 ? 2 : 1;
}

std::string Wording::elevation(double value) const {
    return fmt::format("{:.{}f}{}", value / vertical.size, decimals, vertical.symbol);
}

Wording::Unit Wording::unit_for(double length) const {
    const Unit large = level.size == kFoot ? Unit{kMile, " mi"} : Unit{1000, " km"};
    return level.symbol != " units" && length >= large.size ? large : level;
}

std::string Wording::length(double value) const {
    return in_units(value, {unit_for(value)});
}

std::string Wording::area(double value) const {
    if (level.size == kFoot) {
        return in_units(value, {{kFoot * kFoot, " ft²"}, {kAcre, " acres"}, {kMile * kMile, " mi²"}});
    }
    return level.symbol == " m" ? in_units(value, {{1, " m²"}, {1e4, " ha"}, {1e6, " km²"}})
                                : in_units(value, {{1, " units²"}});
}

std::string Wording::volume(double value) const {
    if (level.size == kFoot) {
        return in_units(
            value,
            {{kFoot * kFoot * kFoot, " ft³"}, {kAcre * kFoot, " acre-ft"}, {kMile * kMile * kMile, " mi³"}});
    }
    return level.symbol == " m" ? in_units(value, {{1, " m³"}, {1e6, " million m³"}, {1e9, " km³"}})
                                : in_units(value, {{1, " units³"}});
}

} // namespace relievo
