#include "io/writers/vector_output.hpp"

#include "core/strings.hpp"
#include "geo/area.hpp"
#include "geo/crs.hpp"
#include "geo/gdal_setup.hpp"
#include "io/input_file.hpp"
#include "platform/output_file.hpp"

namespace relievo {
namespace {

const char* driver_for(const std::filesystem::path& file) {
    if (has_extension(file, ".gpkg .dxf")) {
        return has_extension(file, ".gpkg") ? "GPKG" : "DXF";
    }
    return has_extension(file, ".gpx") ? "GPX" : "GeoJSON";
}

} // namespace

VectorOutput::VectorOutput(std::filesystem::path file, const Georeference& place, bool portable)
    : file_(std::move(file)), folder_(absolute_path(file_).parent_path()),
      draft_(folder_.path() / ("draft" + lower_case(file_.extension().string()))),
      crs_(place.located ? horizontal_crs(place) : std::nullopt) {
    check_writable(file_);
    start_gdal();
    const std::string_view driver = driver_for(file_);
    const bool on_earth = crs_ && place.on_earth && crs_->IsLocal() == 0;
    if (driver == "GPX" && !on_earth) {
        throw file_error("write", file_, tr("GPX needs a DEM that has a place on Earth"));
    }
    if (driver == "GPX") {
        const OGRSpatialReference degrees = parse_crs("EPSG:4326").value();
        to_degrees_.reset(OGRCreateCoordinateTransformation(&*crs_, &degrees));
        if (!to_degrees_) {
            throw file_error("write", file_, tr("the DEM's CRS cannot be turned into WGS 84"));
        }
        crs_ = degrees;
    }
    if (driver == "GeoJSON" && on_earth &&
        (portable || place.crs == kWebMercator || crs_->GetAuthorityCode(nullptr) == nullptr)) {
        layer_options_.AddString("RFC7946=YES").AddString("COORDINATE_PRECISION=8");
    }
    if (!place.credit.empty() && (driver == "GeoJSON" || driver == "GPKG")) {
        layer_options_.SetNameValue("DESCRIPTION", place.credit.c_str());
    }
    std::error_code failure;
    create_directory(folder_.path(), failure);
    dataset_.reset(GetGDALDriverManager()
                       ->GetDriverByName(driver_for(file_))
                       ->Create(generic_text(draft_).c_str(), 0, 0, 0, GDT_Unknown, nullptr));
    check(dataset_ ? CE_None : CE_Failure);
    dataset_->StartTransaction(); // Where there are such, each feature would otherwise be one.
}

OGRLayer& VectorOutput::add_layer(const char* name, OGRwkbGeometryType type,
                                  std::initializer_list<std::pair<const char*, OGRFieldType>> fields) {
    // The layer shares the CRS, by counting references to it.
    OGRSpatialReference* shared = crs_ ? crs_->Clone() : nullptr;
    OGRLayer* layer = dataset_->CreateLayer(name, shared, type, layer_options_.List());
    OSRRelease(OGRSpatialReference::ToHandle(shared));
    check(layer != nullptr ? CE_None : CE_Failure);
    for (const auto& [field_name, field_type] : fields) {
        if (OGRFieldDefn field(field_name, field_type);
            layer->GetLayerDefn()->GetFieldIndex(field_name) < 0) {
            std::ignore = layer->CreateField(&field);
        }
    }
    return *layer;
}

void VectorOutput::add(OGRLayer& layer, OGRFeature& feature) {
    if (to_degrees_ && feature.GetGeometryRef()->transform(to_degrees_.get()) != OGRERR_NONE) {
        throw file_error("write", file_, tr("a point has no place in WGS 84"));
    }
    check(layer.CreateFeature(&feature) == OGRERR_NONE ? CE_None : CE_Failure);
    ++added_;
}

void VectorOutput::check(CPLErr result) const {
    if (result != CE_None) {
        throw file_error("write", file_, tr("the disk is full, or has failed"));
    }
}

bool VectorOutput::reads_back() const {
    CPLErrorReset();
    const GDALDatasetUniquePtr written(GDALDataset::Open(generic_text(draft_).c_str(), GDAL_OF_VECTOR));
    if (!written) {
        return false;
    }
    GIntBig count = 0;
    for (OGRLayer* layer : written->GetLayers()) {
        count += layer->GetFeatureCount();
    }
    return count >= added_ && CPLGetLastErrorType() < CE_Failure;
}

void VectorOutput::commit(const Progress& progress) {
    dataset_->CommitTransaction();
    dataset_.reset();
    check(reads_back() ? CE_None : CE_Failure);
    const InputFile draft(draft_);
    OutputFile output(file_);
    std::string bytes;
    for (std::uint64_t done = 0; done < draft.size(); done += bytes.size()) {
        progress.throw_if_cancelled();
        bytes.resize(std::min<std::uint64_t>(draft.size() - done, 1 << 20));
        draft.read(done, bytes);
        output.write(bytes);
    }
    output.commit();
}

} // namespace relievo
