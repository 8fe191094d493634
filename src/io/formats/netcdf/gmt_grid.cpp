#include "io/formats/netcdf/gmt_grid.hpp"

#include "core/heights.hpp"
#include "core/translation.hpp"

#include <gdal_priv.h>

namespace relievo {
namespace {

class GmtGrid final : public DecodedRaster {
public:
    explicit GmtGrid(const InputFile& file)
        : dataset_(GDALDataset::Open(gdal_name(file.path()).c_str(), GDAL_OF_MULTIDIM_RASTER)) {
        header = {.file = file.path(), .format = tr("GMT 3 grid")};
        if (!dataset_) {
            throw file_error("open", header.file, kCutShort);
        }
        header.size = checked_size(header.file, pair("dimension"), kMaxDecodedCells);
        const auto z = array("z", area(header.size));
        Band& band = header.bands.emplace_back(Band{.scale = z->GetScale(), .offset = z->GetOffset()});
        band.nodata = z->GetRawNoDataValue() != nullptr
                          ? std::optional(clamp_to_float(z->GetNoDataValueAsDouble()))
                          : std::nullopt;
        // The ranges are those of the cell centres, or with a node offset those of their edges.
        const auto offset = z->GetAttribute("node_offset");
        const double margin = offset && offset->ReadAsInt() == 1 ? 0 : 0.5;
        const glm::dvec2 xs = pair("x_range");
        const glm::dvec2 ys = pair("y_range");
        const glm::dvec2 cell =
            glm::dvec2(xs[1] - xs[0], ys[1] - ys[0]) / (glm::dvec2(header.size) - 2 * margin);
        header.frame = MapFrame::from({xs[0] - (margin * cell.x), ys[1] + (margin * cell.y)}, cell);
        header.frame->unit = array("x_range", 2)->GetUnit();
    }

    void load(const Progress& /*progress*/) override {
        read("z", area(header.size), GDT_Float32, planes().emplace_back(header.size).cells().data());
        dataset_.reset();
    }

private:
    [[nodiscard]] std::shared_ptr<GDALMDArray> array(const std::string& name, std::size_t count) const {
        auto found = dataset_->GetRootGroup()->OpenMDArray(name);
        if (!found || found->GetDimensionCount() != 1 || found->GetTotalElementsCount() != count) {
            throw file_error("open", header.file, tr("it is a GMT grid with no usable {}", name));
        }
        return found;
    }

    void read(const std::string& name, std::size_t count, GDALDataType type, void* values) const {
        const GUInt64 start = 0;
        if (!array(name, count)
                 ->Read(&start, &count, nullptr, nullptr, GDALExtendedDataType::Create(type), values)) {
            throw file_error("read", header.file, tr("its {} cannot be read", name));
        }
    }

    [[nodiscard]] glm::dvec2 pair(const std::string& name) const {
        std::array<double, 2> values{};
        read(name, values.size(), GDT_Float64, values.data());
        return {values[0], values[1]};
    }

    GDALDatasetUniquePtr dataset_;
};

} // namespace

std::unique_ptr<Raster> open_gmt_grid(const InputFile& file) {
    const std::string start = file.start(4096);
    return start.starts_with("CDF") && start.find("xysize") != std::string::npos &&
                   start.find("x_range") != std::string::npos
               ? std::make_unique<GmtGrid>(file)
               : nullptr;
}

} // namespace relievo
