#include "io/formats/jpgis.hpp"

#include "core/heights.hpp"
#include "core/strings.hpp"
#include "core/translation.hpp"

#include <cpl_minixml.h>
#include <fmt/format.h>

namespace relievo {
namespace {

/// The place and the heights come in one document, so it is decoded when it is opened.
class Jpgis final : public DecodedRaster {
public:
    explicit Jpgis(const InputFile& file) {
        constexpr std::size_t kMaxMib = 256;
        constexpr std::size_t kMaxCells = 1 << 24; // The finest product has under a million.
        header = {
            .file = file.path(), .format = N_("JPGIS (GML) grid"), .bands = {{.nodata = -9999, .unit = "m"}}};
        if (file.size() > kMaxMib << 20U) {
            throw file_error("open", header.file, tr("a GML grid may be {} MiB at most", kMaxMib));
        }
        const CPLXMLTreeCloser root(CPLParseXMLString(file.start(file.size()).c_str()));
        if (!root) {
            throw file_error("open", header.file, tr("its XML is damaged or cut short"));
        }
        CPLStripXMLNamespace(root.get(), nullptr, TRUE);
        const auto text_of = [&](const char* element, const char* attribute = "") {
            return trimmed(CPLGetXMLValue(CPLSearchXMLNode(root.get(), fmt::format("={}", element).c_str()),
                                          attribute, ""));
        };
        const auto pair_of = [&](const char* element) { return pair_in(text_of(element), element); };

        header.size = checked_size(header.file, pair_of("high") - pair_of("low") + 1.0, kMaxCells);
        const glm::dvec2 south_west = pair_of("lowerCorner"); // Latitude first.
        const glm::dvec2 north_east = pair_of("upperCorner");
        const glm::dvec2 extent = north_east - south_west;
        header.frame = MapFrame::from({south_west.y, north_east.x},
                                      glm::dvec2(extent.y, extent.x) / glm::dvec2(header.size));
        header.frame->crs = text_of("Envelope", "srsName").find("jgd2000") != std::string_view::npos
                                ? "EPSG:4612"
                                : "EPSG:6668";
        read_tuples(text_of("tupleList"),
                    text_of("startPoint").empty() ? glm::dvec2(0) : pair_of("startPoint"));
    }

private:
    [[nodiscard]] glm::dvec2 pair_in(std::string_view text, std::string_view element) const {
        const auto fields = split(text, " ");
        const auto first = number_in<double>(fields.front());
        const auto second = number_in<double>(fields.back());
        if (fields.size() < 2 || !first || !second) {
            throw file_error("open", header.file, tr("its GML has no usable {}", element));
        }
        return {*first, *second};
    }

    /// Each line is a kind of surface, a comma and a height. Voids at the start and the end are not written.
    void read_tuples(std::string_view tuples, glm::dvec2 start) {
        const auto cells = planes().emplace_back(header.size, kVoid).cells();
        auto next = static_cast<std::size_t>(std::clamp((start.y * header.size.x) + start.x, 0.0, 1e9));
        for (const std::string_view tuple : split(tuples, "\n")) {
            if (tuple.empty()) {
                continue;
            }
            const auto height = number_in<double>(trimmed(tuple.substr(tuple.rfind(',') + 1)));
            if (!height || next >= cells.size()) {
                throw file_error("open", header.file,
                                 height ? tr("its GML has more heights than cells")
                                        : tr("its GML has {}, which is not a height", quoted_excerpt(tuple)));
            }
            cells[next++] = clamp_to_float(*height);
        }
    }
};

} // namespace

bool is_jpgis(const InputFile& file) {
    const std::string start = file.start(4096);
    return start.find("fgd.gsi.go.jp") != std::string::npos && start.find("<DEM") != std::string::npos;
}

std::unique_ptr<Raster> open_jpgis(const InputFile& file) {
    return is_jpgis(file) ? std::make_unique<Jpgis>(file) : nullptr;
}

} // namespace relievo
