#include "support/answers.hpp"

#include <gdal_priv.h>

namespace relievo::test {

Grid<float> band_of(const std::string& file) {
    GDALAllRegister();
    const GDALDatasetUniquePtr dataset(GDALDataset::Open(file.c_str(), GDAL_OF_RASTER));
    if (!dataset) {
        throw Error("GDAL cannot open " + file);
    }
    GDALRasterBand& band = *dataset->GetRasterBand(1);
    Grid<float> values({band.GetXSize(), band.GetYSize()});
    EXPECT_EQ(band.RasterIO(GF_Read, 0, 0, values.columns(), values.rows(), values.cells().data(),
                            values.columns(), values.rows(), GDT_Float32, 0, 0, nullptr),
              CE_None);
    int has_nodata = 0;
    const auto nodata = static_cast<float>(band.GetNoDataValue(&has_nodata));
    std::ranges::replace(values.cells(), has_nodata != 0 ? nodata : kVoid, kVoid);
    return values;
}

} // namespace relievo::test
