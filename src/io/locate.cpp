#include "io/locate.hpp"

#include "core/strings.hpp"
#include "geo/crs.hpp"
#include "io/input_file.hpp"
#include "io/names.hpp"
#include "io/sets/sidecars.hpp"
#include "scene/options/parse.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

namespace relievo {
namespace {

std::string name_of(const OGRSpatialReference& crs) {
    const char* authority = crs.GetAuthorityName(nullptr);
    const char* code = crs.GetAuthorityCode(nullptr);
    if (authority != nullptr && code != nullptr) {
        return fmt::format("{}:{}", authority, code);
    }
    if (const int zone = crs.GetUTMZone();
        zone != 0 && (crs.GetName() == nullptr || EQUAL(crs.GetName(), "unnamed"))) {
        return fmt::format("UTM zone {}", zone);
    }
    return crs.GetName() != nullptr ? crs.GetName() : "unnamed";
}

bool is_plausible(const MapFrame& frame) {
    constexpr Bounds kCells{glm::dvec2(1e-14), glm::dvec2(1e9)};
    return kCells.contains({glm::length(frame.step[0]), glm::length(frame.step[1])}) &&
           std::isnormal(glm::determinant(frame.step)) && std::isfinite(glm::length(frame.corner));
}

bool could_be_degrees(const Georeference& place) {
    const glm::dvec2 reach =
        glm::max(glm::abs(place.origin), glm::abs(glm::dvec2(place.to_map(CellPoint(place.size - 1)))));
    return reach.x <= 360.5 && reach.y <= 90.5;
}

/// With no CRS: cells of under a tenth of a unit away from a local origin, or the whole globe.
bool looks_like_degrees(const Georeference& place, bool local_plot) {
    const glm::dvec2 cell = place.map_cell();
    const Bounds near_corners = place.footprint().grown(glm::dvec2(1e-3));
    const glm::dvec2 zero = place.to_cell({0, 0});
    const glm::dvec2 from_corner = glm::min(glm::abs(zero), glm::abs(zero - glm::dvec2(place.size - 1)));
    const bool from_origin = near_corners.contains(zero) && std::max(from_corner.x, from_corner.y) < 1;
    const bool global = std::abs((cell.x * place.size.x) - 360) < 1.01 * cell.x &&
                        place.to_map(CellPoint(place.size - 1)).y < 0;
    return could_be_degrees(place) &&
           ((std::max(cell.x, cell.y) < 0.1 && !from_origin && !local_plot) || global);
}

/// The lines of the .prj beside `file`, if there is one.
CPLStringList prj_lines(const std::filesystem::path& file) {
    const std::filesystem::path prj =
        file.filename() == "hdr.adf" ? file.parent_path() / "prj.adf" : sidecar(file, ".prj");
    return CPLStringList(prj.empty() ? nullptr : CSLLoad2(gdal_name(prj).c_str(), 1000, 100'000, nullptr));
}

/// Esri's older .prj has a key and a value on each line, and gives units that GDAL leaves out of the CRS.
void apply_prj_units(RasterHeader& header) {
    const CPLStringList lines = prj_lines(header.file);
    for (int i = 0; i < lines.size(); ++i) {
        const std::vector<std::string> words = words_of(lines[i]);
        if (words.size() == 2 && words[0] == "zunits" && metres_in(words[1])) {
            std::ranges::for_each(header.bands,
                                  [&](Band& band) { band.unit = band.unit.empty() ? words[1] : band.unit; });
        }
        // Seconds of arc, unless the header is in degrees after all.
        MapFrame& frame = *header.frame;
        if (words == std::vector<std::string>{"units", "ds"} &&
            (std::abs(frame.corner.x) > 361 || std::abs(frame.corner.y) > 91 ||
             std::abs(frame.step[0].x) >= 0.1) &&
            frame.crs.empty()) {
            frame.corner /= 3600;
            frame.step /= 3600;
        }
    }
}

std::optional<OGRSpatialReference> read_prj(const std::filesystem::path& file, ImportNotes& notes) {
    const std::filesystem::path prj = sidecar(file, ".prj");
    if (prj.empty()) {
        return std::nullopt;
    }
    const CPLStringList lines = prj_lines(file);
    OGRSpatialReference crs;
    if (lines.empty() || crs.importFromESRI(CPLStringList(lines).List()) != OGRERR_NONE) {
        notes.add(Topic::Files, tr("{} is not understood, and is ignored", prj.filename().string()));
        return std::nullopt;
    }
    crs.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    return crs;
}

std::optional<OGRSpatialReference> choose_crs(RasterHeader& header, const std::string& chosen) {
    auto crs = parse_crs(chosen.empty() ? header.frame->crs : chosen, !chosen.empty());
    if (!crs && !chosen.empty()) {
        throw file_error(
            "open", header.file,
            tr("{} is not a known coordinate system, such as EPSG:32633", quoted_excerpt(chosen)));
    }
    return crs ? crs : read_prj(header.file, header.notes);
}

} // namespace

Georeference locate(RasterHeader& header, const std::string& crs, bool flip) {
    Georeference place{.size = header.size};
    if (header.frame && !is_plausible(*header.frame)) {
        header.notes.add(Topic::Files, tr("The georeferencing gives cells no usable size, and is ignored"));
        header.frame.reset();
    }
    if (header.frame) {
        place.located = true;
        apply_prj_units(header);
        const auto system = choose_crs(header, crs);
        place.step = header.frame->step;
        place.compass = system ? compass_of(*system) : place.compass;
        const glm::dmat2 way = place.compass * place.step;
        header.mirror = place.rotated() ? glm::bvec2(false) : glm::bvec2(way[0].x < 0, way[1].y > 0);
        const glm::dvec2 first = glm::mix(glm::dvec2(0), glm::dvec2(header.size - 1), header.mirror);
        place.origin = header.frame->corner + place.step * (first + 0.5);
        place.step[0] *= header.mirror.x ? -1 : 1;
        place.step[1] *= header.mirror.y ? -1 : 1;

        if (system) {
            place.crs = name_of(*system);
            place.wkt = wkt_of(*system);
            place.degrees = system->IsGeographic() != 0;
            place.on_earth = std::abs((system->GetSemiMajor() / SRS_WGS84_SEMIMAJOR) - 1) < 0.01;
            place.unit_m = system->GetLinearUnits();
        } else {
            const auto metres = metres_in(header.frame->unit);
            place.unit_m = metres.value_or(1);
            place.degrees = header.frame->unit.starts_with("deg") ||
                            (!metres && looks_like_degrees(place, header.local_plot));
        }
        if (place.degrees && !could_be_degrees(place) && std::abs(place.centre().y) > 100) {
            if (!crs.empty()) {
                throw file_error("open", header.file,
                                 tr("its coordinates are too large for the degrees of {}", place.crs));
            }
            header.notes.add(Topic::Files,
                             tr("The file says degrees, but its coordinates are too large for that"));
            place = {.size = place.size, .origin = place.origin, .step = place.step, .located = true};
        }
    }
    header.mirror.y = header.mirror.y != flip;
    place.credit = header.credit;
    return place;
}

std::optional<double> false_easting(const std::filesystem::path& file, const std::string& crs) {
    RasterHeader header{.file = file, .frame = MapFrame()};
    const auto system = choose_crs(header, crs);
    return system ? std::optional(system->GetProjParm(SRS_PP_FALSE_EASTING)) : std::nullopt;
}

void add_crs_note(const Georeference& place, ImportNotes& notes) {
    if (!place.located) {
        return;
    }
    if (place.crs.empty() && !place.degrees && place.unit_m == 1) {
        notes.add(Topic::MapUnit, tr("X and y are in metres"), kRoutine);
    }
    if (!place.crs.empty()) {
        notes.add(Topic::Crs, tr("Coordinate system {}", place.crs), kRoutine);
    } else if (place.degrees || place.unit_m == 1) {
        notes.add(Topic::Crs, tr("No coordinate system: map units assumed to be {}",
                                 place.degrees ? tr("degrees on Earth") : tr("metres")));
    } else {
        notes.add(Topic::Crs, tr("No coordinate system: a map unit is {:.5g} m", place.unit_m));
    }
}

void add_cell_note(const Georeference& place, ImportNotes& notes) {
    const glm::dvec2 ground = *place.cell_m;
    const glm::dvec2 map = place.map_cell() * place.unit_m;
    const auto metres = [](glm::dvec2 cell) {
        return std::min(cell.x, cell.y) < 20 ? fmt::format("{:.3g} x {:.3g} m", cell.x, cell.y)
                                             : fmt::format("{:.0f} x {:.0f} m", cell.x, cell.y);
    };
    if (place.degrees) {
        const bool tall = place.map_cell().y * place.size.y > 5;
        notes.add(Topic::CellSize, tr("Degrees converted to {} cells{}", metres(ground),
                                      tall ? tr(", which is true at the middle latitude") : ""));
    } else if (glm::distance(ground / map, glm::dvec2(1)) > 0.01) {
        notes.add(Topic::CellSize, tr("Map cells of {} are {} on the ground", metres(map), metres(ground)));
    } else if (place.unit_m != 1) {
        notes.add(Topic::CellSize,
                  tr("Map units of {:.4g} m converted to {} cells", place.unit_m, metres(ground)));
    } else {
        notes.add(Topic::CellSize, tr("Cells of {}", metres(ground)), kRoutine);
    }
}

bool counts_depth(const Georeference& place) {
    const auto vertical = place.wkt.find("VERTCRS");
    return vertical != std::string::npos && place.wkt.find(",down", vertical) != std::string::npos;
}

std::optional<double> vertical_unit(const Georeference& place) {
    const auto crs = place.wkt.find("VERTCRS") != std::string::npos ? parse_crs(place.wkt) : std::nullopt;
    return crs && crs->IsVertical() != 0 ? std::optional(crs->GetTargetLinearUnits("VERT_CS")) : std::nullopt;
}

} // namespace relievo
