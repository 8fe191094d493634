#include "export/data_export.hpp"

#include "core/translation.hpp"
#include "export/maps.hpp"
#include "export/region.hpp"
#include "layers/surface_marks.hpp"

#include <fmt/format.h>

namespace relievo {
namespace {

std::vector<Mark> marks_of(const ToolInputs& tools) {
    std::vector<Mark> marks;
    const auto add_path = [&](const char* name, const MapPoints& path) {
        bool joined = false;
        for (const MapPoint point : path) {
            if (point != kPathBreak) {
                (joined ? marks.back() : marks.emplace_back(Mark{name})).points.emplace_back(point, 0);
            }
            joined = point != kPathBreak;
        }
    };
    for (std::size_t i = 0; i < tools.pins.size(); ++i) {
        marks.push_back({tools.pin_name(i), {{tools.pins[i], 0}}});
    }
    for (std::size_t i = 0; i < tools.observers.size(); ++i) {
        marks.push_back({fmt::format("Observer {}", i + 1), {{tools.observers[i], 0}}});
    }
    add_path("Flood", tools.flood_from ? MapPoints{*tools.flood_from} : MapPoints());
    add_path("Path", tools.path);
    MapPoints ring = tools.outline;
    if (ring.size() > 2) {
        ring.push_back(tools.outline.front());
    }
    add_path("Outline", ring);
    return marks.empty() ? throw Error(tr("There are no pins, observers or paths to save.")) : marks;
}

/// In the unit that is written.
double interval_for(const Dem& dem, Look look, double unit_m) {
    constexpr double kMaxLevels = 10'000;
    const double unit = WrittenUnit::of(dem.kind, unit_m).size;
    look.contours = true;
    look.units = unit == 1 ? Units::Metres : Units::Feet;
    const double stored = contour_interval(dem, look).value();
    if (dem.pyramid->stats().range.span() / stored > kMaxLevels) {
        throw Error(
            tr("That interval would make more than {} levels of contours.", with_thousands(kMaxLevels)));
    }
    // So that 3.048 m gives levels of exactly 10, in either foot.
    return *number_in<double>(fmt::format("{:.5g}", stored / unit));
}

} // namespace

DataExport::DataExport(const std::shared_ptr<const Dem>& dem, const Scene& scene, const Cut* cut)
    : product_(scene.exporting.product), metric_(dem, relievo::place(*dem, scene.relief)),
      rect_(exported_cells(*dem, scene.tools.crop, cut)),
      outline_(cut != nullptr ? cut->inclusive_outline() : Polygon()), unit_m_(scene.exporting.unit_m) {
    const Look lit = with_real_sun(scene.look, *dem);
    light_ = {direction(lit.sun_azimuth, lit.sun_altitude),
              metric_.in_metres() ? relievo::place(*dem, scene.relief).exaggeration() : 1,
              sun_of_day(*dem, scene.look)};
    if (product_ == Product::SunHours && !light_.sun) {
        throw Error(std::string(kNoSite));
    }
    if (product_ == Product::Contours) {
        interval_ = interval_for(*dem, scene.look, unit_m_);
    } else if (product_ == Product::Marks) {
        marks_ = marks_of(scene.tools);
    }
}

Georeference DataExport::place() const {
    return metric_.dem().georeference.part(rect_);
}

BandFormat DataExport::band() const {
    constexpr std::array kUnits{"", N_("degrees"), N_("degrees"),
                                "", N_("percent"), N_("hours")}; // In the order of Product.
    const auto row = static_cast<std::size_t>(product_);
    return {kProducts.at(row).label, kUnits.at(row), product_ == Product::Hillshade};
}

Grid<float> DataExport::within_cut(Grid<float> values, const CellRect& part) const {
    clear_outside(outline_, SampleGrid{.first = rect_.begin}.part(part), values);
    return values;
}

ReportRows DataExport::report() const {
    if (product_ == Product::Marks) {
        return {{tr("Marks"), std::to_string(marks_.size())}};
    }
    ReportRows rows{{tr("Cells"), fmt::format("{} × {}", rect_.size().x, rect_.size().y)}};
    if (product_ == Product::Contours) {
        rows.emplace_back(tr("Interval"),
                          fmt::format("{:g} {}", interval_,
                                      WrittenUnit::of(metric_.dem().kind, unit_m_ == 1 ? 1 : kFoot).name));
    } else if (product_ == Product::Hillshade) {
        rows.insert(rows.end(), {{tr("Values"), tr("{} to {}", 1, 255)},
                                 {tr("Exaggeration"), fmt::format("{:.3g}×", light_.exaggeration)}});
    } else {
        rows.emplace_back(tr("Values"), tr(band().unit));
    }
    if (product_ == Product::SunHours) {
        rows.emplace_back(tr_in("date", "Day"), day_text(light_.sun->time.day()));
    }
    return rows;
}

std::vector<std::string> DataExport::notes() const {
    const bool scaled = !metric_.in_metres() && product_ < Product::Contours;
    return std::vector<std::string>(
        scaled ? 1 : 0, tr("The true scale is unknown, so this is of the terrain as it is shown"));
}

void DataExport::write(const std::filesystem::path& file, const Progress& progress) const {
    const Dem& dem = metric_.dem();
    if (product_ == Product::Marks) {
        std::vector<Mark> marks = marks_;
        for (Mark& mark : marks) {
            glm::dvec3& point = mark.points.front();
            const CellPoint cell = dem.georeference.cell_of({point.x, point.y});
            point.z = dem.kind == HeightKind::Measured && dem.georeference.footprint().contains(cell)
                          ? dem.cell_at(to_uv(cell, dem.size))
                          : kVoid;
        }
        write_marks(file, dem.georeference, marks, progress);
    } else if (product_ == Product::Contours) {
        const WrittenUnit unit = WrittenUnit::of(dem.kind, unit_m_);
        write_contours(
            file, place(),
            [&](const CellRect& part) {
                return within_cut(unit.convert(dem.read(0, part.moved(rect_.begin))), part);
            },
            interval_, progress);
    } else {
        const auto values_of = [&](const CellRect& part) {
            return within_cut(
                compute_product(product_, metric_, light_, part.moved(rect_.begin), progress.stop_token()),
                part);
        };
        write_geotiff(file, place(), band(), values_of, progress);
    }
}

} // namespace relievo
