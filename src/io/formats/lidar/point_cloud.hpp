#pragma once

#include "io/formats/lidar/las_points.hpp"
#include "io/raster.hpp"

namespace relievo {

/// The points of LAS and LAZ files, put on a grid as they are read: memory follows the grid and not the
/// points.
class PointCloud final : public DecodedRaster {
public:
    /// With `colours`, its bands are the red, green and blue of the highest points, and not heights.
    PointCloud(LasHeader file, const DemImport& import, bool colours);

    /// Takes over the other's file if the two have one CRS, so that no crack is left between them.
    bool absorb(const PointCloud& other);

    void load(const Progress& progress) override;

private:
    void lay_out(const Bounds& bounds);
    /// Calls `add(cell, point)` for those on the grid, one at a time. Returns the bounds of them all.
    Bounds for_each_point(const auto& add, const Progress& progress) const;
    void load_heights(bool trust_bounds, const Progress& progress);
    void load_colours(const Progress& progress);
    [[nodiscard]] std::uint64_t total(std::uint64_t LasHeader::* count) const;

    std::vector<LasHeader> files_;
    std::optional<Returns> returns_;
    std::optional<double> asked_spacing_;
    bool colours_;
    Bounds bounds_;
    bool coarsened_ = false; ///< Whether the points would bear a finer grid than the largest automatic one.
};

/// Null for any other kind of file.
[[nodiscard]] std::unique_ptr<Raster> open_point_cloud(const InputFile& file, const DemImport& import,
                                                       bool colours);

/// Whether it is a sound lidar file whose points have colours. Many have the fields, and leave them black.
[[nodiscard]] bool is_coloured_cloud(const std::filesystem::path& file);

/// Leaves one of the Attempts for all the clouds of each CRS.
void join_point_clouds(auto& attempts) {
    std::vector<PointCloud*> kept;
    std::erase_if(attempts, [&](const auto& attempt) {
        auto* cloud = dynamic_cast<PointCloud*>(attempt.raster.get());
        if (cloud == nullptr) {
            return false;
        }
        const bool joined = std::ranges::any_of(kept, [&](PointCloud* each) { return each->absorb(*cloud); });
        if (!joined) {
            kept.push_back(cloud);
        }
        return joined;
    });
}

} // namespace relievo
