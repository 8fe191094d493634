#pragma once

#include "export/exporter.hpp"

namespace relievo {

/// The heights and the triangles of the part of a DEM that is exported, within the memory budget. It adds to
/// the export's report.
class SurfaceSource {
public:
    /// Both must outlive it. The export has its cut already.
    SurfaceSource(const ExportRequest& request, Export& result, Progress progress);

    [[nodiscard]] ExportRegion& region() { return region_; }
    [[nodiscard]] const MemoryBudget& budget() const { return budget_; }

    /// The DEM's size, or that of the first coarser level that fits.
    [[nodiscard]] glm::ivec2 affordable_size();
    [[nodiscard]] Grid<float> heights_at(glm::ivec2 size) const;
    /// Those of the fixed grid, or else at the affordable size.
    [[nodiscard]] Grid<float> mesh_heights();
    /// The same if they are in memory anyway, or else null.
    [[nodiscard]] const Grid<float>* resident_heights() const;

    /// Raises what lies under the water to its level, and returns the shores.
    Polygon flood(Grid<float>& heights) const;

    /// To the request's goal. Beyond a cut it is only rough.
    [[nodiscard]] Tin triangulated(const Grid<float>& heights, const QuadMask& footprint);
    /// The same, ending at the cut.
    [[nodiscard]] Tin cut_out(const Grid<float>& heights);

private:
    [[nodiscard]] std::size_t max_cells() const;
    /// A mesh's stated goal is held to the file's own cells, and not to any smoothing of them for the view.
    [[nodiscard]] bool own_cells() const;
    [[nodiscard]] const HeightSource& cells() const;
    [[nodiscard]] Tin refined(const Grid<float>& heights, const QuadMask& footprint);

    const ExportRequest* request_;
    const ExportSettings* settings_;
    Export* result_;
    MemoryBudget budget_;
    Progress progress_;
    ExportRegion region_;
};

} // namespace relievo
