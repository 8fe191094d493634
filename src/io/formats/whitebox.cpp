#include "io/formats/whitebox.hpp"

#include "core/heights.hpp"
#include "core/strings.hpp"
#include "core/translation.hpp"
#include "io/formats/raw.hpp"
#include "io/formats/tables/text_file.hpp"
#include "io/sets/sidecars.hpp"

#include <map>

namespace relievo {
namespace {

std::unique_ptr<Raster> open_described(const std::filesystem::path& file,
                                       const std::filesystem::path& header_file) {
    const std::filesystem::path cells = sidecar(file, ".tas");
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
    if (cells.empty() || !types.contains(keys["data type"])) {
        throw file_error("open", file,
                         cells.empty() ? tr("the .tas file that must lie beside a Whitebox header is missing")
                                       : tr("its Whitebox header gives no known data type"));
    }
    const GDALDataType type = types.at(keys["data type"]);
    RasterHeader header{
        .file = file,
        .format = tr("Whitebox raster"),
        .size = checked_size(file, {number("cols"), number("rows")}, kMaxStreamedCells),
        .bands = {{.type = GDALDataTypeIsFloating(type) != 0 ? SampleType::Float : SampleType::Integer,
                   .nodata = clamp_to_float(written_number(keys["nodata"]).value_or(-32768)),
                   .unit = keys["z units"] == "not specified" ? "" : keys["z units"]}}};
    header.frame =
        MapFrame::from({number("west"), number("north")},
                       glm::dvec2(number("east") - number("west"), number("north") - number("south")) /
                           glm::dvec2(header.size));
    header.frame->unit = keys["xy units"];
    if (InputFile(cells).size() < area(header.size) * GDALGetDataTypeSizeBytes(type)) {
        throw file_error("open", cells, kCutShort);
    }
    const bool big = keys["byte order"].starts_with("big");
    return open_rows(std::move(header), cells, {type, big ? std::endian::big : std::endian::little});
}

} // namespace

std::unique_ptr<Raster> open_whitebox(const InputFile& file) {
    const std::filesystem::path header =
        has_extension(file.path(), ".dep .tas") ? sidecar(file.path(), ".dep") : "";
    return !header.empty() &&
                   lower_case(InputFile(header).start(4096)).find("data type:") != std::string::npos
               ? open_described(file.path(), header)
               : nullptr;
}

} // namespace relievo
