#pragma once

#include "core/image.hpp"
#include "core/tasks/progress.hpp"
#include "scene/notes.hpp"
#include "scene/sources.hpp"

#include <glm/mat2x2.hpp>

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace relievo {

struct Band {
    enum class Role : std::uint8_t { Other, Red, Green, Blue, Alpha };

    SampleType type = SampleType::Float;
    Role role = Role::Other;
    std::string name;
    std::optional<float> nodata; ///< As stored.
    std::optional<float>
        max_value; ///< The largest value of unsigned samples if it is not that of their type.
    double scale = 1;
    double offset = 0;
    std::string unit;
    bool depths = false;      ///< Whether values count downwards.
    bool named_depth = false; ///< By a name other than `name`. Such values may still count upwards.
    bool bathymetry = false;  ///< Likewise.
    std::vector<Rgba> palette;
    std::map<int, std::string> class_names;

    [[nodiscard]] bool is_unsigned() const { return type == SampleType::UInt8 || type == SampleType::UInt16; }
    /// Of unsigned samples.
    [[nodiscard]] float white() const { return max_value.value_or(type == SampleType::UInt8 ? 255 : 65535); }
};

/// Where a file puts its cells on a map.
struct MapFrame {
    glm::dvec2 corner{0.0}; ///< The outer corner of the first stored cell.
    glm::dmat2 step{1.0};   ///< Of one stored column and of one stored row.
    std::string crs;        ///< As WKT or a code. Empty if the file names none.
    std::string unit;       ///< What a file with no CRS calls its map units, if anything.

    /// For a north-up grid.
    [[nodiscard]] static MapFrame from(glm::dvec2 north_west, glm::dvec2 cell) {
        return {.corner = north_west, .step = glm::dmat2(cell.x, 0, 0, -cell.y)};
    }
};

struct RasterHeader {
    std::filesystem::path file;
    std::string format; ///< "GeoTIFF".
    glm::ivec2 size{0};
    std::vector<Band> bands;
    std::vector<glm::ivec2> overviews;
    std::optional<MapFrame> frame;
    glm::bvec2 mirror{false};           ///< Whether stored columns run west, and stored rows north.
    std::vector<std::string> variables; ///< If the file holds several rasters, of which this is one.
    ImportNotes notes;
    TablePreview table;
    std::size_t scattered_points = 0; ///< If its cells are interpolated from those.
    bool local_plot = false;          ///< Whether those are so level that x and y cannot be degrees.
    bool remote = false;              ///< Whether its cells are fetched as they are read.
    std::string credit;

    /// Red, green and blue, if the file is a colour picture.
    [[nodiscard]] std::optional<std::array<int, 3>> colour_bands() const;
    [[nodiscard]] std::optional<int> alpha_band() const;
};

/// One file's bands as it stores them, whatever its format. Each reader fills in the header when it is made.
class Raster {
public:
    static constexpr int kFullSize = -1; ///< In place of an overview's number.

    Raster() = default;
    virtual ~Raster() = default;
    Raster(const Raster&) = delete;
    Raster& operator=(const Raster&) = delete;

    /// Does what is slow: decodes a file that cannot be streamed, or checks that one that can is whole. Call
    /// it once, before any read. A table of points has no size or frame until then.
    virtual void load(const Progress& /*progress*/) {}

    /// `rect` counts from the north-west, however the file is stored. Masked cells are NaN, but nodata is
    /// left as it is. Any thread may call it. Throws an Error if the file is damaged there.
    [[nodiscard]] Grid<float> read(int band, int overview, const CellRect& rect) const;

    [[nodiscard]] glm::ivec2 size(int overview) const {
        return overview == kFullSize ? header.size : header.overviews[overview];
    }

    RasterHeader header;

private:
    [[nodiscard]] virtual Grid<float> read_stored(int band, int overview, const CellRect& rect) const = 0;
};

/// For formats that are decoded whole, to floats.
class DecodedRaster : public Raster {
protected:
    [[nodiscard]] std::vector<Grid<float>>& planes() { return planes_; }

private:
    [[nodiscard]] Grid<float> read_stored(int band, int /*overview*/, const CellRect& rect) const override {
        return planes_[band].crop(rect);
    }

    std::vector<Grid<float>> planes_;
};

inline constexpr std::size_t kMaxStreamedCells = std::size_t{1} << 36U;
inline constexpr std::size_t kMaxDecodedCells = std::size_t{1} << 28U;

/// The size that a header claims. Throws if it has no cells, or more than `max_cells` or than a side may.
[[nodiscard]] glm::ivec2 checked_size(const std::filesystem::path& file, glm::dvec2 size,
                                      std::size_t max_cells);

/// The whole of a raster of up to `max_cells`, and otherwise windows spread over it that hold as many.
[[nodiscard]] std::vector<CellRect> survey_rects(glm::ivec2 size, std::size_t max_cells);

/// The same of a loaded raster, for a caller that will read them all. If it is remote, they are fetched
/// together.
[[nodiscard]] std::vector<CellRect> fetched_survey_rects(const Raster& raster, std::size_t max_cells);

} // namespace relievo
