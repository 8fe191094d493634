#pragma once

#include "core/image.hpp"
#include "core/polygon.hpp"

#include <optional>
#include <string>

namespace relievo {

/// What a file says of how to draw a feature.
struct FeatureStyle {
    std::optional<Rgba> stroke; ///< Also the colour of a point.
    std::optional<Rgba> fill;
    std::optional<float> width_px;
};

/// Whether a line ends where it starts, and so may stand for a ring.
[[nodiscard]] inline bool is_closed(const CellPoints& line) {
    return line.size() > 3 && distance(line.front(), line.back()) < 1e-6;
}

struct Feature {
    enum class Kind : std::uint8_t { Point, Line, Outline };

    Kind kind = Kind::Point;
    std::string name;
    Polygon parts; ///< Its points, lines or rings. A ring ends on its first point.
    Bounds bounds;
    FeatureStyle style;
};

/// One attribute of the features.
struct Field {
    static constexpr int kMissing = -1;

    std::string name;
    std::vector<std::string> values; ///< Each once, in order.
    std::vector<double> numbers;     ///< The same as numbers, if they all are. Otherwise empty.
    std::vector<int> of_feature;     ///< The index of each feature's value.

    [[nodiscard]] std::string text_of(std::size_t feature) const {
        return of_feature[feature] != kMissing ? values[of_feature[feature]] : "";
    }
};

/// A vector file, in the cells of one DEM.
struct Features {
    std::vector<Feature> all;
    std::vector<Field> fields;
    bool has_polygons = false;
    bool has_own_fill = false; ///< Whether the file fills any of them.

    /// In any case. Null if there is none.
    [[nodiscard]] const Field* field(std::string_view name) const;

    /// Such as "2 lines, 14 points".
    [[nodiscard]] std::string summary() const;
};

} // namespace relievo
