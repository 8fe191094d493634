#include "terrain/data/dem_pair.hpp"

#include "core/translation.hpp"
#include "geo/geodesy.hpp"
#include "terrain/data/data_raster.hpp"

namespace relievo {
namespace {

Error cannot_compare(const Dem& before, const Dem& after, std::string_view why) {
    return Error{tr("Cannot compare {} with {}: {}.", before.name, after.name, why)};
}

PlacedGrid placed_on(const Dem& before, const std::shared_ptr<const Dem>& dem) {
    const Georeference& ground = before.georeference;
    if (dem->kind != before.kind) {
        throw cannot_compare(before, *dem,
                             tr("one has elevations, and the other is a heightmap with no units"));
    }
    const bool located = ground.located && dem->georeference.located;
    if (!located && dem->size != before.size) {
        throw cannot_compare(before, *dem,
                             tr("with no georeferencing, they must have the same number of cells"));
    }
    std::optional<PlacedGrid> grid;
    try {
        grid = PlacedGrid::of(located ? dem->georeference : ground, ground,
                              [dem](int level, const CellRect& rect) { return dem->read(level, rect); });
    } catch (const Error& why) {
        throw cannot_compare(before, *dem, why.what());
    }
    return grid ? *grid : throw cannot_compare(before, *dem, tr("they do not overlap"));
}

/// Whether most heights of one are those of the other in feet.
bool in_feet_and_metres(const Grid<float>& first, const Grid<float>& second) {
    int votes = 0;
    for (std::size_t i = 0; i < first.cells().size(); ++i) {
        if (const double ratio = second.cells()[i] / first.cells()[i]; std::isnormal(ratio)) {
            votes += std::abs((std::min(ratio, 1 / ratio) / kFoot) - 1) < 0.05 ? 1 : -1;
        }
    }
    return votes > 0;
}

class SwipedHeights final : public HeightSource {
public:
    SwipedHeights(std::shared_ptr<const DemPair> pair, const Comparison& comparison)
        : pair_(std::move(pair)), comparison_(comparison) {}

    [[nodiscard]] glm::ivec2 size() const override { return pair_->before().size; }
    [[nodiscard]] bool has_level(int level) const override { return level <= level_within(size(), 16); }

    [[nodiscard]] Grid<float> read(int level, const CellRect& rect) const override {
        Grid<float> heights = pair_->before().pyramid->read(level, rect).heights;
        const double spacing = 1 << level;
        const int seam = static_cast<int>(std::ceil(comparison_.swipe * size().x / spacing));
        for (const CellRect& block :
             blocks_of({{std::max(seam, rect.begin.x), rect.begin.y}, rect.end}, {256, 256})) {
            const Grid<float> after =
                pair_->after_at(SampleGrid{.spacing = glm::dvec2(spacing)}.part(block), comparison_.shift);
            for (int y = 0; y < after.rows(); ++y) {
                const auto row =
                    heights.row(block.begin.y - rect.begin.y + y).subspan(block.begin.x - rect.begin.x);
                std::ranges::transform(after.row(y), row, row.begin(), [](float second, float first) {
                    return is_void(second) ? first : second;
                });
            }
        }
        return heights;
    }

private:
    std::shared_ptr<const DemPair> pair_;
    Comparison comparison_;
};

} // namespace

DemPair::DemPair(std::shared_ptr<const Dem> before, std::shared_ptr<const Dem> after)
    : before_(std::move(before)), after_(std::move(after)), before_grid_(placed_on(*before_, before_)),
      after_grid_(placed_on(*before_, after_)) {
    summarise();
    add_notes();
}

void DemPair::summarise() {
    const CellRect rect = overlap();
    const double spacing = std::max(1.0, std::sqrt(static_cast<double>(area(rect.size())) / 200'000));
    const SampleGrid samples{rect.begin, glm::dvec2(spacing),
                             glm::ivec2(glm::dvec2(rect.size() - 1) / spacing) + 1};
    const Grid<float> differences = difference(samples, {});
    const auto valid = static_cast<double>(area(samples.size) - count_voids(differences.cells()));
    if (valid == 0) {
        throw cannot_compare(*before_, *after_, tr("they do not overlap where both have heights"));
    }
    const Grid<float> after = after_at(samples, {});
    summary_ = {usual_range(differences, 0.01), range_of(after.cells()),
                std::min(1.0, valid * spacing * spacing /
                                  (static_cast<double>(area(before_->size)) *
                                   before_->pyramid->stats().valid_fraction)),
                in_feet_and_metres(before_at(samples), after)};
}

void DemPair::add_notes() {
    const Georeference& first = before_->georeference;
    const Georeference& second = after_->georeference;
    const std::string first_datum = vertical_datum(first);
    const std::string second_datum = vertical_datum(second);
    if (first_datum != second_datum) {
        const auto named = [](const std::string& datum) {
            return datum.empty() ? tr("a datum that is not named") : datum;
        };
        const bool known = !first_datum.empty() && !second_datum.empty();
        notes_.add(Topic::HeightUnit,
                   tr("The vertical datums {}: the first counts from {}, and the second from "
                      "{}. Heights are not converted",
                      known ? tr("differ") : tr("may differ"), named(first_datum), named(second_datum)),
                   known ? kWarning : kNotable);
    }
    if (first.located && second.located && !Reprojection(first, second).affine()) {
        notes_.add(Topic::Crs, tr("The second DEM is reprojected from {}",
                                  second.crs.empty() ? tr("degrees") : second.crs));
    }
    if (division() > 1) {
        notes_.add(Topic::Gridding,
                   tr("The second DEM is finer, so each cell of the first is divided {0} × {0}. Detail that "
                      "the first lacks counts as change",
                      division()));
    }
    if (summary_.other_unit) {
        notes_.add(Topic::HeightUnit,
                   tr("The heights of one DEM are about 3.28 times the other's, as if they were feet"),
                   kWarning);
    }
    if (summary_.covered < 0.95) {
        notes_.add(Topic::Files, tr("The second DEM covers {:.2g}% of the first", 100 * summary_.covered));
    }
}

CellRect DemPair::overlap() const {
    const Bounds cells = after_grid_.cover().intersection(before_->georeference.footprint());
    return CellRect{glm::floor(cells.low), glm::ivec2(glm::ceil(cells.high)) + 1}.clipped(
        full_rect(before_->size));
}

glm::dvec2 DemPair::in_cells(const glm::dvec3& shift) const {
    return glm::dvec2(shift.x, -shift.y) / before_->georeference.cell_m.value_or(glm::dvec2(1));
}

Grid<float> DemPair::after_at(SampleGrid samples, const glm::dvec3& shift) const {
    samples.first += in_cells(shift);
    Grid<float> heights = after_grid_.sample(samples);
    std::ranges::for_each(heights.cells(),
                          [rise = static_cast<float>(shift.z)](float& height) { height -= rise; });
    return heights;
}

double DemPair::after_at(CellPoint cell, const glm::dvec3& shift) const {
    return after_grid_.at(CellPoint(cell + in_cells(shift)), PlacedGrid::Filter::Bilinear) - shift.z;
}

Grid<float> DemPair::difference(const SampleGrid& samples, const glm::dvec3& shift) const {
    Grid<float> heights = after_at(samples, shift);
    const Grid<float> first = before_at(samples);
    std::ranges::transform(heights.cells(), first.cells(), heights.cells().begin(), std::minus());
    return heights;
}

std::shared_ptr<const Pyramid> swiped(std::shared_ptr<const DemPair> pair, const Comparison& comparison,
                                      const Progress& progress) {
    constexpr std::size_t kBudget = 4 << 20; // Finer levels come from the two DEMs' own.
    return std::make_shared<Pyramid>(std::make_shared<SwipedHeights>(std::move(pair), comparison),
                                     PyramidOptions{.budget = kBudget}, progress);
}

} // namespace relievo
