#include "io/formats/netcdf.hpp"

#include "core/strings.hpp"

#include <fmt/format.h>
#include <gdal_priv.h>

#include <algorithm>
#include <array>
#include <vector>

namespace relievo {
namespace {

struct NetcdfAxis {
    std::string name;
    std::string unit;
    double first = 0;
    double step = 1;
    double unevenness = 0; ///< The furthest that a value lies from its even place, in steps.
};

std::optional<NetcdfAxis> read_axis(const GDALDimension& dimension) {
    const std::shared_ptr<GDALMDArray> variable = dimension.GetIndexingVariable();
    std::vector<double> values(dimension.GetSize());
    const GUInt64 start = 0;
    const std::size_t count = values.size();
    if (!variable || variable->GetDimensionCount() != 1 || count < 2 ||
        !variable->Read(&start, &count, nullptr, nullptr, GDALExtendedDataType::Create(GDT_Float64),
                        values.data())) {
        return std::nullopt;
    }
    for (std::size_t i = 1; i < count && variable->GetUnit().starts_with("deg"); ++i) {
        values[i] = values[i - 1] + std::remainder(values[i] - values[i - 1], 360); // Across the date line.
    }
    NetcdfAxis axis{lower_case(dimension.GetName()), variable->GetUnit(), values.front(),
                    (values.back() - values.front()) / static_cast<double>(count - 1)};
    for (std::size_t i = 0; i < count; ++i) {
        axis.unevenness = std::max(axis.unevenness,
                                   std::abs(((values[i] - axis.first) / axis.step) - static_cast<double>(i)));
    }
    const double scale = variable->GetScale();
    axis.first = (axis.first * scale) + variable->GetOffset();
    axis.step *= scale;
    return axis;
}

/// The layout is that of "The NetCDF Classic Format Specification".
class HeaderCursor {
public:
    explicit HeaderCursor(const InputFile& file) : file_(&file) {}

    /// Big-endian.
    std::uint64_t number(int bytes = 4) {
        std::array<char, 8> raw{};
        file_->read(offset_, std::span(raw).first(bytes));
        offset_ += bytes;
        std::uint64_t value = 0;
        for (const char byte : std::span(raw).first(bytes)) {
            value = (value << 8U) | static_cast<unsigned char>(byte);
        }
        return value;
    }

    /// Of a list, whose tag comes first.
    std::uint64_t length() {
        number();
        return number();
    }

    /// The size of the type whose code comes next.
    std::uint64_t type_bytes() {
        constexpr std::array kBytes{0, 1, 1, 2, 4, 4, 8};
        return kBytes[std::min<std::uint64_t>(number(), kBytes.size() - 1)];
    }

    void skip_name() { skip(number()); }

    void skip_attributes() {
        for (auto count = length(); count > 0; --count) {
            skip_name();
            const std::uint64_t each = type_bytes();
            skip(each * number());
        }
    }

private:
    void skip(std::uint64_t bytes) { offset_ += (bytes + 3) / 4 * 4; }

    const InputFile* file_;
    std::uint64_t offset_ = 4;
};

} // namespace

void place_by_netcdf_axes(RasterHeader& header, const std::string& variable) {
    const GDALDatasetUniquePtr dataset(
        GDALDataset::Open(gdal_name(header.file).c_str(), GDAL_OF_MULTIDIM_RASTER));
    const auto array = dataset ? dataset->GetRootGroup()->OpenMDArrayFromFullname(
                                     variable.starts_with('/') ? variable : "/" + variable)
                               : nullptr;
    const std::size_t rank = array ? array->GetDimensionCount() : 0;
    const auto columns = rank >= 2 ? read_axis(*array->GetDimensions()[rank - 1]) : std::nullopt;
    const auto rows = columns ? read_axis(*array->GetDimensions()[rank - 2]) : std::nullopt;
    if (!rows) { // By convention, the first row is the southernmost.
        header.mirror.y = true;
        if (header.frame) {
            header.frame->corner += header.frame->step[1] * static_cast<double>(header.size.y);
            header.frame->step[1] *= -1;
        }
        return;
    }

    const bool transposed =
        columns->name == "y" || columns->name.starts_with("lat") || columns->unit == "degrees_north";
    const auto on_map = [=](glm::dvec2 pair) { return transposed ? glm::dvec2(pair.y, pair.x) : pair; };
    MapFrame frame{.corner = on_map({columns->first - (columns->step / 2), rows->first - (rows->step / 2)}),
                   .step = glm::dmat2(on_map({columns->step, 0}), on_map({0, rows->step})),
                   .crs = header.frame ? header.frame->crs : "",
                   .unit = columns->name.starts_with("lat") || columns->name.starts_with("lon")
                               ? "degrees"
                               : columns->unit};
    if (!frame.crs.empty() && frame.unit == "km" && header.frame &&
        std::abs(header.frame->step[0].x / columns->step) > 500) {
        frame.corner *= 1000; // GDAL found the CRS to be in metres.
        frame.step *= 1000;
    }
    header.frame = frame;
    if (const double unevenness = std::max(columns->unevenness, rows->unevenness); unevenness > 0.5) {
        header.notes.add(
            Topic::Files,
            fmt::format(
                "Its coordinates are unevenly spaced, so cells are shown up to {:.0f} cells from their place",
                std::ceil(unevenness)),
            kWarning);
    }
}

std::uint64_t classic_netcdf_length(const InputFile& file) {
    const std::string magic = file.start(4);
    if (magic != "CDF\1" && magic != "CDF\2") {
        return 0;
    }
    HeaderCursor cursor(file);
    constexpr std::uint64_t kUncounted = 0xFFFFFFFF;
    const std::uint64_t records = cursor.number() % kUncounted;
    std::vector<std::uint64_t> dimensions; // That of the records is 0.
    for (auto count = cursor.length(); count > 0; --count) {
        cursor.skip_name();
        dimensions.push_back(cursor.number());
    }
    cursor.skip_attributes();

    std::uint64_t end = 0;
    std::uint64_t first_record_end = 0;
    std::uint64_t record_bytes = 0; // Without padding, so never too many.
    for (auto count = cursor.length(); count > 0; --count) {
        cursor.skip_name();
        std::uint64_t values = 1;
        bool in_records = false;
        for (auto rank = cursor.number(); rank > 0; --rank) {
            const std::uint64_t length = dimensions.at(cursor.number());
            in_records |= length == 0;
            values *= std::max<std::uint64_t>(length, 1);
        }
        cursor.skip_attributes();
        const std::uint64_t bytes = values * cursor.type_bytes();
        cursor.number();
        std::uint64_t& furthest = in_records ? first_record_end : end;
        furthest = std::max(furthest, cursor.number(magic.back() == 2 ? 8 : 4) + bytes);
        record_bytes += in_records ? bytes : 0;
    }
    return std::max(end, records > 0 ? first_record_end + ((records - 1) * record_bytes) : 0);
}

} // namespace relievo
