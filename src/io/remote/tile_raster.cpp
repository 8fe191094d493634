#include "io/remote/tile_raster.hpp"

#include "core/strings.hpp"
#include "core/tasks/parallel.hpp"
#include "core/translation.hpp"
#include "geo/area.hpp"
#include "io/heights/encoded_heights.hpp"
#include "io/remote/http_client.hpp"
#include "io/remote/tile_server.hpp"

namespace relievo {
namespace {

using Tiles = std::vector<std::unique_ptr<Raster>>;

/// What a server turns out to have of a part of the web map.
struct Coverage {
    int zoom = 0;    ///< The finest.
    int coarser = 0; ///< How many zooms above that it has too.
    Tiles samples;   ///< At the finest. Never empty.
};

/// In pixels at the finest zoom.
double longer_side(const Bounds& part, const Coverage& coverage) {
    return std::ldexp(std::max(part.size().x, part.size().y) * side_of_tile(*coverage.samples.front()),
                      coverage.zoom);
}

/// Those of the tiles at some `places`, in fractions of `part`, that the server has.
Tiles probe(const OnlineSource& source, const Bounds& part, int zoom,
            std::initializer_list<glm::dvec2> places) {
    std::vector<glm::ivec2> keys;
    for (const glm::dvec2 place : places) {
        const glm::ivec2 key(glm::mix(part.low, part.high, place) * std::exp2(zoom));
        keys.insert(keys.end(), std::ranges::count(keys, key) == 0 ? 1 : 0, key);
    }
    Tiles tiles(keys.size());
    concurrent_for(
        static_cast<int>(keys.size()), [&](int i) { tiles[i] = fetch_tile(source, zoom, keys[i]); },
        HttpClient::kMaxConnections);
    std::erase(tiles, nullptr);
    return tiles;
}

Tiles probe(const OnlineSource& source, const Bounds& part, int zoom) {
    Tiles middle = probe(source, part, zoom, {{0.5, 0.5}});
    return !middle.empty() ? std::move(middle)
                           : probe(source, part, zoom, {{0.2, 0.2}, {0.8, 0.2}, {0.2, 0.8}, {0.8, 0.8}});
}

/// Many sources have their finer zooms only in places, and a user's own set may have only one.
Coverage find_finest(const OnlineSource& source, const Bounds& part, int zoom) {
    const auto has = [&](std::string_view key) { return source.address.find(key) != std::string::npos; };
    if (!has("{x}") || !(has("{y}") || has("{-y}"))) {
        throw NetworkError(source.address, tr("a template needs {z}, {x} and {y}"));
    }
    Coverage found{zoom, 0, probe(source, part, zoom)};
    while (found.samples.empty() && found.zoom > source.min_zoom) {
        found.samples = probe(source, part, --found.zoom);
    }
    if (found.samples.empty()) {
        throw NetworkError(
            source.address,
            tr("the server has no tiles of this area at zooms {} to {} (HTTP 404)", found.zoom, zoom));
    }
    constexpr double kFewestPixels = 8;
    if (found.zoom < zoom && longer_side(part, found) < kFewestPixels) {
        throw NetworkError(
            source.address,
            tr("the server has only zoom {} here, which is too coarse to show this area", found.zoom));
    }
    return found;
}

Coverage find_coverage(const OnlineSource& source, const Bounds& part, int zoom) {
    Coverage found = find_finest(source, part, zoom);
    constexpr double kSmallestSide = 128;
    const double side = longer_side(part, found);
    const int wanted = std::clamp(static_cast<int>(std::log2(side / kSmallestSide)), 0,
                                  std::max(0, found.zoom - source.min_zoom));
    std::vector<int> present(wanted);
    concurrent_for(
        wanted, [&](int i) { present[i] = probe(source, part, found.zoom - 1 - i).empty() ? 0 : 1; },
        HttpClient::kMaxConnections);
    found.coarser = static_cast<int>(std::ranges::find(present, 0) - present.begin());
    return found;
}

template <class Pixel>
class TileRaster final : public Raster {
public:
    TileRaster(const std::filesystem::path& file, const OnlineSource& source, const Bounds& part,
               const Coverage& coverage)
        : server_(source, side_of_tile(*coverage.samples.front())), zoom_(coverage.zoom) {
        // In whole pixels of the coarsest overview, so that every overview lines up with its tiles.
        const double world = std::ldexp(side_of_tile(*coverage.samples.front()), zoom_);
        const double unit = std::exp2(coverage.coarser);
        const glm::dvec2 begin = glm::floor(part.low * world / unit + 1e-6) * unit;
        const glm::dvec2 end = glm::max(glm::ceil(part.high * world / unit - 1e-6) * unit, begin + unit);
        if (std::max(end.x, end.y) >= std::numeric_limits<int>::max() / 2.0) {
            throw file_error("open", file, tr("zoom {} is too fine for tiles of this size", zoom_));
        }
        corner_ = begin;
        const glm::dvec2 north_west = (begin / world - 0.5) * (2 * kMercatorReach);
        header = {.file = file,
                  .format = tr("Web map tiles"),
                  .size = checked_size(file, end - begin, kMaxStreamedCells),
                  .frame =
                      MapFrame::from({north_west.x, -north_west.y}, glm::dvec2(2 * kMercatorReach / world)),
                  .remote = true,
                  .credit = source.credit};
        header.frame->crs = kWebMercator;
        for (int level = 1; level <= coverage.coarser; ++level) {
            header.overviews.push_back(header.size >> level);
        }
    }

private:
    [[nodiscard]] Grid<float> read_stored(int band, int overview, const CellRect& rect) const override {
        const int level = overview + 1;
        Grid<Pixel> pixels = server_.read(zoom_ - level, rect.moved(corner_ >> level));
        if constexpr (std::is_same_v<Pixel, float>) {
            return pixels;
        } else {
            auto plane = Grid<float>::unfilled(pixels.size());
            std::ranges::transform(pixels.cells(), plane.cells().begin(),
                                   [=](Rgba pixel) { return pixel[band]; });
            return plane;
        }
    }

    TileServer<Pixel> server_;
    int zoom_;
    glm::ivec2 corner_{0}; ///< Its first pixel among the world's.
};

EncodingGuess guess_encoding(const Tiles& samples) {
    std::vector<const Raster*> set;
    std::ranges::transform(samples, std::back_inserter(set), &std::unique_ptr<Raster>::get);
    return detect_encoding(set);
}

/// From the user, from the source's row, or else from the colours.
std::optional<Encoding> settle_encoding(const std::filesystem::path& file, const OnlineSource& source,
                                        const Tiles& samples, ImportNotes& notes) {
    if (samples.front()->header.bands.front().type != SampleType::UInt8) {
        return std::nullopt;
    }
    const EncodingGuess guess = source.encoding ? EncodingGuess{*source.encoding} : guess_encoding(samples);
    if (!source.encoding && !is_encoded(guess.encoding)) {
        throw file_error(
            "open", file,
            tr("its colours do not look like heights. If they are, name their encoding with --encoding"));
    }
    add_doubt(guess, notes);
    notes.add(Topic::Encoding, tr("Colours decoded as {} heights", title_of(guess.encoding)),
              source.encoding ? kRoutine : kNotable);
    return guess.encoding;
}

} // namespace

int zoom_for(const OnlineSource& source, const Bounds& area, int max_side) {
    const glm::dvec2 size = to_web_map(area).size() * static_cast<double>(source.tile_size);
    return static_cast<int>(
        std::clamp<double>(std::log2(max_side / std::max(size.x, size.y)), source.min_zoom, source.max_zoom));
}

int elevation_zoom(const OnlineSource& source, const Bounds& area, std::optional<int> chosen) {
    const int zoom = chosen ? std::clamp(*chosen, source.min_zoom, source.max_zoom)
                            : zoom_for(source, area, kElevationSide);
    const glm::dvec2 cells = to_web_map(area).size() * std::ldexp(source.tile_size, zoom);
    if (const double side = std::max(cells.x, cells.y); side > kMaxElevationSide) {
        throw Error(tr("At zoom {} the area has {} cells a side, and the limit is {}. Choose a "
                       "smaller area or a coarser zoom.",
                       zoom, with_thousands(std::llround(side)), with_thousands(kMaxElevationSide)));
    }
    return zoom;
}

double finest_world_size(const OnlineSource& source, const Bounds& area, int zoom) {
    const Coverage found = find_finest(source, to_web_map(area), zoom);
    return std::ldexp(side_of_tile(*found.samples.front()), found.zoom);
}

std::unique_ptr<Raster> open_elevation_tiles(const std::filesystem::path& file, const DemImport& import) {
    const Bounds& area = import.area.value();
    OnlineSource source = Catalogue::load().source_of(file, import);
    const int zoom = elevation_zoom(source, area, import.zoom);
    const Coverage coverage = find_coverage(source, to_web_map(area), zoom);
    ImportNotes notes;
    source.encoding = settle_encoding(file, source, coverage.samples, notes);
    const bool short_of_it = coverage.zoom < import.zoom.value_or(zoom);
    notes.add(Topic::Area,
              tr("Tiles of zoom {} from {}{}", coverage.zoom, host_of(file),
                 short_of_it ? tr(", which has no finer ones here") : ""),
              short_of_it ? kNotable : kRoutine);

    auto raster = std::make_unique<TileRaster<float>>(file, source, to_web_map(area), coverage);
    raster->header.bands = {{.name = "elevation", .unit = "m"}};
    raster->header.notes = notes;
    return raster;
}

std::unique_ptr<Raster> open_imagery_tiles(const std::filesystem::path& file, const Bounds& area,
                                           int max_side) {
    const OnlineSource source = Catalogue::load().source_of(file);
    const Bounds part = to_web_map(area);
    const Coverage coverage = find_coverage(source, part, zoom_for(source, area, max_side));
    auto raster = std::make_unique<TileRaster<Rgba>>(file, source, part, coverage);
    if (source.name.empty() && guess_encoding(coverage.samples).encoding == Encoding::Terrarium) {
        raster->header.notes.warn(
            Topic::TextureFiles,
            tr("These tiles look like Terrarium heights, not like imagery. Open them as the DEM instead"));
    }
    for (const Band::Role role : {Band::Role::Red, Band::Role::Green, Band::Role::Blue, Band::Role::Alpha}) {
        raster->header.bands.push_back({SampleType::UInt8, role});
    }
    return raster;
}

} // namespace relievo
