#include "io/formats/raw.hpp"

#include "core/strings.hpp"
#include "core/translation.hpp"
#include "io/formats/raw_guess.hpp"
#include "platform/paths.hpp"

#include <cstring>
#include <regex>

namespace relievo {
namespace {

template <class Sample>
void decode(std::span<char> bytes, std::endian order, std::span<float> samples) {
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const auto stored = bytes.subspan(i * sizeof(Sample), sizeof(Sample));
        if (order != std::endian::native) {
            std::ranges::reverse(stored);
        }
        Sample sample{};
        std::memcpy(&sample, stored.data(), sizeof(Sample));
        samples[i] = sample;
    }
}

class RawRaster final : public Raster {
public:
    RawRaster(const std::filesystem::path& file, const RawLayout& layout, std::string format)
        : layout_(layout) {
        header = {.file = file,
                  .format = std::move(format),
                  .size = checked_size(file, layout.size, kMaxStreamedCells),
                  .bands = {{.type = layout.type}}};
    }

    /// In an archive, each read would unpack the file from its start.
    void load(const Progress& progress) override {
        if (std::filesystem::exists(header.file) || area(header.size) > kMaxDecodedCells) {
            return;
        }
        const InputFile file(header.file);
        unpacked_ = Grid<float>::unfilled(header.size);
        for (int y = 0; y < header.size.y; ++y) {
            layout_.read(file, area({header.size.x, y}), unpacked_.row(y));
            progress.report(static_cast<double>(y) / header.size.y);
        }
    }

private:
    [[nodiscard]] Grid<float> read_stored(int /*band*/, int /*overview*/,
                                          const CellRect& rect) const override {
        if (!unpacked_.empty()) {
            return unpacked_.crop(rect);
        }
        const InputFile file(header.file);
        Grid<float> values(rect.size());
        for (int y = 0; y < values.rows(); ++y) {
            layout_.read(file, area({header.size.x, rect.begin.y + y}) + rect.begin.x, values.row(y));
        }
        return values;
    }

    RawLayout layout_;
    Grid<float> unpacked_;
};

std::string describe_layout(const RawLayout& layout) {
    constexpr std::array kTypes{N_("8-bit"), N_("16-bit"), N_("signed 16-bit"), N_("32-bit float")};
    const std::string_view order =
        layout.order == std::endian::little ? tr(", little-endian") : tr(", big-endian");
    return tr("{} x {} {} samples{}", layout.size.x, layout.size.y,
              tr(kTypes.at(static_cast<int>(layout.type))), layout.sample_bytes() > 1 ? order : "");
}

/// The south-west corner in a name such as "srtm_n46w122".
std::optional<glm::dvec2> corner_in(const std::string& name) {
    std::smatch match;
    if (!std::regex_search(name, match, std::regex(R"(([ns])([0-8]\d|90)_?([ew])([01]\d\d))"))) {
        return std::nullopt;
    }
    return glm::dvec2(std::stoi(match[4]) * (match[3] == "w" ? -1 : 1),
                      std::stoi(match[2]) * (match[1] == "s" ? -1 : 1));
}

} // namespace

int RawLayout::sample_bytes() const {
    constexpr std::array kBytes{1, 2, 2, 4};
    return kBytes.at(static_cast<int>(type));
}

void RawLayout::read(const InputFile& file, std::uint64_t first, std::span<float> samples) const {
    constexpr std::array kDecoders{decode<std::uint8_t>, decode<std::uint16_t>, decode<std::int16_t>,
                                   decode<float>};
    std::string bytes(samples.size() * sample_bytes(), '\0');
    file.read(first * sample_bytes(), bytes);
    kDecoders.at(static_cast<int>(type))(bytes, order, samples);
}

bool told_to_read_raw(const DemImport& import) {
    return import.raw || import.raw_size || import.raw_type || import.byte_order;
}

std::unique_ptr<Raster> open_raw(const InputFile& file, const DemImport& import) {
    const RawLayout layout = guess_raw_layout(file, import);
    auto raster = std::make_unique<RawRaster>(file.path(), layout, tr("Headerless RAW"));
    raster->header.notes.add(Topic::RawLayout, tr("No header: read as {}", describe_layout(layout)));
    if (!import.flip) {
        raster->header.notes.add(Topic::Orientation,
                                 tr("The first row is assumed to be north. Unity's RAW starts at the south"));
    }
    return raster;
}

std::unique_ptr<Raster> open_renamed_srtm(const InputFile& file) {
    const bool hgt = has_extension(file.path(), ".hgt");
    const auto corner = corner_in(lower_case(file.path().filename().string()));
    RawLayout layout{.type = SampleType::Integer, .order = std::endian::big};
    for (const glm::ivec2 size : {glm::ivec2(1201), glm::ivec2(3601), glm::ivec2(1801, 3601)}) {
        layout.size = 2 * area(size) == file.size() ? size : layout.size;
    }
    if (layout.size.x == 0 || (!hgt && !corner)) {
        return hgt ? throw file_error("open", file.path(),
                                      tr("{}: an SRTM tile has 1201 or 3601 cells a side", tr(kCutShort)))
                   : nullptr;
    }
    auto raster = std::make_unique<RawRaster>(file.path(), layout, tr("SRTM tile"));
    raster->header.bands.front().nodata = -32768;
    if (corner) {
        const glm::dvec2 cell = 1.0 / glm::dvec2(layout.size - 1);
        raster->header.frame = MapFrame::from(*corner + glm::dvec2(-cell.x / 2, 1 + (cell.y / 2)), cell);
        raster->header.frame->crs = "EPSG:4326";
    } else {
        raster->header.notes.add(
            Topic::Files,
            tr("An SRTM tile is placed by its name, such as N46W122.hgt, and this one has none"));
    }
    return raster;
}

} // namespace relievo
