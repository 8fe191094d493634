#include "io/images/data_band.hpp"

#include "core/heights.hpp"
#include "core/strings.hpp"
#include "core/translation.hpp"
#include "io/names.hpp"
#include "io/open_raster.hpp"
#include "io/sets/listing.hpp"

#include <set>

namespace relievo {
namespace {

/// A product that is known by the colour that its palette gives to water. Clipping drops the names from its
/// files.
struct LandCover {
    using Class = std::pair<int, const char*>;

    std::size_t water_code;
    glm::ivec3 water;
    std::span<const Class> classes;
};

constexpr auto kNlcdClasses =
    std::to_array<LandCover::Class>({{11, N_("Open water")},        {12, N_("Ice and snow")},
                                     {21, N_("Developed, open")},   {22, N_("Developed, low")},
                                     {23, N_("Developed, medium")}, {24, N_("Developed, high")},
                                     {31, N_("Barren land")},       {41, N_("Deciduous forest")},
                                     {42, N_("Evergreen forest")},  {43, N_("Mixed forest")},
                                     {51, N_("Dwarf scrub")},       {52, N_("Shrub and scrub")},
                                     {71, N_("Grassland")},         {72, N_("Sedge")},
                                     {73, N_("Lichens")},           {74, N_("Moss")},
                                     {81, N_("Pasture and hay")},   {82, N_("Crops")},
                                     {90, N_("Woody wetland")},     {95, N_("Herbaceous wetland")}});
constexpr auto kWorldCoverClasses = std::to_array<LandCover::Class>({{10, N_("Tree cover")},
                                                                     {20, N_("Shrubland")},
                                                                     {30, N_("Grassland")},
                                                                     {40, N_("Cropland")},
                                                                     {50, N_("Built-up")},
                                                                     {60, N_("Bare or sparse")},
                                                                     {70, N_("Snow and ice")},
                                                                     {80, N_("Permanent water")},
                                                                     {90, N_("Herbaceous wetland")},
                                                                     {95, N_("Mangroves")},
                                                                     {100, N_("Moss and lichen")}});

constexpr std::array kLandCovers{// The US National Land Cover Database.
                                 LandCover{11, {71, 107, 160}, kNlcdClasses},
                                 // ESA's WorldCover.
                                 LandCover{80, {0, 100, 200}, kWorldCoverClasses}};

void name_known_classes(Band& band) {
    for (const LandCover& cover : kLandCovers) {
        if (band.class_names.empty() && cover.water_code < band.palette.size() &&
            glm::all(glm::lessThanEqual(glm::abs(glm::ivec3(band.palette[cover.water_code]) - cover.water),
                                        glm::ivec3(2)))) {
            for (const auto& [code, name] : cover.classes) {
                band.class_names[code] = tr(name);
            }
        }
    }
}

/// Classes are few.
bool looks_like_classes(Raster& raster, const Progress& progress) {
    const std::size_t few = raster.header.bands.front().palette.empty() ? 32 : 64;
    raster.load(progress);
    std::set<float> values;
    for (const CellRect& rect : survey_rects(raster.header.size, 1 << 18)) {
        const Grid<float> cells = raster.read(0, Raster::kFullSize, rect);
        for (const float value : cells.cells()) {
            if (!is_void(value) && values.insert(value).second && values.size() > few) {
                return false;
            }
        }
    }
    return values.size() > 1;
}

RasterContent likeliest_content(Raster& raster, const Progress& progress) {
    const RasterHeader& header = raster.header;
    const Band& band = header.bands.front();
    if (!header.frame || header.bands.size() > 1 || area(header.size) == 0 ||
        has_word(header.file.stem().string(), "hillshade* shade* hs drg topo scan*")) {
        return RasterContent::Picture;
    }
    if (!band.class_names.empty() ||
        (band.type != SampleType::Float && looks_like_classes(raster, progress))) {
        return RasterContent::Classes;
    }
    return band.palette.empty() && (!band.is_unsigned() || !band.unit.empty() || band.scale != 1)
               ? RasterContent::Values
               : RasterContent::Picture;
}

} // namespace

std::optional<DataBand> find_data_band(const Paths& paths, const TextureImport& import,
                                       const Progress& progress) {
    if (paths.empty() || is_template(paths.front()) || import.content == RasterContent::Picture) {
        return std::nullopt;
    }
    try {
        const auto raster = RasterOpener::for_images().open(list_files(paths, progress.silent()).front());
        const int number = import.bands.empty() ? 1 : import.bands.front();
        std::vector<Band>& bands = raster->header.bands;
        if (number > std::ssize(bands)) {
            return std::nullopt;
        }
        name_known_classes(bands[number - 1]);
        const RasterContent content =
            import.content ? *import.content : likeliest_content(*raster, progress.silent());
        return content != RasterContent::Picture ? std::optional(DataBand{content, number, bands[number - 1]})
                                                 : std::nullopt;
    } catch (const FileError&) {
        return std::nullopt; // Opening it as a picture will say why.
    }
}

} // namespace relievo
