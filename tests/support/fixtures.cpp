#include "support/fixtures.hpp"

#include "geo/gdal_setup.hpp"

#include <gdal_frmts.h>
#include <gdal_priv.h>
#include <glm/geometric.hpp>
#include <ogr_spatialref.h>

#include <cmath>
#include <random>
#include <stdexcept>

namespace relievo::test {
namespace {

void require(bool succeeded) {
    if (!succeeded) {
        throw std::runtime_error(CPLGetLastErrorMsg());
    }
}

GDALDatasetUniquePtr in_memory(glm::ivec2 size, int bands, const std::string& type) {
    start_gdal(); // The program's own drivers, so that what is read in this process is read as there.
    GDALRegister_COG();
    GDALRegister_XYZ();
    return GDALDatasetUniquePtr(GetGDALDriverManager()->GetDriverByName("MEM")->Create(
        "", size.x, size.y, bands, GDALGetDataTypeByName(type.c_str()), nullptr));
}

std::string save(GDALDataset& memory, const std::string& file, Format format) {
    if (format.transform) {
        memory.SetGeoTransform(format.transform->data());
    }
    if (OGRSpatialReference crs; !format.crs.empty()) {
        crs.SetFromUserInput(format.crs.c_str());
        memory.SetSpatialRef(&crs);
    }
    CPLStringList options;
    for (const std::string& option : format.options) {
        options.AddString(option.c_str());
    }
    GDALDriver& driver = *GetGDALDriverManager()->GetDriverByName(format.driver.c_str());
    // In GDAL 3.12, this driver's own copying takes the columns for the rows.
    const auto write = format.driver == "GS7BG" ? &GDALDriver::DefaultCreateCopy : &GDALDriver::CreateCopy;
    const GDALDatasetUniquePtr copy(
        (driver.*write)(file.c_str(), &memory, FALSE, options.List(), nullptr, nullptr));
    require(copy != nullptr);
    if (std::array factors{2, 4, 8, 16, 32}; format.overviews) {
        require(copy->BuildOverviews("AVERAGE", factors.size(), factors.data(), 0, nullptr, nullptr,
                                     nullptr) == CE_None);
    }
    return file;
}

void transfer(GDALDataset& dataset, GDALRWFlag direction, Image& image, int bands) {
    require(dataset.RasterIO(direction, 0, 0, image.columns(), image.rows(), image.cells().data(),
                             image.columns(), image.rows(), GDT_Byte, bands, nullptr, 4, 4L * image.columns(),
                             1, nullptr) == CE_None);
}

template <class T, class Value>
Grid<T> tabulate(glm::ivec2 size, const Value& value) {
    Grid<T> grid(size);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            grid(x, y) = static_cast<T>(value(x, y));
        }
    }
    return grid;
}

} // namespace

Grid<float> heights_from(glm::ivec2 size, const std::function<double(int, int)>& height) {
    return tabulate<float>(size, height);
}

Image image_from(glm::ivec2 size, const std::function<Rgba(int, int)>& colour) {
    return tabulate<Rgba>(size, colour);
}

Grid<float> rough_heights(glm::ivec2 size, unsigned seed) {
    std::mt19937 random(seed);
    std::uniform_real_distribution<double> angle(0, 6.283);
    std::vector<glm::dvec4> waves; // Direction and frequency, phase, amplitude.
    for (int octave = 0; octave < 8; ++octave) {
        const double frequency = 5 * std::pow(2, octave) / std::max(size.x, size.y);
        const double heading = angle(random);
        waves.emplace_back(frequency * std::cos(heading), frequency * std::sin(heading), angle(random),
                           0.4 * std::pow(0.5, octave));
    }
    return heights_from(size, [&](int x, int y) {
        double height = random() % 20000 == 0 ? 0.15 : 0;
        for (const glm::dvec4& wave : waves) {
            height += wave.w * std::abs(std::sin((wave.x * x) + (wave.y * y) + wave.z));
        }
        return height;
    });
}

Grid<float> with_voids(Grid<float> heights, unsigned seed) {
    const Grid<float> mask = rough_heights(heights.size(), seed + 1);
    return heights_from(heights.size(), [&](int x, int y) {
        return mask(x, y) < 0.36 || x + y < heights.columns() / 4 ? kVoid : heights(x, y);
    });
}

Image quadrants(glm::ivec2 size) {
    constexpr std::array kColours{kRed, kGreen, kBlue, kYellow};
    return image_from(size,
                      [&](int x, int y) { return kColours.at((2 * x / size.x) + (2 * (2 * y / size.y))); });
}

bool same_hue(Rgba seen, Rgba paint) {
    return glm::dot(glm::normalize(glm::vec3(seen)), glm::normalize(glm::vec3(paint))) > 0.97;
}

std::shared_ptr<const Pyramid> pyramid_of(Grid<float> heights, const PyramidOptions& options) {
    return std::make_shared<Pyramid>(std::make_shared<MemoryHeights>(std::move(heights)), options);
}

Format utm(double cell_m) {
    return {.transform = {{500000, cell_m, 0, 5000000, 0, -cell_m}},
            .crs = "EPSG:32632",
            .options = {"TILED=YES"}};
}

std::string write_raster(const std::string& file, const Grid<float>& values, const Format& format) {
    const auto memory = in_memory(values.size(), 1, format.type);
    GDALRasterBand& band = *memory->GetRasterBand(1);
    std::vector<double> cells(values.cells().begin(), values.cells().end());
    if (format.nodata) {
        std::ranges::replace_if(cells, [](double cell) { return std::isnan(cell); }, *format.nodata);
        band.SetNoDataValue(*format.nodata);
    }
    if (format.scale != 1) {
        band.SetScale(format.scale);
    }
    require(band.RasterIO(GF_Write, 0, 0, values.columns(), values.rows(), cells.data(), values.columns(),
                          values.rows(), GDT_Float64, 0, 0, nullptr) == CE_None);
    return save(*memory, file, format);
}

std::string write_heightmap(const std::string& file, Grid<float> greys) {
    std::ranges::for_each(greys.cells(), [](float& grey) { grey *= 65535; });
    return write_raster(file, greys, {.driver = "PNG", .type = "UInt16"});
}

std::string write_image(const std::string& file, const Image& image, Format format) {
    const bool opaque = std::ranges::all_of(image.cells(), [](Rgba pixel) { return pixel.a == 255; });
    const auto memory = in_memory(image.size(), opaque ? 3 : 4, "Byte");
    if (!opaque) {
        memory->GetRasterBand(4)->SetColorInterpretation(GCI_AlphaBand);
    }
    Image pixels = image;
    transfer(*memory, GF_Write, pixels, memory->GetRasterCount());
    return save(*memory, file, std::move(format));
}

Image read_image(const std::string& file) {
    start_gdal();
    const GDALDatasetUniquePtr dataset(GDALDataset::Open(file.c_str()));
    require(dataset != nullptr);
    Image image({dataset->GetRasterXSize(), dataset->GetRasterYSize()}, Rgba(255));
    transfer(*dataset, GF_Read, image, dataset->GetRasterCount());
    return image;
}

double mean_difference(const Image& a, const Image& b) {
    if (a.size() != b.size()) {
        return 255;
    }
    double total = 0;
    for (std::size_t i = 0; i < a.cells().size(); ++i) {
        total += glm::dot(glm::abs(glm::dvec3(a.cells()[i]) - glm::dvec3(b.cells()[i])), glm::dvec3(1.0 / 3));
    }
    return total / static_cast<double>(a.cells().size());
}

} // namespace relievo::test
