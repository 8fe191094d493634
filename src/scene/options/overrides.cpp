#include "scene/options/overrides.hpp"

#include "scene/options/parse.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <type_traits>

namespace relievo {
namespace {

template <class Import>
auto& part_of(auto& imports) {
    if constexpr (std::is_same_v<Import, DemImport>) {
        return imports.dem;
    } else {
        return imports.texture;
    }
}

/// `parse` and `show` deal only with a field that is set.
template <class Field, class Import>
Override typed(Override entry, Field Import::* field, auto parse, auto show) {
    entry.set = [field, parse = std::move(parse)](Imports& imports, Text text) {
        text = trimmed(text);
        part_of<Import>(imports).*field = says(text, Override::kAuto) ? Field() : Field(parse(text));
    };
    entry.get = [field, show = std::move(show)](const Imports& imports) {
        const Field& value = part_of<Import>(imports).*field;
        return value == Field() ? std::string(Override::kAuto) : std::string(show(value));
    };
    return entry;
}

template <class Import>
Override switched(Override entry, bool Import::* field) {
    return typed(
        std::move(entry), field, [](Text text) { return parse_choice(text, switch_choices()); },
        [](bool) { return kOn; });
}

template <class Import>
Override named(Override entry, std::string Import::* field) {
    return typed(std::move(entry), field, std::identity(), std::identity());
}

template <class Value, class Import>
Override chosen(Override entry, std::optional<Value> Import::* field, const Choices<Value>& choices) {
    entry.choices = names_of(choices);
    return typed(
        std::move(entry), field, [=](Text text) { return parse_choice(text, choices); },
        [=](const std::optional<Value>& value) { return name_of(*value, choices); });
}

std::string show_pair(const std::optional<glm::dvec2>& pair) {
    return pair_text(*pair);
}

std::string show_list(const auto& list) {
    return fmt::format("{}", fmt::join(list, ","));
}

glm::dvec2 parse_cell(Text text) {
    constexpr Limits kMetres{.low = 1e-9, .high = 1e7};
    const auto sides = split(text, "xX,");
    if (sides.size() > 2) {
        throw expected(tr("metres, such as 30 or 30x20"), text);
    }
    return {parse_number(sides.front(), kMetres), parse_number(sides.back(), kMetres)};
}

std::vector<std::string> parse_columns(Text text) {
    const auto names = split(text, ",");
    if (names.size() != 3) {
        throw expected(tr("the names or numbers of three columns, such as 2,3,4"), text);
    }
    return {names.begin(), names.end()};
}

std::vector<int> parse_bands(Text text) {
    std::vector<int> bands;
    for (const Text band : split(text, ",")) {
        bands.push_back(parse_integer(band, {.low = 1, .high = 65535}));
    }
    if (bands.size() != 1 && bands.size() != 3) {
        throw expected(tr("one band or three, such as 4,1,2"), text);
    }
    return bands;
}

double parse_nodata(Text text) {
    return says(text, "none") ? kNoNodata : parse_numbers(text, 1, tr("a number or none")).front();
}

std::vector<Override> make_overrides() {
    using Dem = DemImport;
    using Texture = TextureImport;
    return {
        typed({Topic::Area, "area", "W,S,E,N", N_("Area"),
               N_("The ground to use, by its edges in degrees of longitude and latitude"),
               "-121.9,46.7,-121.6,47"},
              &Dem::area, parse_area, [](const auto& area) { return area_text(*area); }),
        typed(
            {Topic::Area, "zoom", "Z", N_("Zoom"), N_("Zoom level of elevation tiles from a server"), "13"},
            &Dem::zoom, [](Text text) { return parse_integer(text, {.low = 0, .high = kMaxZoom}); },
            [](const auto& zoom) { return std::to_string(*zoom); }),
        chosen<ElevationModel>(
            {Topic::Model, "model", "MODEL", N_("Model"),
             N_("Which to use of a bare-earth model and a surface model of the same ground")},
            &Dem::model, {{"dtm", ElevationModel::Dtm}, {"dsm", ElevationModel::Dsm}}),
        chosen<bool>({Topic::TileRows, "tile-rows", "SCHEME", N_("Tile rows"),
                      N_("Whether the rows of web map tiles count from the north or from the south")},
                     &Dem::tms, {{"xyz", false}, {"tms", true}}),
        switched({Topic::RawLayout, "raw", "", N_("Read as RAW"),
                  N_("Read the file as headerless RAW, whatever its name")},
                 &Dem::raw),
        typed(
            {Topic::RawLayout, "raw-size", "WxH", N_("Size"), N_("Columns and rows of a RAW file"),
             "1025x513"},
            &Dem::raw_size, [](Text text) { return parse_size(text, {.low = 2, .high = 1 << 20}); },
            [](const auto& size) { return fmt::format("{}x{}", size->x, size->y); }),
        chosen<SampleType>({Topic::RawLayout, "raw-type", "TYPE", N_("Samples"), N_("Samples of a RAW file")},
                           &Dem::raw_type,
                           {{"uint8", SampleType::UInt8},
                            {"uint16", SampleType::UInt16},
                            {"int16", SampleType::Integer},
                            {"float32", SampleType::Float}}),
        chosen<std::endian>(
            {Topic::RawLayout, "byte-order", "ORDER", N_("Byte order"), N_("Byte order of a RAW file")},
            &Dem::byte_order, {{"little", std::endian::little}, {"big", std::endian::big}}),
        chosen<TableKind>({Topic::Columns, "table", "KIND", N_("Table"),
                           N_("Whether a table has a row for each point or a field for each cell")},
                          &Dem::table, {{"points", TableKind::Points}, {"matrix", TableKind::Matrix}}),
        typed({Topic::Columns, "columns", "X,Y,Z", N_("Columns"),
               N_("Columns of a table of points, by name or number"), "2,3,4"},
              &Dem::columns, parse_columns, show_list<std::vector<std::string>>),
        chosen<char>({Topic::DecimalMark, "decimal", "MARK", N_("Decimal mark"),
                      N_("Decimal mark in numbers like 1,234")},
                     &Dem::decimal_mark, {{"point", '.'}, {"comma", ','}}),
        switched({Topic::Strays, "keep-strays", "", N_("Keep stray points"),
                  N_("Keep the points of a table that lie far from all the others")},
                 &Dem::keep_strays),
        chosen<Returns>({Topic::Returns, "returns", "WHICH", N_("Returns"),
                         N_("Which points of a lidar file make the heights")},
                        &Dem::returns, {{"ground", Returns::Ground}, {"surface", Returns::Surface}}),
        typed(
            {Topic::Gridding, "grid-spacing", "D", N_("Spacing"),
             N_("Cell size for scattered points and lidar, in map units"), "0.5"},
            &Dem::grid_spacing, [](Text text) { return parse_number(text, {.low = 1e-9, .high = 1e7}); },
            [](const auto& spacing) { return fmt::format("{}", *spacing); }),
        named({Topic::Variable, "variable", "NAME", N_("Variable"),
               N_("Variable or table that holds the heights"), "z"},
              &Dem::variable),
        named({Topic::Band, "band", "BAND", N_("Band"), N_("Band that holds the heights, by name or number"),
               "2"},
              &Dem::band),
        chosen<Encoding>(
            {Topic::Encoding, "encoding", "NAME", N_("Encoding"), N_("How colours hold heights")},
            &Dem::encoding,
            {{"brightness", Encoding::Brightness},
             {"terrain-rgb", Encoding::TerrainRgb},
             {"terrarium", Encoding::Terrarium},
             {"gsi", Encoding::Gsi}}),
        chosen<HeightKind>(
            {Topic::Kind, "kind", "KIND", N_("Kind"), N_("Whether values are grey or elevations")},
            &Dem::kind, {{"heightmap", HeightKind::Heightmap}, {"measured", HeightKind::Measured}}),
        typed({Topic::Kind, "elevation-range", "LOW,HIGH", N_("Range (m)"),
               N_("The elevations of black and of white, which make a heightmap measured. The flag takes "
                  "metres"),
               "0,2500"},
              &Dem::elevation_range, parse_range, show_pair),
        named({Topic::Crs, "crs", N_("CRS"), N_("CRS"),
               N_("Coordinate system, such as EPSG:32633, or a .prj file"), "EPSG:32633"},
              &Dem::crs),
        chosen<double>(
            {Topic::MapUnit, "map-unit", "UNIT", N_("Map unit"), N_("Unit of x and y, if there is no CRS")},
            &Dem::map_unit_m, {{"m", 1}, {"ft", kFoot}, {"us-ft", kSurveyFoot}, {"km", 1000}}),
        typed({Topic::CellSize, "cell-size", "M[xM]", N_("Cell (m)"),
               N_("Ground size of a cell. The flag takes metres"), "30x20"},
              &Dem::cell_m, parse_cell,
              [](const auto& cell) {
                  return cell->x == cell->y ? fmt::format("{}", cell->x)
                                            : fmt::format("{}x{}", cell->x, cell->y);
              }),
        chosen<double>({Topic::HeightUnit, "height-unit", "UNIT", N_("Unit"), N_("Unit of the heights")},
                       &Dem::unit_m,
                       {{"m", 1},
                        {"ft", kFoot},
                        {"us-ft", kSurveyFoot},
                        {"km", 1000},
                        {"dm", 0.1},
                        {"cm", 0.01},
                        {"mm", 0.001}}),
        chosen<bool>({Topic::HeightUnit, "positive", "WAY", N_("Positive"), N_("Which way values count")},
                     &Dem::depths, {{"up", false}, {"down", true}}),
        typed({Topic::Voids, "nodata", "VALUE", N_("No data"),
               N_("The stored value that marks voids, or none"), "-9999"},
              &Dem::nodata, parse_nodata,
              [](const auto& value) { return *value == kNoNodata ? "none" : fmt::format("{}", *value); }),
        switched({Topic::Voids, "fill-voids", "", N_("Fill voids"),
                  N_("Continue the ground smoothly across voids")},
                 &Dem::fill_voids),
        chosen<bool>({Topic::Levels, "smooth-terraces", "WHEN", N_("Smoothing"),
                      N_("Smooth the steps between levels")},
                     &Dem::smooth_terraces, switch_choices()),
        switched({Topic::Orientation, "flip-dem", "", N_("Flip north and south"),
                  N_("Flip north and south, as Unity's RAW needs")},
                 &Dem::flip),

        switched({Topic::TexturePlace, "stretch-texture", "", N_("Stretch over the terrain"),
                  N_("Stretch it over the terrain, whatever its georeferencing")},
                 &Texture::stretch),
        switched(
            {Topic::TexturePlace, "flip-texture", "", N_("Flip top and bottom"), N_("Flip top and bottom")},
            &Texture::flip),
        named({Topic::TexturePlace, "texture-crs", N_("CRS"), N_("CRS"), N_("Its coordinate system"),
               "EPSG:3857"},
              &Texture::crs),
        chosen<RasterContent>(
            {Topic::TextureContent, "content", "KIND", N_("Content"), N_("What a raster of one band holds")},
            &Texture::content,
            {{"picture", RasterContent::Picture},
             {"values", RasterContent::Values},
             {"classes", RasterContent::Classes}}),
        typed({Topic::TextureBands, "texture-bands", "R,G,B", N_("Bands"),
               N_("Bands to show: three, or one as grey"), "4,1,2"},
              &Texture::bands, parse_bands, show_list<std::vector<int>>),
        typed({Topic::TextureRange, "texture-range", "LOW,HIGH", N_("Range"),
               N_("Stored values at black and at white"), "0,10000"},
              &Texture::range, parse_range, show_pair),
        switched({Topic::TextureAlpha, "ignore-alpha", "", N_("Ignore alpha"),
                  N_("Ignore alpha, which in aerial photos is often infrared")},
                 &Texture::ignore_alpha),
    };
}

} // namespace

const std::vector<Override>& overrides() {
    static const std::vector<Override> table = make_overrides();
    return table;
}

std::string Override::description() const {
    return choices.empty() ? std::string(tr(help)) : tr("{}: {}", tr(help), fmt::join(choices, ", "));
}

void apply(const Cure& cure, Imports& imports) {
    std::ranges::find(overrides(), cure.key, &Override::key)
        ->set(imports, cure.value.empty() ? kOn : cure.value);
}

std::string with_flags(const Note& note) {
    if (!note.versions.empty()) {
        return tr("{} (to compare them: the compare command, or --compare)", note.text);
    }
    if (const auto& cure = note.cure) {
        return tr("{} (to {}: {})", note.text, lower_case(cure->label),
                  "--" + cure->key + (cure->value.empty() ? "" : " ") + cure->value);
    }
    std::vector<std::string> flags;
    for (const Override& each : overrides()) {
        if (each.topic == note.topic && each.key != "raw") {
            flags.push_back("--" + each.key);
        }
    }
    return flags.empty() ? note.text : fmt::format("{} ({})", note.text, fmt::join(flags, ", "));
}

} // namespace relievo
