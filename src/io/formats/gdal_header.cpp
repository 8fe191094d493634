#include "io/formats/gdal_header.hpp"

#include "core/heights.hpp"
#include "core/strings.hpp"
#include "geo/crs.hpp"
#include "io/input_file.hpp"
#include "io/names.hpp"

#include <fmt/format.h>
#include <gdal_priv.h>

#include <cmath>
#include <gdal_rat.h>
#include <limits>

namespace relievo {
namespace {

using Transform = std::array<double, 6>;

std::string item(GDALMajorObject& object, const char* key, const char* domain = "") {
    const char* value = object.GetMetadataItem(key, domain);
    return value != nullptr ? value : "";
}

MapFrame from_transform(const Transform& t) {
    return {.corner = {t[0], t[3]}, .step = glm::dmat2(t[1], t[4], t[2], t[5])};
}

Band::Role role_of(GDALColorInterp colour) {
    switch (colour) {
    case GCI_RedBand:
        return Band::Role::Red;
    case GCI_GreenBand:
        return Band::Role::Green;
    case GCI_BlueBand:
        return Band::Role::Blue;
    case GCI_AlphaBand:
        return Band::Role::Alpha;
    default:
        return Band::Role::Other;
    }
}

bool signed_bytes(GDALRasterBand& band) {
    return band.GetRasterDataType() == GDT_Byte && item(band, "PIXELTYPE", "IMAGE_STRUCTURE") == "SIGNEDBYTE";
}

SampleType type_of(GDALRasterBand& band) {
    const GDALDataType type = band.GetRasterDataType();
    if (type == GDT_UInt16 || (type == GDT_Byte && !signed_bytes(band))) {
        return type == GDT_Byte ? SampleType::UInt8 : SampleType::UInt16;
    }
    return GDALDataTypeIsFloating(type) != 0 ? SampleType::Float : SampleType::Integer;
}

/// A raster attribute table has a row for each class, with its name and perhaps its colour.
void read_attribute_table(const GDALRasterAttributeTable& table, Band& band) {
    constexpr int kMaxCode = 65535;
    const auto column = [&](GDALRATFieldUsage usage, std::string_view words) {
        int found = table.GetColOfUsage(usage);
        for (int i = 0; found < 0 && i < table.GetColumnCount(); ++i) {
            found = has_word(table.GetNameOfCol(i), words) ? i : found;
        }
        return found;
    };
    const int codes = column(GFU_MinMax, "value");
    const int names = column(GFU_Name, "name* class* label* category cover");
    const glm::ivec3 colours(column(GFU_Red, "red"), column(GFU_Green, "green"), column(GFU_Blue, "blue"));
    const bool coloured = band.palette.empty() && std::min({colours.r, colours.g, colours.b}) >= 0;
    for (int row = 0; names >= 0 && row < std::min(table.GetRowCount(), kMaxCode); ++row) {
        const int code = codes >= 0 ? table.GetValueAsInt(row, codes) : row;
        band.class_names[code] = table.GetValueAsString(row, names);
        if (coloured && code >= 0 && code <= kMaxCode) {
            const auto byte = [&](int at) { return table.GetValueAsInt(row, at); };
            band.palette.resize(std::max<std::size_t>(band.palette.size(), code + 1));
            band.palette[code] = Rgba(byte(colours.r), byte(colours.g), byte(colours.b), 255);
        }
    }
}

void read_class_names(GDALRasterBand& source, Band& band) {
    const CPLStringList names(CSLDuplicate(source.GetCategoryNames()));
    for (int code = 0; code < names.size(); ++code) {
        band.class_names[code] = names[code];
    }
    if (const GDALRasterAttributeTable* table =
            band.type != SampleType::Float ? source.GetDefaultRAT() : nullptr) {
        read_attribute_table(*table, band);
    }
    std::erase_if(band.class_names, [](const auto& named) { return trimmed(named.second).empty(); });
}

} // namespace

Band band_of(GDALRasterBand& source) {
    Band band{.type = type_of(source),
              .role = role_of(source.GetColorInterpretation()),
              .name = source.GetDescription(),
              .scale = source.GetScale(),
              .offset = source.GetOffset(),
              .unit = source.GetUnitType(),
              .depths = lower_case(item(source, "positive")) == "down"};
    int has_nodata = 0;
    if (const double nodata = source.GetNoDataValue(&has_nodata); has_nodata != 0 && !std::isnan(nodata)) {
        band.nodata = clamp_to_float(nodata);
    }
    if (const auto bits = number_in<int>(item(source, "NBITS", "IMAGE_STRUCTURE"));
        bits && band.is_unsigned()) {
        band.max_value = std::exp2(static_cast<float>(*bits)) - 1;
    }
    const GDALColorTable* table = source.GetColorTable();
    for (int i = 0; table != nullptr && i < table->GetColorEntryCount(); ++i) {
        const GDALColorEntry& entry = *table->GetColorEntry(i);
        band.palette.emplace_back(entry.c1, entry.c2, entry.c3, entry.c4);
    }
    read_class_names(source, band);
    return band;
}

std::optional<MapFrame> frame_of(GDALDataset& dataset) {
    constexpr Transform kIdentity{0, 1, 0, 0, 0, 1}; // What some drivers give for none.
    Transform transform{};
    const OGRSpatialReference* crs = dataset.GetSpatialRef();
    if (dataset.GetGeoTransform(transform.data()) != CE_None || (transform == kIdentity && crs == nullptr)) {
        if (GDALGCPsToGeoTransform(dataset.GetGCPCount(), dataset.GetGCPs(), transform.data(), TRUE) == 0) {
            return std::nullopt;
        }
        crs = dataset.GetGCPSpatialRef();
    }
    MapFrame frame = from_transform(transform);
    frame.crs = crs != nullptr ? wkt_of(*crs) : "";
    return frame;
}

std::optional<MapFrame> world_file_frame(const std::filesystem::path& file) {
    const std::string name = gdal_name(file);
    Transform transform{};
    const bool found = GDALReadWorldFile(name.c_str(), nullptr, transform.data()) != 0 ||
                       GDALReadWorldFile(name.c_str(), "wld", transform.data()) != 0;
    return found ? std::optional(from_transform(transform)) : std::nullopt;
}

RasterHeader header_of(GDALDataset& dataset, const std::filesystem::path& file) {
    const std::string format = item(*dataset.GetDriver(), GDAL_DMD_LONGNAME);
    RasterHeader header{
        .file = file,
        .format = format.substr(0, format.find(" (")),
        .size = checked_size(file, {dataset.GetRasterXSize(), dataset.GetRasterYSize()}, kMaxStreamedCells),
        .frame = frame_of(dataset)};
    int overviews = std::numeric_limits<int>::max();
    for (GDALRasterBand* band : dataset.GetBands()) {
        Band& described = header.bands.emplace_back(band_of(*band));
        if (band->GetRasterDataType() == GDT_UInt32 &&
            !header.frame) { // A picture, as paint programs save it.
            described.type = SampleType::UInt16;
            described.max_value = static_cast<float>(std::numeric_limits<std::uint32_t>::max());
        }
        overviews = std::min(overviews, band->GetOverviewCount());
    }
    for (int i = 0; i < overviews && dataset.GetRasterBand(1)->GetOverview(i) != nullptr; ++i) {
        GDALRasterBand& overview = *dataset.GetRasterBand(1)->GetOverview(i);
        header.overviews.emplace_back(overview.GetXSize(), overview.GetYSize());
    }
    return header;
}

std::vector<Variable> variables_of(GDALDataset& dataset) {
    std::vector<Variable> variables;
    CSLConstList list = dataset.GetMetadata("SUBDATASETS");
    for (int number = 1;; ++number) {
        const char* address = CSLFetchNameValue(list, fmt::format("SUBDATASET_{}_NAME", number).c_str());
        if (address == nullptr) {
            return variables;
        }
        variables.push_back({.name = std::string(split(address, ":").back()), .address = address});
    }
}

} // namespace relievo
