#include "io/formats/tables/text_grid.hpp"

#include "core/heights.hpp"
#include "core/strings.hpp"
#include "io/formats/tables/text_file.hpp"

#include <fmt/format.h>

#include <functional>
#include <map>
#include <tuple>

namespace relievo {
namespace {

/// The fields of a file one after another, across its lines.
class Tokens {
public:
    Tokens(const std::filesystem::path& file, char separator, std::int64_t first_line,
           std::optional<char> decimal_mark)
        : lines_(file), numbers_(separator, first_line, decimal_mark), separator_(separator) {
        while (lines_.number() + 1 < first_line && lines_.next()) {
        }
    }

    /// The next field, without taking it. Empty at the end of the file.
    std::optional<std::string_view> peek() {
        while (next_ == fields_.size()) {
            if (!lines_.next()) {
                return std::nullopt;
            }
            split_fields(is_comment(lines_.text()) ? "" : lines_.text(), separator_, fields_);
            // A spreadsheet pads short rows, but an empty cell within a row is a void.
            while (!fields_.empty() && fields_.back().empty()) {
                fields_.pop_back();
            }
            next_ = 0;
        }
        return fields_[next_];
    }

    std::string_view take() {
        if (!peek()) {
            throw file_error("open", lines_.file().path(), kCutShort);
        }
        return fields_[next_++];
    }

    double number() { return numbers_.read(take(), lines_); }

    float value() {
        const std::string_view field = take();
        return is_missing(field) ? kVoid : clamp_to_float(numbers_.read(field, lines_));
    }

    [[nodiscard]] const LineReader& lines() const { return lines_; }
    [[nodiscard]] const NumberParser& numbers() const { return numbers_; }

private:
    LineReader lines_;
    NumberParser numbers_;
    char separator_;
    Fields fields_;
    std::size_t next_ = 0;
};

/// The key that a field starts with, under Esri's name for it, or an empty one.
std::string_view key_in(std::string_view field) {
    static const std::map<std::string, std::string_view> keys{{"ncols", "ncols"},
                                                              {"cols", "ncols"},
                                                              {"nrows", "nrows"},
                                                              {"rows", "nrows"},
                                                              {"xllcorner", "xllcorner"},
                                                              {"yllcorner", "yllcorner"},
                                                              {"xllcenter", "xllcenter"},
                                                              {"yllcenter", "yllcenter"},
                                                              {"xllcentre", "xllcenter"},
                                                              {"yllcentre", "yllcenter"},
                                                              {"cellsize", "cellsize"},
                                                              {"dx", "dx"},
                                                              {"dy", "dy"},
                                                              {"nodata_value", "nodata"},
                                                              {"nodata", "nodata"},
                                                              {"null:", "nodata"},
                                                              {"north", "north"},
                                                              {"south", "south"},
                                                              {"east", "east"},
                                                              {"west", "west"}};
    std::string name = lower_case(std::string(field));
    name.resize(name.size() - (name.ends_with(':') && name != "null:" ? 1 : 0));
    const auto found = keys.find(name);
    return found != keys.end() ? found->second : "";
}

void read_keyed_header(Tokens& tokens, RasterHeader& header) {
    std::map<std::string_view, double> values;
    while (tokens.peek() && !key_in(*tokens.peek()).empty()) {
        const std::string_view key = key_in(tokens.take());
        if (tokens.peek() == "=") {
            tokens.take();
        }
        values[key] = key == "nodata" ? tokens.value() : tokens.number();
    }
    const auto get = [&](std::string_view key) {
        if (!values.contains(key)) {
            throw tokens.peek() && !written_number(*tokens.peek())
                ? tokens.lines().error(fmt::format("has {}, which is not a key of an ASCII grid",
                                                   quoted_excerpt(*tokens.peek())))
                : file_error("open", header.file, fmt::format("its header has no {}", key));
        }
        return values.at(key);
    };
    header.format = values.contains("north") ? "GRASS ASCII grid" : "ASCII grid";
    header.size = checked_size(header.file, {get("ncols"), get("nrows")}, kMaxDecodedCells);
    if (values.contains("nodata") && !std::isnan(values["nodata"])) {
        header.bands.front().nodata = static_cast<float>(values["nodata"]);
    }
    const glm::dvec2 size(header.size);
    if (values.contains("north")) {
        header.frame =
            MapFrame::from({get("west"), get("north")},
                           glm::dvec2(get("east") - get("west"), get("north") - get("south")) / size);
        return;
    }
    const glm::dvec2 cell =
        values.contains("dx") ? glm::dvec2(get("dx"), get("dy")) : glm::dvec2(get("cellsize"));
    if (cell.x <= 0 || cell.y <= 0) {
        throw file_error("open", header.file, "its header gives cells no size");
    }
    const double west = values.contains("xllcenter") ? get("xllcenter") - (cell.x / 2) : get("xllcorner");
    const double south = values.contains("yllcenter") ? get("yllcenter") - (cell.y / 2) : get("yllcorner");
    header.frame = MapFrame::from({west, south + (size.y * cell.y)}, cell);
}

glm::dvec2 read_pair(Tokens& tokens) {
    const double first = tokens.number();
    return {first, tokens.number()};
}

/// Its rows run north, and its extent is that of the cell centres.
void read_surfer_header(Tokens& tokens, RasterHeader& header) {
    tokens.take();
    header.format = "Surfer ASCII grid";
    header.size = checked_size(header.file, read_pair(tokens), kMaxDecodedCells);
    const glm::dvec2 xs = read_pair(tokens);
    const glm::dvec2 ys = read_pair(tokens);
    read_pair(tokens);
    const glm::dvec2 cell = glm::dvec2(xs[1] - xs[0], ys[1] - ys[0]) / glm::dvec2(header.size - 1);
    header.frame = {.corner = glm::dvec2(xs[0], ys[0]) - cell / 2.0,
                    .step = glm::dmat2(cell.x, 0, 0, cell.y)};
    header.bands.front().nodata = 1.70141e38F;
}

void read_netpbm_header(Tokens& tokens, RasterHeader& header) {
    tokens.take();
    header.format = "PGM";
    header.size = checked_size(header.file, read_pair(tokens), kMaxStreamedCells);
    const float white = tokens.value();
    if (std::isnan(white) || white < 1 || white > 65535) {
        throw file_error("open", header.file, "its header gives no largest value");
    }
    header.bands.front() = {.type = white > 255 ? SampleType::UInt16 : SampleType::UInt8, .max_value = white};
}

using HeaderReader = void (*)(Tokens&, RasterHeader&);

class TextGrid final : public DecodedRaster {
public:
    TextGrid(const LineReader& start, char separator, HeaderReader read_header, const DemImport& import)
        : open_([file = start.file().path(), separator, line = start.number(), mark = import.decimal_mark] {
              return std::make_unique<Tokens>(file, separator, line, mark);
          }),
          read_header_(read_header) {
        header = {.file = start.file().path(), .bands = {Band()}};
        read_header_(*open_(), header);
        std::ignore = checked_size(header.file, header.size, kMaxDecodedCells);
        if (area(header.size) > start.file().size()) {
            throw file_error(
                "open", header.file,
                fmt::format("{}: its header claims {} x {} cells", kCutShort, header.size.x, header.size.y));
        }
    }

    void load(const Progress& progress) override {
        const std::unique_ptr<Tokens> tokens = open_();
        RasterHeader again = header;
        read_header_(*tokens, again);
        Grid<float>& values = planes().emplace_back(header.size);
        for (int y = 0; y < values.rows(); ++y) {
            progress.report(tokens->lines().fraction_read());
            for (int x = 0; x < values.columns(); ++x) {
                if (!tokens->peek()) {
                    throw file_error("open", header.file,
                                     fmt::format("{}: it has {} of its {} x {} values", kCutShort,
                                                 area({values.columns(), y}) + x, values.columns(),
                                                 values.rows()));
                }
                values(x, y) = tokens->value();
            }
        }
        if (const auto extra = tokens->peek()) {
            throw tokens->lines().error(fmt::format("has {} after the last of the header's {} x {} values",
                                                    quoted_excerpt(*extra), values.columns(), values.rows()));
        }
        tokens->numbers().add_note(header.notes);
    }

private:
    std::function<std::unique_ptr<Tokens>()> open_;
    HeaderReader read_header_;
};

} // namespace

std::unique_ptr<Raster> open_text_grid(const InputFile& file, const DemImport& import) {
    constexpr int kMaxTitleLines = 50;
    Fields fields;
    for (LineReader lines(file.path()); lines.number() < kMaxTitleLines && lines.next();) {
        for (const char separator : {' ', ';', ','}) {
            split_fields(lines.text(), separator, fields);
            std::erase(fields, "=");
            if (fields.empty()) {
                continue;
            }
            if (fields[0] == "DSAA" || (fields[0] == "P2" && lines.number() == 1 && separator == ' ')) {
                return std::make_unique<TextGrid>(
                    lines, separator, fields[0] == "P2" ? read_netpbm_header : read_surfer_header, import);
            }
            if (fields.size() >= 2 && !key_in(fields[0]).empty() && written_number(fields[1])) {
                return std::make_unique<TextGrid>(lines, separator, read_keyed_header, import);
            }
        }
    }
    return nullptr;
}

std::optional<float> netpbm_white(const InputFile& file) {
    if (const std::string magic = file.start(2); magic != "P5" && magic != "P6") {
        return std::nullopt;
    }
    RasterHeader header{.file = file.path(), .bands = {Band()}};
    Tokens tokens(file.path(), ' ', 1, '.');
    read_netpbm_header(tokens, header);
    return header.bands.front().max_value;
}

} // namespace relievo
