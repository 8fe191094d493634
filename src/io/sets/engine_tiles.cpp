#include "io/sets/engine_tiles.hpp"

#include "core/geometry.hpp"
#include "core/heights.hpp"
#include "core/translation.hpp"
#include "io/names.hpp"
#include "io/sets/seams.hpp"

#include <regex>

namespace relievo {
namespace {

/// A loaded raster of unsigned samples, with the type and the white of `like`.
class DeepenedRaster final : public Raster {
public:
    DeepenedRaster(std::unique_ptr<Raster> raster, const Band& like)
        : raster_(std::move(raster)), gain_(like.white() / raster_->header.bands.front().white()) {
        header = raster_->header;
        header.mirror = glm::bvec2(false);
        for (Band& band : header.bands) {
            band.type = like.type;
            band.max_value = like.max_value;
        }
    }

private:
    [[nodiscard]] Grid<float> read_stored(int band, int overview, const CellRect& rect) const override {
        Grid<float> values = raster_->read(band, overview, rect);
        std::ranges::for_each(values.cells(), [this](float& value) { value *= gain_; });
        return values;
    }

    std::unique_ptr<Raster> raster_;
    float gain_;
};

void give_one_depth(std::vector<std::unique_ptr<Raster>>& tiles) {
    const auto band_in = [](const auto& tile) -> const Band& { return tile->header.bands.front(); };
    const auto is_grey = [](const Band& band) {
        return band.is_unsigned() && band.palette.empty() && band.scale == 1 && band.unit.empty();
    };
    if (!std::ranges::all_of(tiles, is_grey, band_in)) {
        return;
    }
    const Band deepest = band_in(
        *std::ranges::max_element(tiles, {}, [&](const auto& tile) { return band_in(tile).white(); }));
    for (auto& tile : tiles) {
        if (band_in(tile).white() < deepest.white()) {
            tile = std::make_unique<DeepenedRaster>(std::move(tile), deepest);
        }
    }
}

class JoinedRaster final : public Raster {
public:
    explicit JoinedRaster(std::vector<std::unique_ptr<Raster>> tiles) : tiles_(std::move(tiles)) {
        NumberedTiles numbered;
        Bounds numbers;
        for (const auto& raster : tiles_) {
            const glm::ivec2 tile = engine_tile(raster->header.file).value().tile;
            numbered[{tile.x, tile.y}] = raster.get();
            numbers.include(glm::dvec2(tile));
        }
        header = tiles_.front()->header;
        const glm::ivec2 side = header.size;
        const bool upwards = numbered_upwards(numbered).value_or(false);
        const bool shared = share_edges(numbered, upwards).value_or(side.x % 2 == 1);
        const glm::ivec2 stride = side - (shared ? 1 : 0);
        const glm::dvec2 count = numbers.size() + 1.0;
        if (count.x * count.y > 64.0 * static_cast<double>(tiles_.size())) {
            throw file_error("open", header.file,
                             tr("the numbers in its name and in those of the other tiles lie too far apart"));
        }
        header.size = checked_size(header.file, numbers.size() * glm::dvec2(stride) + glm::dvec2(side),
                                   kMaxStreamedCells);
        header.overviews.clear();
        header.mirror = glm::bvec2(false);
        for (const auto& [at, raster] : numbered) {
            const glm::ivec2 corner =
                stride * glm::ivec2(at.first - numbers.low.x,
                                    upwards ? numbers.high.y - at.second : at.second - numbers.low.y);
            parts_.emplace_back(raster, CellRect{corner, corner + side});
        }
        header.notes.add(Topic::Files,
                         tr("{} tiles joined by the x and y in their names, with y counting {}{}",
                            tiles_.size(), upwards ? tr_in("counting", "up") : tr_in("counting", "down"),
                            shared ? tr(" and their edges shared") : ""));
    }

private:
    [[nodiscard]] Grid<float> read_stored(int band, int /*overview*/, const CellRect& rect) const override {
        Grid<float> values(rect.size(), kVoid);
        for (const auto& [raster, covers] : parts_) {
            if (const CellRect shared = covers.clipped(rect); !shared.empty()) {
                values.paste(raster->read(band, kFullSize, shared.moved(-covers.begin)),
                             full_rect(shared.size()), shared.begin - rect.begin);
            }
        }
        return values;
    }

    std::vector<std::unique_ptr<Raster>> tiles_;
    std::vector<std::pair<const Raster*, CellRect>> parts_;
};

} // namespace

std::optional<EngineTile> engine_tile(const std::filesystem::path& file) {
    static const std::regex pattern(
        R"((^|[^a-z])(x|y|c|r|col|row)_?(-?\d{1,4})[_ -]?(x|y|c|r|col|row)_?(-?\d{1,4})(?!\d))",
        std::regex::icase);
    const std::string name = file.filename().string();
    std::smatch match;
    const auto across = [&](int group) { return has_word(match.str(group), "x c col"); };
    if (!std::regex_search(name, match, pattern) || across(2) == across(4)) {
        return std::nullopt;
    }
    const glm::ivec2 numbers(std::stoi(match[3]), std::stoi(match[5]));
    return EngineTile{(file.parent_path() / (match.prefix().str() + "*" + match.suffix().str())).string(),
                      across(2) ? numbers : glm::ivec2(numbers.y, numbers.x)};
}

bool in_one_set(const std::filesystem::path& a, const std::filesystem::path& b) {
    const auto first = engine_tile(a);
    const auto second = first ? engine_tile(b) : std::nullopt;
    return first && second && first->set == second->set;
}

std::unique_ptr<Raster> join_engine_set(std::vector<std::unique_ptr<Raster>> tiles, bool measured) {
    if (!measured) {
        give_one_depth(tiles);
    }
    return std::make_unique<JoinedRaster>(std::move(tiles));
}

} // namespace relievo
