#pragma once

#include "io/images/data_band.hpp"
#include "terrain/data/placed_grid.hpp"

namespace relievo {

/// Colours that are easy to tell apart, for classes that have none. They come round again.
[[nodiscard]] Rgba category_colour(std::size_t index);

/// The raster of a layer that holds values or classes, placed on one DEM. As an image it is grey, or has the
/// colours of its classes.
class DataRaster final : public ImageSource {
public:
    struct Class {
        float code;
        Rgba colour;
        std::string name; ///< Or empty.
    };

    /// What a legend says of it.
    struct Description {
        std::string unit;
        HeightRange range;
        HeightRange usual;          ///< Without the outliers.
        std::vector<Class> classes; ///< Those that lie on the DEM, by their codes. Empty for values.
    };

    DataRaster(PlacedGrid grid, glm::ivec2 cells, Description description)
        : grid_(std::move(grid)), cells_(cells), description_(std::move(description)) {}

    [[nodiscard]] const Description& description() const { return description_; }
    [[nodiscard]] bool has_classes() const { return !description_.classes.empty(); }
    /// Null if there is none.
    [[nodiscard]] const Class* class_of(float code) const;

    /// NaN where there is none. Classes are not interpolated.
    [[nodiscard]] Grid<float> values(const TexelGrid& texels) const;
    /// That of the cell there.
    [[nodiscard]] float value_at(CellPoint cell) const { return grid_.at(cell, PlacedGrid::Filter::Nearest); }
    [[nodiscard]] Image colours(const TexelGrid& texels) const;
    [[nodiscard]] glm::dvec2 density() const { return grid_.density(); }

    [[nodiscard]] glm::ivec2 size() const override;
    [[nodiscard]] Image read(int level, const CellRect& rect) const override;

private:
    PlacedGrid grid_;
    glm::ivec2 cells_; ///< Of the DEM.
    Description description_;
};

/// Like open_texture(). Its pixels are a DataRaster.
[[nodiscard]] OpenedImage open_data_raster(const ImageInput& input, const DataBand& data,
                                           const Georeference& ground, std::size_t budget,
                                           const Progress& progress);

/// Without the lowest and highest `fraction` of the valid values, unless that would leave only one.
[[nodiscard]] HeightRange usual_range(const Grid<float>& values, double fraction);

} // namespace relievo
