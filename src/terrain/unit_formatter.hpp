#pragma once

#include "scene/look.hpp"
#include "terrain/ground_metric.hpp"

#include <string>

namespace relievo {

struct Unit {
    double size = 1;         ///< In metres, or whatever else is stored.
    std::string_view symbol; ///< With a space before it.
};

/// The unit in which to show a DEM's heights. A heightmap's grey has no symbol.
[[nodiscard]] Unit height_unit(const Dem& dem, Units units);

/// Metres or feet, or for a `length` that reaches one, kilometres or miles.
[[nodiscard]] Unit ground_unit(Units units, double length = 0);

/// Puts a GroundMetric's results into words, with their units.
class UnitFormatter {
public:
    UnitFormatter(const GroundMetric& metric, Units units);

    /// One for a table of results: in whole units with no grouping, to a thousandth, and with a space before
    /// every symbol.
    [[nodiscard]] UnitFormatter precise() const;
    [[nodiscard]] bool is_precise() const { return precise_; }

    [[nodiscard]] std::string angle(double degrees) const;
    /// From rise over run.
    [[nodiscard]] std::string grade(double slope) const;
    [[nodiscard]] std::string elevation(double value) const;
    [[nodiscard]] std::string length(double value) const;
    [[nodiscard]] std::string area(double value) const;
    [[nodiscard]] std::string volume(double value) const;

    [[nodiscard]] Unit vertical() const { return vertical_; }
    /// See ground_unit().
    [[nodiscard]] Unit horizontal(double length = 0) const;

private:
    [[nodiscard]] std::string in_units(double value, std::initializer_list<Unit> units) const;

    std::optional<Units> units_; ///< Empty for scene units.
    Unit vertical_;
    int decimals_; ///< Of an elevation.
    bool precise_ = false;
};

} // namespace relievo
