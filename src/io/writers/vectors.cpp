#include "io/writers/vectors.hpp"

#include "core/heights.hpp"
#include "io/writers/gdal_output.hpp"
#include "io/writers/vector_output.hpp"
#include "platform/paths.hpp"

#include <fmt/format.h>
#include <gdal_alg.h>

namespace relievo {
namespace {

/// Takes the lines from GDAL's contour generator, which must see no exception.
struct ContourSink {
    VectorOutput* output;
    OGRLayer* layer;
    const Georeference* place;
    std::exception_ptr failure;

    void add(double level, std::span<const double> xs, std::span<const double> ys) const {
        const int field = layer->GetLayerDefn()->GetFieldIndex("elev");
        OGRLineString line;
        for (std::size_t i = 0; i < xs.size(); ++i) {
            const MapPoint map =
                place->to_map({xs[i] - 0.5, ys[i] - 0.5}); // They count from a cell's corner.
            line.addPoint(map.x, map.y, level);
        }
        OGRFeature feature(layer->GetLayerDefn());
        if (field >= 0) {
            feature.SetField(field, level);
            line.flattenTo2D();
        }
        feature.SetGeometry(&line);
        output->add(*layer, feature);
    }

    static CPLErr receive(double level, int count, double* xs, double* ys, void* user) {
        auto& sink = *static_cast<ContourSink*>(user);
        try {
            sink.add(level, std::span(xs, count), std::span(ys, count));
        } catch (const std::exception&) {
            sink.failure = std::current_exception();
        }
        return CE_None;
    }

    void check() const {
        if (failure) {
            std::rethrow_exception(failure);
        }
    }
};

void add_mark(VectorOutput& output, OGRLayer& layer, const Mark& mark) {
    // Lines get none, since GDAL spoils those of a line that it cuts at the antimeridian.
    const bool heights = mark.points.size() == 1 && !std::isnan(mark.points.front().z);
    OGRLineString line;
    std::ranges::for_each(mark.points,
                          [&](const glm::dvec3& point) { line.addPoint(point.x, point.y, point.z); });
    line.set3D(heights ? TRUE : FALSE);
    OGRPoint first;
    line.getPoint(0, &first);
    OGRFeature feature(layer.GetLayerDefn());
    feature.SetGeometry(mark.points.size() > 1 ? static_cast<OGRGeometry*>(&line) : &first);
    if (const int field = feature.GetFieldIndex("name"); field >= 0) {
        feature.SetField(field, mark.name.c_str());
    }
    if (const int field = feature.GetFieldIndex("ele"); field >= 0 && heights) { // A GPX waypoint's.
        feature.SetField(field, first.getZ());
    }
    output.add(layer, feature);
}

} // namespace

void write_contours(const std::filesystem::path& file, const Georeference& place,
                    const BlockSource& heights_of, double interval, const Progress& progress) {
    VectorOutput output(file, place, false);
    ContourSink sink{&output, &output.add_layer("contours", wkbLineString, {{"elev", OFTReal}}), &place};
    {
        // It takes NaN for a void, and passes on the lines that are still open as it goes.
        const std::unique_ptr<void, decltype(&GDAL_CG_Destroy)> generator(
            GDAL_CG_Create(place.size.x, place.size.y, FALSE, 0, interval, 0, ContourSink::receive, &sink),
            GDAL_CG_Destroy);
        std::vector<double> row(place.size.x);
        for (const CellRect& strip :
             blocks_of(full_rect(place.size), {place.size.x, std::max(1, (1 << 22) / place.size.x)})) {
            const Grid<float> heights = heights_of(strip);
            for (int y = 0; y < heights.rows(); ++y) {
                progress.report(0.8 * (strip.begin.y + y) / place.size.y);
                std::ranges::copy(heights.row(y), row.begin());
                GDAL_CG_FeedLine(generator.get(), row.data());
                sink.check();
            }
        }
    }
    sink.check();
    output.commit(progress);
}

void write_polygons(const std::filesystem::path& file, const Georeference& place,
                    const Grid<std::uint8_t>& values, const char* field, const Progress& progress) {
    VectorOutput output(file, place, false);
    const GDALDatasetUniquePtr view(GetGDALDriverManager()->GetDriverByName("MEM")->Create(
        "", values.columns(), values.rows(), 0, GDT_Byte, nullptr));
    view->AddBand(GDT_Byte,
                  CPLStringList()
                      .SetNameValue("DATAPOINTER", fmt::format("{}", fmt::ptr(values.cells().data())).c_str())
                      .List());
    set_transform(*view, place);
    OGRLayer& layer = output.add_layer("polygons", wkbPolygon, {{field, OFTInteger}});
    Progress tracing = progress.part(0, 0.8);
    const CPLErr result =
        GDALPolygonize(view->GetRasterBand(1), view->GetRasterBand(1), OGRLayer::ToHandle(&layer),
                       layer.GetLayerDefn()->GetFieldIndex(field), nullptr, report_progress, &tracing);
    progress.throw_if_cancelled();
    output.check(result);
    output.commit(progress);
}

void write_marks(const std::filesystem::path& file, const Georeference& place, const std::vector<Mark>& marks,
                 const Progress& progress) {
    VectorOutput output(file, place, true);
    const bool gpx =
        has_extension(file, ".gpx"); // It keeps the points apart from the lines, and before them.
    OGRLayer* layer =
        &output.add_layer(gpx ? "waypoints" : "marks", gpx ? wkbPoint : wkbUnknown, {{"name", OFTString}});
    for (const bool lines : {false, true}) {
        layer = lines && gpx ? &output.add_layer("routes", wkbLineString, {}) : layer;
        for (const Mark& mark : marks) {
            if ((mark.points.size() > 1) == lines) {
                add_mark(output, *layer, mark);
            }
        }
    }
    output.commit(progress);
}

} // namespace relievo
