#include "io/formats/whitebox.hpp"

#include "core/heights.hpp"
#include "core/strings.hpp"
#include "core/translation.hpp"
#include "io/formats/tables/text_file.hpp"

#include <gdal.h>

#include <map>

namespace relievo {
namespace {

class Whitebox final : public Raster {
public:
    Whitebox(const std::filesystem::path& file, const std::filesystem::path& header_file)
        : cells_(sidecar(file, ".tas")) {
        std::map<std::string, std::string> keys;
        for (LineReader lines(header_file); lines.number() < 1000 && lines.next();) {
            const auto fields = split(lines.text(), ":");
            keys[lower_case(std::string(fields.front()))] = lower_case(std::string(fields.back()));
        }
        const auto number = [&](const char* key) {
            const auto value = written_number(keys[key]);
            return value ? *value : throw file_error("open", file, tr("its Whitebox header has no {}", key));
        };
        const std::map<std::string, GDALDataType> types{{"double", GDT_Float64},
                                                        {"float", GDT_Float32},
                                                        {"i32", GDT_Int32},
                                                        {"integer", GDT_Int16},
                                                        {"byte", GDT_Byte}};
        if (cells_.empty() || !types.contains(keys["data type"])) {
            throw file_error("open", file,
                             cells_.empty()
                                 ? tr("the .tas file that must lie beside a Whitebox header is missing")
                                 : tr("its Whitebox header gives no known data type"));
        }
        type_ = types.at(keys["data type"]);
        swapped_ = keys["byte order"].starts_with("big") != (std::endian::native == std::endian::big);
        header = {
            .file = file,
            .format = tr("Whitebox raster"),
            .size = checked_size(file, {number("cols"), number("rows")}, kMaxStreamedCells),
            .bands = {{.type = GDALDataTypeIsFloating(type_) != 0 ? SampleType::Float : SampleType::Integer,
                       .nodata = clamp_to_float(written_number(keys["nodata"]).value_or(-32768)),
                       .unit = keys["z units"] == "not specified" ? "" : keys["z units"]}}};
        header.frame =
            MapFrame::from({number("west"), number("north")},
                           glm::dvec2(number("east") - number("west"), number("north") - number("south")) /
                               glm::dvec2(header.size));
        header.frame->unit = keys["xy units"];
        if (InputFile(cells_).size() < area(header.size) * GDALGetDataTypeSizeBytes(type_)) {
            throw file_error("open", cells_, kCutShort);
        }
    }

private:
    [[nodiscard]] Grid<float> read_stored(int /*band*/, int /*overview*/,
                                          const CellRect& rect) const override {
        const InputFile file(cells_);
        const int bytes = GDALGetDataTypeSizeBytes(type_);
        Grid<float> values(rect.size());
        std::string row(area({bytes, values.columns()}), '\0');
        for (int y = 0; y < values.rows(); ++y) {
            file.read((area({header.size.x, rect.begin.y + y}) + rect.begin.x) * bytes, row);
            if (swapped_) {
                GDALSwapWords(row.data(), bytes, values.columns(), bytes);
            }
            GDALCopyWords(row.data(), type_, bytes, values.row(y).data(), GDT_Float32, sizeof(float),
                          values.columns());
        }
        return values;
    }

    std::filesystem::path cells_;
    GDALDataType type_ = GDT_Float32;
    bool swapped_ = false;
};

} // namespace

std::unique_ptr<Raster> open_whitebox(const InputFile& file) {
    const std::filesystem::path header =
        has_extension(file.path(), ".dep .tas") ? sidecar(file.path(), ".dep") : "";
    return !header.empty() &&
                   lower_case(InputFile(header).start(4096)).find("data type:") != std::string::npos
               ? std::make_unique<Whitebox>(file.path(), header)
               : nullptr;
}

} // namespace relievo
