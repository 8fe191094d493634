#include "io/sets/engine_tiles.hpp"

#include "core/geometry.hpp"
#include "core/heights.hpp"
#include "core/translation.hpp"
#include "io/names.hpp"
#include "io/sets/seams.hpp"

#include <regex>

namespace relievo {
namespace {

float white_of(const Raster& raster) {
    const Band& band = raster.header.bands.front();
    return band.is_unsigned() ? band.white() : 1;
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
        header.bands = (*std::ranges::max_element(tiles_, {}, [](const auto& tile) {
                           return white_of(*tile);
                       }))->header.bands;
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
                Grid<float> part = raster->read(band, kFullSize, shared.moved(-covers.begin));
                if (const float gain = white_of(*this) / white_of(*raster); gain != 1) {
                    std::ranges::for_each(part.cells(), [=](float& value) { value *= gain; });
                }
                values.paste(part, full_rect(shared.size()), shared.begin - rect.begin);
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

std::unique_ptr<Raster> join_engine_set(std::vector<std::unique_ptr<Raster>> tiles) {
    return std::make_unique<JoinedRaster>(std::move(tiles));
}

} // namespace relievo
