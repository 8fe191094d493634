#include "io/vectors/vector_file.hpp"

#include "core/strings.hpp"
#include "geo/crs.hpp"
#include "geo/gdal_setup.hpp"
#include "geo/reprojection.hpp"
#include "io/input_file.hpp"
#include "io/remote/remote_file.hpp"
#include "io/sets/listing.hpp"
#include "io/sets/sidecars.hpp"
#include "io/vectors/attributes.hpp"
#include "platform/paths.hpp"
#include "scene/options/parse.hpp"

#include <glm/geometric.hpp>
#include <ogrsf_frmts.h>

namespace relievo {
namespace {

constexpr std::string_view kVectorOnly = ".gpx .geojson .kml .kmz .shp .dxf";
constexpr std::string_view kShapeCompanions = ".cpg .dbf .prj .qix .qmd .qpj .sbn .sbx .shx";

GDALDatasetUniquePtr open_vectors(const std::filesystem::path& file, unsigned kind = GDAL_OF_VECTOR) {
    start_gdal();
    return GDALDatasetUniquePtr(GDALDataset::Open(gdal_name(file).c_str(), kind | GDAL_OF_VERBOSE_ERROR));
}

bool is_vector_file(const std::filesystem::path& file) {
    if (has_extension(file, kVectorOnly)) {
        return true;
    }
    // These may hold a DEM instead, or describe one.
    return (has_extension(file, ".json") ||
            (has_extension(file, ".gpkg") && !open_vectors(file, GDAL_OF_RASTER))) &&
           open_vectors(file) != nullptr;
}

/// The file itself, or what a folder or archive of nothing but vector files holds. Otherwise nothing.
Paths vector_files_in(const std::filesystem::path& path) {
    std::error_code unreachable;
    if (!std::filesystem::is_directory(path, unreachable) && !has_extension(path, ".zip")) {
        return is_vector_file(path) ? Paths{path} : Paths();
    }
    try {
        Paths files = list_contents(path);
        std::erase_if(files, [](const std::filesystem::path& file) {
            return (has_extension(file, kShapeCompanions) || has_extension(file, ".json .txt")) &&
                   !is_vector_file(file);
        });
        return std::ranges::all_of(files, is_vector_file) ? files : Paths();
    } catch (const Error&) {
        return {}; // Opening it as a DEM will say why.
    }
}

/// A grid whose cells are a layer's coordinates.
Georeference place_of(OGRLayer& layer, const Georeference& grid) {
    Georeference place{.size = {1, 1}, .located = true, .degrees = grid.degrees};
    const OGRSpatialReference* crs = layer.GetSpatialRef();
    // GeoJSON is in degrees by its standard, but is often saved in a DEM's coordinates.
    if (OGREnvelope box;
        crs == nullptr || (crs->IsGeographic() != 0 && layer.GetExtent(&box) == OGRERR_NONE &&
                           std::max(-box.MinY, box.MaxY) > 90)) {
        return place;
    }
    if (!grid.located) {
        throw Error(tr("the DEM has no georeferencing to place it by"));
    }
    place.degrees = crs->IsGeographic() != 0;
    place.wkt = wkt_of(*crs);
    return place;
}

/// Null after the last.
OGRFeatureUniquePtr next_of(OGRLayer& layer) {
    CPLErrorReset();
    OGRFeatureUniquePtr feature(layer.GetNextFeature());
    if (CPLGetLastErrorType() == CE_Failure && CPLGetLastErrorNo() != CPLE_NotSupported) {
        throw Error(tr("it is damaged or cut short ({})", CPLGetLastErrorMsg()));
    }
    return feature;
}

class FeatureReader {
public:
    FeatureReader(const Georeference& grid, Progress progress)
        : grid_(&grid), progress_(std::move(progress)) {}

    void read(OGRLayer& layer, OGRStyleTable* styles) {
        const Reprojection to_cells(place_of(layer, *grid_), *grid_);
        layer.ResetReading();
        while (const OGRFeatureUniquePtr source = next_of(layer)) {
            progress_.throw_if_cancelled();
            if (const OGRGeometry* geometry = source->GetGeometryRef()) {
                if (OGREnvelope box; example_.empty() && geometry->IsEmpty() == 0) {
                    geometry->getEnvelope(&box);
                    const OGRSpatialReference* crs = layer.GetSpatialRef();
                    example_ =
                        tr("x {:.8g}, y {:.8g} in {}", box.MinX, box.MinY,
                           crs != nullptr && crs->GetName() != nullptr ? crs->GetName()
                                                                       : tr("no stated coordinate system"));
                }
                std::array<Feature, 3> by_kind{
                    {{Feature::Kind::Point}, {Feature::Kind::Line}, {Feature::Kind::Outline}}};
                add(*OGRGeometryUniquePtr(geometry->getLinearGeometry()), to_cells, by_kind);
                for (Feature& feature : by_kind) {
                    keep(std::move(feature), *source, styles);
                }
            }
        }
    }

    Features take() && {
        if (features_.all.empty()) {
            throw Error(example_.empty()
                            ? tr("it holds no point, line or polygon")
                            : tr("nothing in it lies on the DEM. Its first feature is at {}", example_));
        }
        features_.fields = std::move(fields_).take();
        return std::move(features_);
    }

private:
    /// Long edges get more points, so that they bend as the projection does.
    CellPoints traced(const OGRLineString& line, const Reprojection& to_cells) const {
        constexpr Bounds kPlausible{glm::dvec2(-1e12), glm::dvec2(1e12)}; // Cells.
        const double longest = glm::length(glm::dvec2(grid_->size)) / 16;
        CellPoints cells;
        glm::dvec2 before{0.0};
        for (const OGRPoint& point : line) {
            const glm::dvec2 here(point.getX(), point.getY());
            const CellPoint cell(to_cells(here));
            if (!kPlausible.contains(cell)) {
                continue;
            }
            progress_.throw_if_cancelled();
            if (cells.size() > 4 * kMaxOverlayPoints) {
                throw Error(tr("it has a line of more than {} points", with_thousands(kMaxOverlayPoints)));
            }
            const double length = cells.empty() || to_cells.affine() ? 0 : distance(cell, cells.back());
            const bool nearby = grid_->footprint().grown(glm::dvec2(length)).contains(cell);
            const int pieces = nearby ? static_cast<int>(std::min(length / longest, 64.0)) + 1 : 1;
            for (int i = 1; i < pieces; ++i) {
                cells.emplace_back(to_cells(glm::mix(before, here, static_cast<double>(i) / pieces)));
            }
            cells.push_back(cell);
            before = here;
        }
        std::erase_if(cells, [&](glm::dvec2 cell) { return !kPlausible.contains(cell); });
        return cells;
    }

    void add(const OGRGeometry& geometry, const Reprojection& to_cells,
             std::array<Feature, 3>& by_kind) const {
        auto& [points, lines, outlines] = by_kind;
        const OGRwkbGeometryType type = wkbFlatten(geometry.getGeometryType());
        if (type == wkbPoint && geometry.IsEmpty() == 0) {
            points.parts.push_back(
                {CellPoint(to_cells({geometry.toPoint()->getX(), geometry.toPoint()->getY()}))});
        } else if (type == wkbLineString) {
            lines.parts.push_back(traced(*geometry.toLineString(), to_cells));
        } else if (type == wkbPolygon) {
            for (const OGRLinearRing* ring : *geometry.toPolygon()) {
                outlines.parts.push_back(traced(*ring, to_cells));
            }
        } else if (OGR_GT_IsSubClassOf(type, wkbGeometryCollection) != 0) {
            for (const OGRGeometry* member : *geometry.toGeometryCollection()) {
                add(*member, to_cells, by_kind);
            }
        }
    }

    void keep(Feature feature, const OGRFeature& source, OGRStyleTable* styles) {
        std::erase_if(feature.parts, [&](const CellPoints& part) {
            Bounds bounds;
            std::ranges::for_each(part, [&](glm::dvec2 cell) { bounds.include(cell); });
            const bool nearby = !bounds.empty() && bounds.touches(grid_->footprint());
            points_ += nearby ? part.size() : 0;
            return !nearby;
        });
        if (points_ > kMaxOverlayPoints) {
            throw Error(tr("it has more than {} points on the DEM", with_thousands(kMaxOverlayPoints)));
        }
        if (!feature.parts.empty()) {
            feature.name = feature_name(source);
            feature.bounds = bounds_of(feature.parts);
            feature.style = feature_style(source, styles);
            const bool polygon = feature.kind == Feature::Kind::Outline;
            features_.has_polygons |= polygon;
            features_.has_own_fill |= polygon && feature.style.fill;
            features_.all.push_back(std::move(feature));
            fields_.add(source);
        }
    }

    const Georeference* grid_;
    Progress progress_;
    Features features_;
    FieldCollector fields_;
    std::size_t points_ = 0;
    std::string example_; ///< Where the first feature is.
};

void read_file_into(FeatureReader& reader, const std::filesystem::path& file) {
    const GDALDatasetUniquePtr dataset = open_vectors(file);
    if (!dataset) {
        const bool lone_shapes = has_extension(file, ".shp") && sidecar(file, ".shx").empty();
        if (lone_shapes && is_address(file)) {
            throw Error(tr("a Shapefile is several files, so open the URL of a zip that has them all"));
        }
        throw Error(lone_shapes
                        ? tr("its .shx file is missing")
                        : tr("it is damaged, or is not GPX, GeoJSON, KML, GeoPackage, DXF or a Shapefile"));
    }
    for (OGRLayer* layer : dataset->GetLayers()) {
        // GPX lists the points of its lines again. A file converted from it may have only the points.
        const std::string name = layer->GetName();
        const bool repeats = (name == "track_points" || name == "route_points") &&
                             dataset->GetLayerByName(replaced(name, "_points", "s").c_str()) != nullptr;
        if (!repeats) {
            reader.read(*layer, dataset->GetStyleTable());
        }
    }
}

} // namespace

Paths take_overlays(Paths& files, bool fetched) {
    Paths overlays;
    std::ranges::copy_if(files, std::back_inserter(overlays), [=](const std::filesystem::path& file) {
        if (is_address(file) && (!fetched || is_template(file))) {
            return !is_template(file) && (has_extension(file, kVectorOnly) || has_extension(file, ".json"));
        }
        return !vector_files_in(file).empty();
    });
    std::erase_if(files, [&](const std::filesystem::path& file) {
        const bool companion = has_extension(file, kShapeCompanions);
        return std::ranges::any_of(overlays, [&](const std::filesystem::path& overlay) {
            return overlay == file || (companion && overlay.stem() == file.stem());
        });
    });
    return overlays;
}

Features read_features(const std::filesystem::path& file, const Georeference& grid,
                       const Progress& progress) {
    require_readable(file);
    const Progress reading = fetch_files({file}, progress);
    try {
        FeatureReader reader(grid, reading);
        const Paths members = vector_files_in(file);
        for (const std::filesystem::path& member : members.empty() ? Paths{file} : members) {
            read_file_into(reader, member);
        }
        return std::move(reader).take();
    } catch (const Error& error) {
        throw file_error("open", file, error.what());
    }
}

} // namespace relievo
