#include "io/formats/raw.hpp"

#include "core/strings.hpp"
#include "core/translation.hpp"
#include "io/formats/raw_guess.hpp"
#include "platform/paths.hpp"

#include <regex>

namespace relievo {
namespace {

StoredSample sample_of(const RawLayout& layout) {
    constexpr std::array kTypes{GDT_Byte, GDT_UInt16, GDT_Int16, GDT_Float32};
    return {kTypes.at(static_cast<int>(layout.type)), layout.order};
}

void read_samples(const InputFile& file, StoredSample sample, std::uint64_t first, std::span<float> values) {
    const int size = GDALGetDataTypeSizeBytes(sample.type);
    const auto count = static_cast<int>(values.size());
    std::string bytes(values.size() * size, '\0');
    file.read(first * size, bytes);
    if (sample.order != std::endian::native) {
        GDALSwapWords(bytes.data(), size, count, size);
    }
    GDALCopyWords(bytes.data(), sample.type, size, values.data(), GDT_Float32, sizeof(float), count);
}

class RawRaster final : public Raster {
public:
    RawRaster(RasterHeader described, std::filesystem::path cells, StoredSample sample)
        : cells_(std::move(cells)), sample_(sample) {
        header = std::move(described);
    }

    /// In an archive, each read would unpack the file from its start.
    void load(const Progress& progress) override {
        if (std::filesystem::exists(cells_) || area(header.size) > kMaxDecodedCells) {
            return;
        }
        const InputFile file(cells_);
        unpacked_ = Grid<float>::unfilled(header.size);
        for (int y = 0; y < header.size.y; ++y) {
            read_samples(file, sample_, area({header.size.x, y}), unpacked_.row(y));
            progress.report(static_cast<double>(y) / header.size.y);
        }
    }

private:
    [[nodiscard]] Grid<float> read_stored(int /*band*/, int /*overview*/,
                                          const CellRect& rect) const override {
        if (!unpacked_.empty()) {
            return unpacked_.crop(rect);
        }
        const InputFile file(cells_);
        Grid<float> values(rect.size());
        for (int y = 0; y < values.rows(); ++y) {
            read_samples(file, sample_, area({header.size.x, rect.begin.y + y}) + rect.begin.x,
                         values.row(y));
        }
        return values;
    }

    std::filesystem::path cells_;
    StoredSample sample_;
    Grid<float> unpacked_;
};

std::unique_ptr<Raster> open_layout(const std::filesystem::path& file, const RawLayout& layout,
                                    std::string format) {
    return open_rows({.file = file,
                      .format = std::move(format),
                      .size = checked_size(file, layout.size, kMaxStreamedCells),
                      .bands = {{.type = layout.type}}},
                     file, sample_of(layout));
}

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
    return GDALGetDataTypeSizeBytes(sample_of(*this).type);
}

void RawLayout::read(const InputFile& file, std::uint64_t first, std::span<float> samples) const {
    read_samples(file, sample_of(*this), first, samples);
}

std::unique_ptr<Raster> open_rows(RasterHeader header, std::filesystem::path cells, StoredSample sample) {
    return std::make_unique<RawRaster>(std::move(header), std::move(cells), sample);
}

bool told_to_read_raw(const DemImport& import) {
    return import.raw || import.raw_size || import.raw_type || import.byte_order;
}

std::unique_ptr<Raster> open_raw(const InputFile& file, const DemImport& import) {
    const RawLayout layout = guess_raw_layout(file, import);
    auto raster = open_layout(file.path(), layout, tr("Headerless RAW"));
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
    auto raster = open_layout(file.path(), layout, tr("SRTM tile"));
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
