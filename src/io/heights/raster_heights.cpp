#include "io/heights/raster_heights.hpp"

#include "core/strings.hpp"
#include "core/translation.hpp"
#include "io/heights/encoded_heights.hpp"
#include "io/heights/stored_heights.hpp"
#include "io/heights/web_tiles.hpp"
#include "io/locate.hpp"
#include "io/names.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace relievo {
namespace {

/// A band with no name goes by its number.
std::vector<std::string> band_names(const RasterHeader& header) {
    std::vector<std::string> names;
    for (const Band& band : header.bands) {
        const bool usable = !band.name.empty() && std::ranges::count(names, band.name) == 0;
        names.push_back(usable ? band.name : std::to_string(names.size() + 1));
    }
    return names;
}

void choose_colours(Raster& raster, const std::array<int, 3>& bands, const DemImport& import,
                    HeightDecoding& decoding) {
    RasterHeader& header = raster.header;
    decoding.bands = bands;
    const EncodingGuess guess =
        import.encoding ? EncodingGuess{*import.encoding} : detect_encoding({&raster});
    decoding.encoding = guess.encoding;
    add_doubt(guess, header.notes);
    header.notes.add(Topic::Band, tr("Heights come from red, green and blue together"), kRoutine);
    if (decoding.encoding == Encoding::Brightness) {
        const bool tinted = is_tinted(raster, bands);
        header.notes.add(Topic::Encoding,
                         tinted ? tr("A colour picture: its brightness is used as height")
                                : tr("A grey picture saved as colour"),
                         tinted ? kNotable : kRoutine);
        return;
    }
    header.notes.add(Topic::Encoding, tr("Colours decoded as {} heights", title_of(guess.encoding)));
    const bool tms = import.tms.value_or(false);
    if (const auto frame = frame_from_tile_name(header, tms)) {
        header.frame = frame;
        header.notes.add(Topic::Crs, tr("Placed by the zoom, x and y in its name"));
        header.notes.add(Topic::TileRows,
                         tms ? tr("Rows of tiles count from the south")
                             : tr("Rows of tiles count from the north"),
                         kRoutine);
    }
}

HeightDecoding choose_bands(Raster& raster, const DemImport& import) {
    RasterHeader& header = raster.header;
    const std::vector<std::string> names = band_names(header);
    HeightDecoding decoding;
    const int named = likeliest_heights(names);
    const auto later = height_likeness(names[named]) <= 0 ? band_after_colours(raster) : std::nullopt;
    const int likeliest = later.value_or(named);
    const auto colours = header.colour_bands();
    const bool pixels = colours && header.bands[colours->front()].is_unsigned();
    if (import.encoding && !pixels) {
        throw file_error("open", header.file, tr("it has no red, green and blue to decode"));
    }
    if (import.band.empty() && pixels &&
        (import.encoding || (!later && height_likeness(names[named]) <= 0))) {
        choose_colours(raster, *colours, import, decoding);
        return decoding;
    }
    const auto band = import.band.empty() ? likeliest : find_choice(names, import.band);
    if (!band) {
        throw file_error("open", header.file,
                         tr("it has no band '{}', only {}", import.band, fmt::join(names, ", ")));
    }
    decoding.bands[0] = *band;
    if (names.size() > 1) {
        const bool only_alpha_left = names.size() == 2 && *band == 0 && header.alpha_band();
        const std::string& name = header.bands[*band].name;
        const bool guessed = import.band.empty() && !later && height_likeness(name) <= 0;
        const Note::Weight weight = guessed ? kWarning : kNotable;
        header.notes.add(Topic::Band,
                         name.empty() ? tr("Band {} of {} is used", *band + 1, names.size())
                                      : tr("Band {} of {}, {}, is used", *band + 1, names.size(), name),
                         only_alpha_left ? kRoutine : weight);
    }
    return decoding;
}

std::string unit_name(double metres) {
    if (std::abs(metres - kFoot) < 1e-3) {
        return std::abs(metres - kSurveyFoot) < 1e-7 ? tr("US survey feet") : tr("feet");
    }
    if (metres == 1 || metres == 1000) {
        return metres == 1 ? tr("metres") : tr("kilometres");
    }
    return tr("units of {:g} m", metres);
}

/// Metres in a unit of height.
double choose_unit(const Band& band, const Georeference& place, const DemImport& import, ImportNotes& notes) {
    for (const auto metres : {import.unit_m, metres_in(band.unit), vertical_unit(place)}) {
        if (metres) {
            notes.add(Topic::HeightUnit,
                      *metres == 1 ? tr("Heights are in metres")
                                   : tr("Heights converted from {} to metres", unit_name(*metres)),
                      *metres == 1 ? kRoutine : kNotable);
            return *metres;
        }
    }
    if (!place.degrees && std::abs(place.unit_m - kFoot) < 1e-3) {
        notes.add(Topic::HeightUnit, tr("Heights assumed to be in feet, like the map units"));
        return place.unit_m;
    }
    if (const std::string unit = fmt::format("{}", fmt::join(words_of(band.unit), "")); unit == "m2s2") {
        constexpr double kStandardGravity = 9.80665;
        notes.add(Topic::HeightUnit, tr("Geopotential converted to heights"));
        return 1 / kStandardGravity;
    }
    if (!band.unit.empty() && band.unit != "unknown") {
        notes.warn(
            Topic::HeightUnit,
            tr("The unit {} is not known, so heights are assumed to be in metres", quoted_excerpt(band.unit)),
            Cure{tr("Confirm Metres"), "height-unit", "m"});
    } else {
        notes.add(Topic::HeightUnit, tr("Heights assumed to be in metres"));
    }
    return 1;
}

bool mostly_positive(const Raster& raster, int band) {
    std::ptrdiff_t balance = 0;
    for (const CellRect& rect : survey_rects(raster.header.size, 1 << 16)) {
        const Grid<float> values = raster.read(band, Raster::kFullSize, rect);
        for (const float value : values.cells()) {
            const bool valid = value != raster.header.bands[band].nodata && std::abs(value) < 9999;
            balance += valid ? static_cast<int>(value > 0) - static_cast<int>(value < 0) : 0;
        }
    }
    return balance > 0;
}

void decode_as_metres(Raster& raster, const Georeference& place, const DemImport& import,
                      HeightDecoding& decoding) {
    RasterHeader& header = raster.header;
    const Band& band = header.bands[decoding.bands[0]];
    const bool encoded = is_encoded(decoding.encoding);
    double metres = choose_unit(encoded ? Band{.unit = "m"} : band, place, import, header.notes);
    if (import.depths.value_or(band.depths ||
                               ((band.named_depth || names_depth(band.name) || counts_depth(place)) &&
                                mostly_positive(raster, decoding.bands[0])))) {
        header.notes.add(Topic::HeightUnit, tr("Values are depths, and become heights below zero"));
        metres = -metres;
    } else if (!import.depths && (band.bathymetry || has_word(band.name, "bathy*")) &&
               mostly_positive(raster, decoding.bands[0])) {
        header.notes.warn(Topic::HeightUnit,
                          tr("It is named bathymetry but is mostly positive, so its values may be depths"),
                          Cure{tr("Count Downwards"), "positive", "down"});
    }
    if (band.scale != 1 || band.offset != 0) {
        header.notes.add(Topic::HeightUnit, tr("The file's scale of {:g} and offset of {:g} are applied",
                                               band.scale, band.offset));
    }
    decoding.scale = band.scale * metres;
    decoding.offset = band.offset * metres;
    decoding.guess_voids = encoded || (!decoding.encoding && (place.located || !band.is_unsigned()));
    decoding.alpha = header.alpha_band() != decoding.bands[0] ? header.alpha_band() : std::nullopt;
}

/// With no CRS, nothing but the heights may say what x and y are in.
void choose_map_unit(RasterHeader& header, const Band& band, const DemImport& import, Georeference& place) {
    if (!place.located || !place.crs.empty()) {
        return;
    }
    const double height_unit = metres_in(band.unit).value_or(1);
    if (import.map_unit_m) {
        place.degrees = false;
        place.unit_m = *import.map_unit_m;
    } else if (!place.degrees && !metres_in(header.frame->unit) && std::abs(height_unit - kFoot) < 1e-3) {
        place.unit_m = height_unit;
        header.notes.warn(Topic::MapUnit, tr("X and y are assumed to be in feet, like the heights"),
                          Cure{tr("Use Metres"), "map-unit", "m"});
    }
}

} // namespace

OpenedDem as_heights(std::unique_ptr<Raster> raster, const DemImport& import,
                     std::shared_ptr<VoidMarkers> markers) {
    RasterHeader& header = raster->header;
    HeightDecoding decoding = choose_bands(*raster, import);
    OpenedDem dem{.file = header.file,
                  .georeference = locate(header, import.crs, import.flip),
                  .remote = header.remote,
                  .bands = band_names(header),
                  .variables = header.variables,
                  .table = header.table,
                  .scattered_points = header.scattered_points,
                  .files = {header.file},
                  .markers = markers};
    if (header.frame && !dem.georeference.rotated() && header.mirror.y != import.flip) {
        header.notes.add(Topic::Orientation, tr("Rows run from the south, and are turned north up"),
                         kRoutine);
    }

    const Band& band = header.bands[decoding.bands[0]];
    choose_map_unit(header, band, import, dem.georeference);
    const bool encoded = is_encoded(decoding.encoding);
    const bool bare = !dem.georeference.located && band.scale == 1 && band.offset == 0 && band.unit.empty();
    const bool as_grey =
        import.elevation_range ||
        import.kind.value_or(bare ? HeightKind::Heightmap : HeightKind::Measured) == HeightKind::Heightmap;
    decoding.nodata = encoded ? std::nullopt : band.nodata;
    if (as_grey && band.is_unsigned() && !encoded) {
        for (const Rgba& entry : band.palette) {
            decoding.palette.push_back(brightness(entry.r, entry.g, entry.b));
        }
        const double white = band.palette.empty() ? band.white() : 255;
        decoding.scale = 1 / white;
        dem.kind = HeightKind::Heightmap;
        dem.eight_bit = white <= 255 && white > 15; // Fewer levels are a mask or classes.
    } else {
        decode_as_metres(*raster, dem.georeference, import, decoding);
        if (decoding.guess_voids && header.scattered_points == 0) {
            dem.scaling = glm::dvec2(decoding.scale, decoding.offset);
        }
        dem.kind = bare && band.type == SampleType::Float && !import.unit_m
                       ? std::nullopt
                       : std::optional(HeightKind::Measured);
    }
    dem.level_step = band.type == SampleType::Float || encoded ? 0 : std::abs(decoding.scale);
    dem.notes = header.notes;
    dem.heights = std::make_shared<StoredHeights>(std::move(raster), std::move(decoding), std::move(markers));
    return dem;
}

} // namespace relievo
