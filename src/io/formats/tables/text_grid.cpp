#include "io/formats/tables/text_grid.hpp"

#include "core/heights.hpp"
#include "core/strings.hpp"
#include "core/translation.hpp"
#include "io/formats/tables/grid_headers.hpp"

#include <functional>
#include <tuple>

namespace relievo {
namespace {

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
                tr("{}: its header claims {} x {} cells", tr(kCutShort), header.size.x, header.size.y));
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
                                     tr("{}: it has {} of its {} x {} values", tr(kCutShort),
                                        area({values.columns(), y}) + x, values.columns(), values.rows()));
                }
                values(x, y) = tokens->value();
            }
        }
        if (const auto extra = tokens->peek()) {
            throw tokens->lines().error(tr("has {} after the last of the header's {} x {} values",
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
            if (const HeaderReader reader =
                    fields.empty() ? nullptr
                                   : header_reader_for(fields, lines.number() == 1 && separator == ' ')) {
                return std::make_unique<TextGrid>(lines, separator, reader, import);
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
