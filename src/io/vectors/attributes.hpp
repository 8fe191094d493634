// What a vector file says of its features, apart from where they lie.
#pragma once

#include "io/vectors/features.hpp"

#include <map>

class OGRFeature;
class OGRStyleTable;

namespace relievo {

/// From a field called name, label or title.
[[nodiscard]] std::string feature_name(const OGRFeature& feature);

/// From GeoJSON's simplestyle properties, or the styles of KML or DXF. `shared` may be null.
[[nodiscard]] FeatureStyle feature_style(const OGRFeature& feature, OGRStyleTable* shared);

/// Gathers the fields of one feature after another. Those of one name in several layers are one.
class FieldCollector {
public:
    void add(const OGRFeature& feature);
    [[nodiscard]] std::vector<Field> take() &&;

private:
    struct Column {
        std::map<std::string, int> values; ///< Each with its place in the order of arrival.
        std::vector<int> of_feature;
    };

    std::map<std::string, Column> columns_;
    std::size_t features_ = 0;
};

} // namespace relievo
