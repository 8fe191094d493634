#pragma once

#include "analysis/products.hpp"
#include "core/strings.hpp"
#include "io/writers/vectors.hpp"
#include "terrain/cut.hpp"
#include "terrain/terrain.hpp"

namespace relievo {

/// An export of any Product but the terrain. Nothing is computed until it is written, and then a block at a
/// time.
class DataExport {
public:
    /// Throws an Error if the scene lacks what its product needs. It reads no file. `cut` may be null.
    DataExport(const std::shared_ptr<const Dem>& dem, const Scene& scene, const Cut* cut);

    [[nodiscard]] ReportRows report() const;
    [[nodiscard]] std::vector<std::string> notes() const;

    void write(const std::filesystem::path& file, const Progress& progress) const;

private:
    [[nodiscard]] Georeference place() const;
    [[nodiscard]] BandFormat band() const;
    /// `values` are those of `part` of the product.
    [[nodiscard]] Grid<float> within_cut(Grid<float> values, const CellRect& part) const;

    Product product_;
    GroundMetric metric_;
    CellRect rect_;
    Polygon outline_; ///< Of the cut. Empty if there is none.
    ProductLight light_;
    double unit_m_;
    double interval_ = 0;     ///< Of contours, in the unit that is written.
    std::vector<Mark> marks_; ///< With no elevations yet.
};

} // namespace relievo
