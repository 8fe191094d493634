#include "io/formats/tables/grid_headers.hpp"

#include "core/strings.hpp"
#include "core/translation.hpp"

#include <map>

namespace relievo {
namespace {

/// "north:" of "north:4100400", or else the whole field.
std::string_view key_part(std::string_view field) {
    const std::size_t mark = field.find_first_of(":=");
    return mark == std::string_view::npos ? field : field.substr(0, mark + 1);
}

/// The key that a field starts with, under Esri's name for it, or an empty one.
std::string_view key_in(std::string_view field) {
    static const std::map<std::string, std::string_view> aliases{
        {"cols", "ncols"},          {"rows", "nrows"},          {"xllcentre", "xllcenter"},
        {"yllcentre", "yllcenter"}, {"nodata_value", "nodata"}, {"null:", "nodata"},
        {"xcellsize", "dx"},        {"ycellsize", "dy"}};
    static const std::vector<std::string_view> keys =
        split("ncols nrows xllcorner yllcorner xllcenter yllcenter cellsize dx dy nodata north south east "
              "west multiplier",
              " ");
    std::string name = lower_case(std::string(key_part(field)));
    name.resize(name.size() - ((name.ends_with(':') || name.ends_with('=')) && name != "null:" ? 1 : 0));
    const auto alias = aliases.find(name);
    const auto key = std::ranges::find(keys, alias != aliases.end() ? alias->second : name);
    return key != keys.end() ? *key : "";
}

/// GRASS's degrees, minutes and seconds, as in "121:29:30W".
std::optional<double> angle_in(std::string_view field) {
    const std::size_t side =
        field.empty() ? std::string_view::npos : std::string_view("NEneSWsw").find(field.back());
    if (side == std::string_view::npos) {
        return std::nullopt;
    }
    double angle = 0;
    double unit = side < 4 ? 1 : -1;
    for (const std::string_view part : split(field.substr(0, field.size() - 1), ":")) {
        const auto count = number_in<double>(part);
        if (!count) {
            return std::nullopt;
        }
        angle += *count * std::exchange(unit, unit / 60);
    }
    return angle;
}

/// The values of Esri's and GRASS's keys.
class GridKeys {
public:
    GridKeys(Tokens& tokens, RasterHeader& header) : file_(header.file) {
        for (int count = 0; count < 100 && tokens.peek(); ++count) {
            const std::string_view field = tokens.peek().value_or("");
            if (const std::string_view key = key_in(field); !key.empty()) {
                tokens.take_start(key_part(field).size());
                read_value(key, tokens);
            } else if (!is_missing(field) && is_letter(field.front()) && tokens.left_in_line() == 2) {
                pass_over(tokens, header.notes);
            } else {
                break;
            }
        }
    }

    [[nodiscard]] bool has(std::string_view key) const { return values_.contains(key); }
    [[nodiscard]] bool in_degrees() const { return degrees_; }

    [[nodiscard]] double operator[](std::string_view key) const {
        if (!has(key)) {
            throw unknown_ ? FileError(*unknown_)
                           : file_error("open", file_, tr("its header has no {}", key));
        }
        return values_.at(key);
    }

private:
    void read_value(std::string_view key, Tokens& tokens) {
        if (tokens.peek() == "=" || tokens.peek() == ":") {
            tokens.take();
        }
        if (const auto angle = angle_in(tokens.peek().value_or(""))) {
            tokens.take();
            values_[key] = *angle;
            degrees_ = true;
        } else {
            values_[key] = key == "nodata" ? tokens.value() : tokens.number();
        }
    }

    void pass_over(Tokens& tokens, ImportNotes& notes) {
        const std::string field(tokens.peek().value_or(""));
        const std::string word = words_of(field).front();
        if (word != "type" && word != "byteorder" && word != "pixeltype" && word != "proj" &&
            word != "zone") {
            notes.warn(Topic::Files, tr("The header line {} is not understood, and is ignored",
                                        quoted_excerpt(tokens.lines().text())));
            unknown_ = tokens.lines().error(
                tr("has {}, which is not a key of an ASCII grid", quoted_excerpt(field)));
        }
        tokens.skip_line();
    }

    std::filesystem::path file_;
    std::map<std::string_view, double> values_;
    bool degrees_ = false;
    std::optional<FileError> unknown_; ///< It may be a misspelling of a key that is missing.
};

void read_keyed_header(Tokens& tokens, RasterHeader& header) {
    const GridKeys keys(tokens, header);
    header.format = keys.has("north") ? tr("GRASS ASCII grid") : tr("ASCII grid");
    header.size = checked_size(header.file, {keys["ncols"], keys["nrows"]}, kMaxDecodedCells);
    if (keys.has("nodata") && !std::isnan(keys["nodata"])) {
        header.bands.front().nodata = static_cast<float>(keys["nodata"]);
    }
    header.bands.front().scale = keys.has("multiplier") ? keys["multiplier"] : 1;
    const glm::dvec2 size(header.size);
    if (keys.has("north")) {
        const double width = keys["east"] - keys["west"];
        header.frame = MapFrame::from(
            {keys["west"], keys["north"]},
            glm::dvec2(keys.in_degrees() && width <= 0 ? width + 360 : width, keys["north"] - keys["south"]) /
                size);
        header.frame->unit = keys.in_degrees() ? "degrees" : "";
        return;
    }
    const glm::dvec2 cell =
        keys.has("dx") ? glm::dvec2(keys["dx"], keys["dy"]) : glm::dvec2(keys["cellsize"]);
    if (cell.x <= 0 || cell.y <= 0) {
        throw file_error("open", header.file, tr("its header gives cells no size"));
    }
    const double west = keys.has("xllcenter") ? keys["xllcenter"] - (cell.x / 2) : keys["xllcorner"];
    const double south = keys.has("yllcenter") ? keys["yllcenter"] - (cell.y / 2) : keys["yllcorner"];
    header.frame = MapFrame::from({west, south + (size.y * cell.y)}, cell);
}

/// China's exchange format. The older header is twelve bare lines, and the newer has "key:value" in each.
void read_nsdtf_header(Tokens& tokens, RasterHeader& header) {
    const auto bare_keys = split("datamark version unit alpha compress x0 y0 dx dy row col hzoom", " ");
    const bool keyed = tokens.peek().value_or("").find("NSDTF") > 1;
    std::map<std::string, std::string> values;
    for (std::size_t line = 0; tokens.peek() && (keyed || line < bare_keys.size());
         ++line, tokens.skip_line()) {
        const std::string text = lower_case(replaced(std::string(tokens.lines().text()), "：", ":"));
        const auto parts = split(text, ":");
        if (keyed && parts.size() == 1) {
            break;
        }
        values[std::string(keyed ? parts.front() : bare_keys[line])] = parts.back();
    }
    const auto number = [&](const char* key) {
        const auto value = written_number(values[key]);
        return value ? *value : throw file_error("open", header.file, tr("its NSDTF header has no {}", key));
    };
    if (number("alpha") != 0 || number("compress") != 0 || values["unit"] == "s") {
        throw file_error("open", header.file,
                         tr("it is an NSDTF grid that is rotated, compressed or in minutes and seconds, and "
                            "those are not read"));
    }
    header.format = tr("NSDTF grid");
    header.size = checked_size(header.file, {number("col"), number("row")}, kMaxDecodedCells);
    header.bands.front() = {
        .nodata = -99999, .scale = number("hzoom") > 0 ? 1 / number("hzoom") : 1, .unit = "m"};
    const glm::dvec2 cell = glm::abs(glm::dvec2(number("dx"), number("dy")));
    header.frame = MapFrame::from({number("x0") - (cell.x / 2), number("y0") + (cell.y / 2)}, cell);
    header.frame->unit = values["unit"] == "d" ? "degrees" : replaced(values["unit"], "k", "km");
}

glm::dvec2 read_pair(Tokens& tokens) {
    const double first = tokens.number();
    return {first, tokens.number()};
}

/// Its rows run north, and its extent is that of the cell centres.
void read_surfer_header(Tokens& tokens, RasterHeader& header) {
    tokens.take();
    header.format = tr("Surfer ASCII grid");
    header.size = checked_size(header.file, read_pair(tokens), kMaxDecodedCells);
    const glm::dvec2 xs = read_pair(tokens);
    const glm::dvec2 ys = read_pair(tokens);
    read_pair(tokens);
    const glm::dvec2 cell = glm::dvec2(xs[1] - xs[0], ys[1] - ys[0]) / glm::dvec2(header.size - 1);
    header.frame = {.corner = glm::dvec2(xs[0], ys[0]) - cell / 2.0,
                    .step = glm::dmat2(cell.x, 0, 0, cell.y)};
    header.bands.front().nodata = 1.70141e38F;
}

} // namespace

void read_netpbm_header(Tokens& tokens, RasterHeader& header) {
    tokens.take();
    header.format = "PGM";
    header.size = checked_size(header.file, read_pair(tokens), kMaxStreamedCells);
    const float white = tokens.value();
    if (std::isnan(white) || white < 1 || white > 65535) {
        throw file_error("open", header.file, tr("its header gives no largest value"));
    }
    header.bands.front() = {.type = white > 255 ? SampleType::UInt16 : SampleType::UInt8, .max_value = white};
}

HeaderReader header_reader_for(const Fields& line, bool first_line) {
    if (line[0] == "DSAA") {
        return read_surfer_header;
    }
    if (first_line && line[0] == "P2") {
        return read_netpbm_header;
    }
    if (first_line && line.size() <= 3 && line.back().ends_with("SDTF-DEM")) {
        return read_nsdtf_header;
    }
    const std::string_view joined = line[0].substr(key_part(line[0]).size());
    const std::string_view value = joined.empty() && line.size() > 1 ? line[1] : joined;
    return !key_in(line[0]).empty() && (written_number(value) || angle_in(value)) ? read_keyed_header
                                                                                  : nullptr;
}

} // namespace relievo
