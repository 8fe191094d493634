#include "raster/png.hpp"

#include "core/error.hpp"
#include "raster/gdal_setup.hpp"

#include <fmt/format.h>
#include <gdal_priv.h>

#include <array>
#include <memory>

namespace relievo {

std::string encode_png(const Image& image) {
    start_gdal();
    GDALDriverManager& drivers = *GetGDALDriverManager();
    const GDALDatasetUniquePtr view(
        drivers.GetDriverByName("MEM")->Create("", image.columns(), image.rows(), 0, GDT_Byte, nullptr));
    for (int channel = 0; channel < 3; ++channel) {
        CPLStringList layout;
        layout.SetNameValue("DATAPOINTER", fmt::format("{}", fmt::ptr(&image(0, 0)[channel])).c_str());
        layout.SetNameValue("PIXELOFFSET", "4");
        view->AddBand(GDT_Byte, layout.List());
    }

    // Lit terrain is too noisy for harder compression to pay: level 6 takes four times as long to save 10%.
    constexpr std::array<const char*, 2> kOptions{"ZLEVEL=1", nullptr};
    const std::string name = fmt::format("/vsimem/{}.png", fmt::ptr(&image));
    const bool written = GDALDatasetUniquePtr(drivers.GetDriverByName("PNG")->CreateCopy(
                             name.c_str(), view.get(), FALSE, kOptions.data(), nullptr, nullptr)) != nullptr;
    vsi_l_offset length = 0;
    const std::unique_ptr<GByte, decltype(&VSIFree)> bytes(VSIGetMemFileBuffer(name.c_str(), &length, TRUE),
                                                           VSIFree);
    if (!written) {
        throw Error(fmt::format("Cannot encode the picture: {}.", CPLGetLastErrorMsg()));
    }
    return {bytes.get(), bytes.get() + length};
}

} // namespace relievo
