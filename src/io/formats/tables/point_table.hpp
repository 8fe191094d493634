#pragma once

#include "io/formats/tables/gridding.hpp"
#include "io/formats/tables/table_layout.hpp"

namespace relievo {

/// XYZ or CSV points, put on a grid. GDAL's reader takes only a sorted grid of bare numbers.
class PointTable final : public DecodedRaster {
public:
    PointTable(const std::filesystem::path& file, TableLayout layout, DemImport import);

    /// The first half of load(), for a caller that may join tables before they are gridded.
    void read_rows(const Progress& progress);

    /// Where its points lie, once they are read. Empty if they lie on a grid of their own.
    [[nodiscard]] const Bounds& scattered_over() const { return scattered_over_; }

    /// Whether the points of both are scattered, in the same units, and near enough to be one survey.
    [[nodiscard]] bool continues_in(const PointTable& other) const;
    /// Takes over its points, so that no crack is left between the two.
    void absorb(PointTable& other);

    void load(const Progress& progress) override;

private:
    void drop_strays();
    /// Returns the doubt that remains, if any.
    [[nodiscard]] std::string settle_axis_order();
    [[nodiscard]] std::string column(int axis) const;
    void keep(Gridded grid);

    TableLayout layout_;
    DemImport import_;
    bool read_ = false;
    TablePoints points_; ///< Until they are gridded.
    Bounds scattered_over_;
    Bounds own_bounds_; ///< Without the tables that it has absorbed.
    int tables_ = 1;
};

} // namespace relievo
