#include "io/formats/netcdf/cf_variable.hpp"

#include "core/heights.hpp"
#include "core/strings.hpp"
#include "core/translation.hpp"
#include "io/input_file.hpp"
#include "io/names.hpp"

#include <gdal_priv.h>

namespace relievo {
namespace {

/// One dimension of a variable, as evenly spaced cells.
struct CfAxis {
    std::string name;
    std::string unit;
    bool northward = false;
    double first = 0;
    double step = 1;
    std::vector<double>
        stored_at; ///< Where each cell lies among the stored ones. Empty if it is one of them.
};

std::string text_attribute(const GDALMDArray& array, const std::string& name) {
    const auto attribute = array.GetAttribute(name);
    const char* text = attribute ? attribute->ReadAsString() : nullptr;
    return lower_case(text != nullptr ? text : "");
}

std::vector<double> number_attribute(const GDALMDArray& array, const std::string& name) {
    const auto attribute = array.GetAttribute(name);
    return attribute && attribute->GetDataType().GetClass() == GEDTC_NUMERIC ? attribute->ReadAsDoubleArray()
                                                                             : std::vector<double>();
}

/// `places` count from 0 to 1. The cells are as fine as the finest stored, up to four times as many.
std::vector<double> even_out(const std::vector<double>& places) {
    double finest = 1;
    for (std::size_t i = 1; i < places.size(); ++i) {
        finest = std::min(finest, places[i] - places[i - 1]);
    }
    const double steps = std::round(std::min(1 / finest, 4.0 * static_cast<double>(places.size() - 1)));
    std::vector<double> stored_at;
    for (int i = 0; i <= steps; ++i) {
        const auto after = std::lower_bound(places.begin() + 1, places.end() - 1, i / steps);
        stored_at.push_back(static_cast<double>(after - places.begin()) -
                            std::clamp((*after - (i / steps)) / (*after - after[-1]), 0.0, 1.0));
    }
    return stored_at;
}

std::optional<CfAxis> read_axis(const GDALDimension& dimension, const std::filesystem::path& file) {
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
    CfAxis axis{lower_case(dimension.GetName()), variable->GetUnit()};
    axis.northward = dimension.GetType() == GDAL_DIM_TYPE_HORIZONTAL_Y || axis.name == "y" ||
                     axis.name.starts_with("lat") || axis.name.starts_with("north") ||
                     axis.unit == "degrees_north";
    const double first = values.front();
    const double length = values.back() - first;
    const auto steps = static_cast<double>(count - 1);
    bool even = true;
    for (std::size_t i = 0; i < count; ++i) {
        values[i] = (values[i] - first) / length;
        even &= !(std::abs((values[i] * steps) - static_cast<double>(i)) > 0.5); // Rounding may do that much.
    }
    if (!even) {
        if (std::ranges::adjacent_find(values, std::not_fn(std::less())) != values.end()) {
            throw file_error("open", file,
                             tr("the values of its axis {} are not in order", quoted_excerpt(axis.name)));
        }
        axis.stored_at = even_out(values);
    }
    axis.first = (first * variable->GetScale()) + variable->GetOffset();
    axis.step =
        length * variable->GetScale() / (even ? steps : static_cast<double>(axis.stored_at.size() - 1));
    return axis;
}

class CfVariable final : public Raster {
public:
    CfVariable(std::unique_ptr<Raster> stored, const GDALMDArray& array) : stored_(std::move(stored)) {
        header = stored_->header;
        read_attributes(array);
        const auto& dimensions = array.GetDimensions();
        auto columns = dimensions.size() >= 2 ? read_axis(*dimensions.back(), header.file) : std::nullopt;
        auto rows = columns ? read_axis(*dimensions[dimensions.size() - 2], header.file) : std::nullopt;
        if (rows) {
            place(std::move(*columns), std::move(*rows));
            return;
        }
        header.mirror.y = true; // By convention, the first row is the southernmost.
        if (header.frame) {
            header.frame->corner += header.frame->step[1] * static_cast<double>(header.size.y);
            header.frame->step[1] *= -1;
        }
    }

    void load(const Progress& progress) override { stored_->load(progress); }

private:
    void read_attributes(const GDALMDArray& array) {
        std::ranges::transform(number_attribute(array, "missing_value"), std::back_inserter(missing_),
                               clamp_to_float);
        std::erase(missing_, header.bands.front().nodata); // That one can be overridden.
        // The limits are meant for stored values, but packed files often give them unpacked.
        if (const Band& band = header.bands.front(); band.scale == 1 && band.offset == 0) {
            std::ranges::for_each(number_attribute(array, "valid_min"),
                                  [&](double low) { valid_.low = clamp_to_float(low); });
            std::ranges::for_each(number_attribute(array, "valid_max"),
                                  [&](double high) { valid_.high = clamp_to_float(high); });
        }
        const std::string meaning = text_attribute(array, "standard_name");
        const bool depths = text_attribute(array, "positive") != "up" &&
                            names_depth(meaning.empty() ? array.GetName() : meaning);
        for (Band& band : header.bands) {
            band.named_depth = depths;
            band.bathymetry = text_attribute(array, "positive") != "up" &&
                              has_word(array.GetName() + " " + text_attribute(array, "long_name"), "bathy*");
        }
    }

    void place(CfAxis x, CfAxis y) {
        transposed_ = x.northward && !y.northward;
        if (transposed_) {
            std::swap(x, y);
            std::swap(header.size.x, header.size.y);
        }
        MapFrame frame{.corner = {x.first - (x.step / 2), y.first - (y.step / 2)},
                       .step = glm::dmat2(x.step, 0, 0, y.step),
                       .crs = header.frame ? header.frame->crs : "",
                       .unit = x.name.starts_with("lon") ? "degrees" : x.unit};
        if (!frame.crs.empty() && frame.unit == "km" && header.frame &&
            std::abs(header.frame->step[0].x / x.step) > 500) {
            frame.corner *= 1000; // GDAL found the CRS to be in metres.
            frame.step *= 1000;
        }
        header.frame = frame;
        stored_at_ = {std::move(x.stored_at), std::move(y.stored_at)};
        glm::dvec2 size = header.size;
        for (const int axis : {0, 1}) {
            size[axis] =
                stored_at_.at(axis).empty() ? size[axis] : static_cast<double>(stored_at_.at(axis).size());
        }
        header.size = checked_size(header.file, size, kMaxStreamedCells);
        if (uneven()) {
            header.notes.add(Topic::Files,
                             tr("Its coordinates are unevenly spaced, and are resampled to even cells"));
        }
        if (uneven() || transposed_) {
            header.overviews.clear();
        }
    }

    [[nodiscard]] bool uneven() const { return !stored_at_[0].empty() || !stored_at_[1].empty(); }

    [[nodiscard]] glm::dvec2 stored_at(glm::ivec2 cell) const {
        return {stored_at_[0].empty() ? cell.x : stored_at_[0][cell.x],
                stored_at_[1].empty() ? cell.y : stored_at_[1][cell.y]};
    }

    /// With x along the rows, and not yet resampled.
    [[nodiscard]] Grid<float> read_valid(int band, int overview, const CellRect& rect) const {
        Grid<float> values =
            transposed_ ? transposed(stored_->read(band, overview,
                                                   {{rect.begin.y, rect.begin.x}, {rect.end.y, rect.end.x}}))
                        : stored_->read(band, overview, rect);
        for (const float missing : missing_) {
            std::ranges::replace(values.cells(), missing, kVoid);
        }
        for (float& value : values.cells()) {
            value = value < valid_.low || value > valid_.high ? kVoid : value;
        }
        return values;
    }

    [[nodiscard]] Grid<float> read_stored(int band, int overview, const CellRect& rect) const override {
        if (!uneven()) {
            return read_valid(band, overview, rect);
        }
        const CellRect needed{stored_at(rect.begin), glm::ceil(stored_at(rect.end - 1)) + 1.0};
        const Grid<float> source = read_valid(band, overview, needed);
        Grid<float> ground = source; // A void marker must not be blended into the heights beside it.
        std::ranges::replace_if(
            ground.cells(),
            [&](float value) { return value == header.bands[band].nodata || std::abs(value) >= 9999; },
            kVoid);
        Grid<float> values(rect.size());
        for (int y = 0; y < values.rows(); ++y) {
            for (int x = 0; x < values.columns(); ++x) {
                const glm::dvec2 at = stored_at(rect.begin + glm::ivec2(x, y)) - glm::dvec2(needed.begin);
                const auto value = static_cast<float>(interpolated<double>(ground, at));
                values(x, y) = is_void(value) ? source[glm::round(at)] : value;
            }
        }
        return values;
    }

    std::unique_ptr<Raster> stored_;
    bool transposed_ = false;
    std::array<std::vector<double>, 2> stored_at_;
    std::vector<float> missing_;
    HeightRange valid_{-std::numeric_limits<float>::infinity(), std::numeric_limits<float>::infinity()};
};

} // namespace

std::unique_ptr<Raster> with_cf_conventions(std::unique_ptr<Raster> stored, const std::string& variable) {
    const GDALDatasetUniquePtr dataset(
        GDALDataset::Open(gdal_name(stored->header.file).c_str(), GDAL_OF_MULTIDIM_RASTER));
    const auto array = dataset ? dataset->GetRootGroup()->OpenMDArrayFromFullname(
                                     variable.starts_with('/') ? variable : "/" + variable)
                               : nullptr;
    if (!array) {
        throw file_error("open", stored->header.file,
                         tr("its variable {} cannot be read", quoted_excerpt(variable)));
    }
    return std::make_unique<CfVariable>(std::move(stored), *array);
}

} // namespace relievo
