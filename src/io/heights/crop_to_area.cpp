#include "io/heights/crop_to_area.hpp"

#include "core/error.hpp"
#include "geo/area.hpp"
#include "io/raster.hpp"
#include "io/sets/mosaic.hpp"
#include "scene/options/parse.hpp"

namespace relievo {
namespace {

class SeaLevel final : public HeightSource {
public:
    explicit SeaLevel(glm::ivec2 size) : size_(size) {}

    [[nodiscard]] glm::ivec2 size() const override { return size_; }
    [[nodiscard]] bool has_level(int /*level*/) const override { return true; }
    [[nodiscard]] Grid<float> read(int /*level*/, const CellRect& rect) const override {
        return {rect.size(), 0};
    }

private:
    glm::ivec2 size_;
};

/// The first and the last cell, which may lie outside the DEM.
Bounds cells_to_keep(const OpenedDem& dem, const Bounds& area, Surroundings surroundings) {
    const Georeference& place = dem.georeference;
    try {
        Bounds cells = cells_of_area(place, area);
        if (!cells.touches(place.footprint())) {
            throw Error(tr("it misses the area {}, as it covers {}", area_text(area),
                           area_text(rounded_area(area_of(place)))));
        }
        cells = surroundings == Surroundings::Nothing ? cells.intersection(place.footprint()) : cells;
        return {glm::ceil(cells.low - 1e-6), glm::floor(cells.high + 1e-6)};
    } catch (const Error& why) {
        throw file_error("open", dem.file, why.what());
    }
}

} // namespace

void crop_to_area(OpenedDem& dem, const Bounds& area, Surroundings surroundings) {
    const Bounds cells = cells_to_keep(dem, area, surroundings);
    if (std::min(cells.size().x, cells.size().y) < 1) {
        throw file_error("open", dem.file, tr("the area holds fewer than 2 x 2 of its cells"));
    }
    std::vector<MosaicTile> parts{{dem.georeference, dem.heights}};
    Georeference& place = dem.georeference;
    place.origin = place.to_map(CellPoint(cells.low));
    place.size = checked_size(dem.file, cells.size() + 1.0, kMaxStreamedCells);
    if (surroundings == Surroundings::Sea) {
        parts.push_back({place, std::make_shared<SeaLevel>(place.size)});
        dem.scaling.reset(); // Or a coast that ends in a wall of zeros would be doubted.
    }
    dem.heights = make_mosaic(place, parts);
    dem.notes.add(Topic::Area, tr("The area {} is used", area_text(area)), kRoutine);
}

} // namespace relievo
