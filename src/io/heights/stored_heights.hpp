#pragma once

#include "io/raster.hpp"
#include "io/source.hpp"

#include <map>

namespace relievo {

/// From stored values to heights, in the order that the steps apply.
struct HeightDecoding {
    std::array<int, 3> bands{}; ///< Only the first, unless there is an encoding.
    std::optional<Encoding> encoding;
    std::vector<float> palette; ///< The brightness of each entry, if heights are that.
    std::optional<float> nodata;
    bool guess_voids = false;
    std::optional<int> alpha; ///< The band whose zeros are voids.
    double scale = 1;
    double offset = 0;
};

/// The heights in one raster, read when asked for.
class StoredHeights final : public HeightSource {
public:
    StoredHeights(std::unique_ptr<const Raster> raster, HeightDecoding decoding,
                  std::shared_ptr<VoidMarkers> markers);

    [[nodiscard]] glm::ivec2 size() const override { return raster_->header.size; }
    [[nodiscard]] bool has_level(int level) const override {
        return level == 0 || overview_of_level_.contains(level);
    }
    [[nodiscard]] Grid<float> read(int level, const CellRect& rect) const override;

private:
    [[nodiscard]] Grid<float> decode(int overview, const CellRect& rect) const;

    std::unique_ptr<const Raster> raster_;
    HeightDecoding decoding_;
    std::shared_ptr<VoidMarkers> markers_;
    std::map<int, int> overview_of_level_;
};

} // namespace relievo
