#include "terrain/unit_formatter.hpp"

#include "core/strings.hpp"
#include "core/translation.hpp"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

namespace relievo {
namespace {

constexpr double kMile = 5280 * kFoot;
constexpr double kAcre = kMile * kMile / 640;

Unit scene_unit() {
    return {1, tr(" units")};
}

} // namespace

/// About four significant digits, in the largest of the ascending `units` that is no larger than the value.
std::string UnitFormatter::in_units(double value, std::initializer_list<Unit> units) const {
    Unit unit = *units.begin();
    if (precise_) {
        return fmt::format("{:.3f}{}", value / unit.size, unit.symbol);
    }
    for (const Unit& larger : units) {
        unit = std::abs(value) >= larger.size ? larger : unit;
    }
    value /= unit.size;
    return (std::abs(value) >= 999.95 ? with_thousands(std::llround(value)) : fmt::format("{:.4g}", value))
        .append(unit.symbol);
}

Unit height_unit(const Dem& dem, Units units) {
    return dem.kind == HeightKind::Measured ? ground_unit(units) : Unit();
}

Unit ground_unit(Units units, double length) {
    if (units == Units::Feet) {
        return length < kMile ? Unit{kFoot, " ft"} : Unit{kMile, " mi"};
    }
    return length < 1000 ? Unit{1, " m"} : Unit{1000, " km"};
}

UnitFormatter::UnitFormatter(const GroundMetric& metric, Units units)
    : units_(metric.in_metres() ? std::optional(units) : std::nullopt),
      vertical_(metric.dem().kind == HeightKind::Measured ? ground_unit(units) : scene_unit()),
      decimals_(metric.elevation(metric.dem().pyramid->stats().range.span()) < 100 ? 2 : 1) {}

UnitFormatter UnitFormatter::precise() const {
    UnitFormatter exact = *this;
    exact.decimals_ = 3;
    exact.precise_ = true;
    return exact;
}

std::string UnitFormatter::angle(double degrees) const {
    return precise_ ? fmt::format("{:.4f} °", degrees) : fmt::format("{:.1f}°", degrees);
}

std::string UnitFormatter::grade(double slope) const {
    return precise_ ? fmt::format("{:.3f} %", 100 * slope)
                    : fmt::format("{:.1f}%, {}", 100 * slope, angle(glm::degrees(std::atan(slope))));
}

Unit UnitFormatter::horizontal(double length) const {
    return units_ ? ground_unit(*units_, length) : scene_unit();
}

std::string UnitFormatter::elevation(double value) const {
    return fmt::format("{:.{}f}{}", value / vertical_.size, decimals_, vertical_.symbol);
}

std::string UnitFormatter::length(double value) const {
    return in_units(value, {horizontal(), horizontal(value)});
}

std::string UnitFormatter::area(double value) const {
    if (units_ == Units::Feet) {
        return in_units(value, {{kFoot * kFoot, " ft²"}, {kAcre, tr(" acres")}, {kMile * kMile, " mi²"}});
    }
    return units_ ? in_units(value, {{1, " m²"}, {1e4, " ha"}, {1e6, " km²"}})
                  : in_units(value, {{1, tr(" units²")}});
}

std::string UnitFormatter::volume(double value) const {
    if (units_ == Units::Feet) {
        return in_units(value, {{kFoot * kFoot * kFoot, " ft³"},
                                {kAcre * kFoot, tr(" acre-ft")},
                                {kMile * kMile * kMile, " mi³"}});
    }
    return units_ ? in_units(value, {{1, " m³"}, {1e6, tr(" million m³")}, {1e9, " km³"}})
                  : in_units(value, {{1, tr(" units³")}});
}

} // namespace relievo
