#include "export/print/print.hpp"

#include "core/error.hpp"
#include "core/heights.hpp"
#include "core/tasks/parallel.hpp"
#include "export/print/nameplate.hpp"
#include "export/print/print_notes.hpp"
#include "export/print/tiling.hpp"
#include "layers/layer_stack.hpp"
#include "layers/surface_marks.hpp"
#include "mesh/rims.hpp"
#include "text/typesetting.hpp"

#include <glm/glm.hpp>

#include <ranges>

namespace relievo {
namespace {

// In millimetres.
constexpr double kLetterDepth = 0.6;
constexpr double kMinNamedBase = 4;
constexpr double kMinThickness = 0.2;
constexpr double kDetailTolerance = 0.02; ///< Of a shore or a track.

/// The z of height 0. `lowest` is a height. Throws if the datum leaves that no room over the bottom.
double lift_for(const PrintSource& source, double lowest, double needed) {
    const ExportSettings& settings = source.settings;
    const double lift = *settings.base_mm - (settings.datum.value_or(lowest) * source.mm_per_height);
    if (const double z = lift + (lowest * source.mm_per_height); settings.datum && z < needed) {
        throw Error(
            tr("Ground at {:g} lies too far below the datum: lower that, or make the base {:.3g} mm thicker.",
               lowest, needed - z));
    }
    return lift;
}

void add_note(Print& print, std::string note) {
    if (!note.empty()) {
        print.notes.push_back(std::move(note));
    }
}

/// A surface with nothing on it stays on its own grid, which takes a fraction of the time and the memory.
Print plain_print(PrintSource source, const Bounds& cells) {
    Tin& surface = source.surface;
    const HeightRange range = range_of(surface.heights);
    const double lift = lift_for(source, range.low, kMinThickness);
    Print print{.datum = source.settings.datum.value_or(range.low),
                .relief = range.span() * source.mm_per_height};
    const Lattice lattice(surface.size, source.cell_mm);
    const Rings outline = transformed(rings_of(surface, rims_of(surface)), lattice.per_cell, {});
    add_note(print, thin_wall_note({outline}, lattice.unit, source.settings.nozzle_mm));
    add_note(print, loose_parts_note(outline, lattice.unit));
    std::ranges::for_each(surface.heights, [&](float& height) {
        height = static_cast<float>(lift + (height * source.mm_per_height));
    });
    print.tiles.emplace_back().parts.push_back(
        {"Terrain", kClay, close_solid(std::move(surface), {source.cell_mm, {cells.low.x, cells.high.y}})});
    return print;
}

class PrintMaker {
public:
    PrintMaker(PrintSource source, Progress progress)
        : source_(std::move(source)), settings_(&source_.settings), progress_(std::move(progress)),
          base_(*settings_->base_mm), lattice_(source_.surface.size, source_.cell_mm),
          surface_(lattice_.of(std::move(source_.surface))), ground_(surface_.footprint()) {
        if (!source_.outline.empty()) {
            ground_ = intersection_of(ground_, even_odd(lattice_.of(source_.outline)));
        }
        if (ground_.empty()) {
            throw Error(tr("The DEM has no data within the cut."));
        }
        add_note(print_, loose_parts_note(ground_, lattice_.unit));
    }

    Print run() && {
        const Tiling tiling = lay_out();
        lay_steps();
        std::vector<Piece> pieces = cut_pieces(tiling);
        settle_heights(pieces);
        engrave(pieces, tiling);
        print_.tiles.resize(pieces.size());
        parallel_for(static_cast<int>(pieces.size()),
                     [&](int i) { print_.tiles[i] = close(std::move(pieces[i])); });
        return std::move(print_);
    }

private:
    /// A tile on its way.
    struct Piece {
        glm::ivec2 index;
        Rings region;
        Tin top;
        Engravings engravings;
    };

    [[nodiscard]] double letter_depth() const {
        return settings_->name_sunk ? std::min(kLetterDepth, base_ / 2) : -kLetterDepth;
    }
    [[nodiscard]] double water_thickness() const {
        return source_.coloured && !water_.region().empty() ? std::min(0.8, 0.4 * base_) : 0;
    }

    /// Of the tiles in the front row, the one with the most room for a name, and of equals the nearest to the
    /// middle.
    [[nodiscard]] std::pair<glm::ivec2, FrontWall> find_wall(const Tiling& tiling) const {
        std::pair<glm::ivec2, FrontWall> best;
        double most = 0;
        for (glm::ivec2 tile(0, print_.count.y - 1); tile.x < print_.count.x; ++tile.x) {
            const FrontWall wall = front_wall(tiling.piece(tile));
            if (const double score =
                    wall.length * (1 - (0.01 * std::abs(tile.x - ((print_.count.x - 1) / 2.0))));
                score > most) {
                most = score;
                best = {tile, wall};
            }
        }
        return best;
    }

    /// Decides where the name goes, and with that the print's outline and its tiles.
    Tiling lay_out() {
        const auto tiled = [&](Rings region, double overhang) {
            ExportSettings room = *settings_;
            room.bed_mm = room.bed_mm ? std::optional(*room.bed_mm - overhang) : std::nullopt;
            print_.count = count_tiles(bounds_of(region).size() * lattice_.unit, room);
            return Tiling(std::move(region), print_.count, lattice_.unit);
        };
        if (source_.name.empty()) {
            return tiled(ground_, 0);
        }
        add_note(print_, missing_glyphs_note(source_.name));
        if (settings_->name_on == NamePlace::Wall) {
            Tiling tiling = tiled(ground_, settings_->name_sunk ? 0 : kLetterDepth);
            named_wall_ = find_wall(tiling);
            if (base_ >= kMinNamedBase &&
                named_wall_.second.length > 0.2 * bounds_of(ground_).size().x / print_.count.x) {
                return tiling;
            }
            named_wall_ = {};
            add_note(print_, base_ < kMinNamedBase
                                 ? tr("A base under {} mm has no room for the name, so it is on a plaque",
                                      kMinNamedBase)
                                 : tr("No wall is smooth enough for the name, so it is on a plaque"));
        }
        const Plaque plaque = plaque_for(ground_, lattice_.unit);
        plaque_ = Step(difference_of({rectangle_ring(plaque.plate.grown(glm::dvec2(32)))}, ground_));
        letters_ = Step(transformed(letters_within(plaque.face.size() * glm::dvec2(0.88, 0.62)),
                                    glm::dvec2(1), plaque.face.centre()));
        return tiled(union_of(ground_, {rectangle_ring(plaque.plate)}), 0);
    }

    Rings letters_within(glm::dvec2 room) {
        Rings letters = letter_outlines(source_.name, room);
        if (const double height = bounds_of(letters).size().y * lattice_.unit;
            !letters.empty() && height < 5 * settings_->nozzle_mm) {
            add_note(print_, tr("The name is only {:.2g} mm high, too fine for a {:g} mm nozzle", height,
                                settings_->nozzle_mm));
        }
        return letters;
    }

    void lay_steps() {
        const double tolerance = kDetailTolerance / lattice_.unit;
        const auto thinned = [&](const std::vector<CellPoints>& lines) {
            Rings rings = lattice_.of(lines);
            std::ranges::for_each(rings, [&](Ring& ring) { ring = simplified(ring, tolerance); });
            return rings;
        };
        // No nozzle could draw the smallest ponds and islands.
        Rings shores = thinned(source_.water);
        std::erase_if(shores, [&](const Ring& ring) {
            return std::abs(area_of(ring)) < std::pow(settings_->nozzle_mm / lattice_.unit, 2);
        });
        shores = even_odd(shores);
        water_ = Step(intersection_of(shores, ground_).empty() ? Rings() : shores);

        Rings all;
        for (const PrintSource::Track& track : source_.tracks | std::views::reverse) {
            const Rings ribbons =
                ribbons_along(thinned(track.lines), settings_->track_width_mm / lattice_.unit);
            ribbons_.emplace_back(track.colour, intersection_of(difference_of(ribbons, all), ground_));
            all = union_of(all, ribbons);
        }
        tracks_ = Step(source_.coloured ? Rings() : all);
        water_.add_creases(shore_creases_);
    }

    std::vector<Piece> cut_pieces(const Tiling& tiling) {
        Rings creases = shore_creases_;
        std::ranges::for_each(std::array{&tracks_, &plaque_, &letters_},
                              [&](const Step* step) { step->add_creases(creases); });
        std::vector<Piece> pieces;
        std::ranges::transform(blocks_of(full_rect(print_.count), {1, 1}), std::back_inserter(pieces),
                               [](const CellRect& tile) { return Piece{tile.begin}; });
        parallel_for(static_cast<int>(pieces.size()), [&](int i) {
            progress_.report(i / static_cast<double>(pieces.size()));
            pieces[i].region = tiling.piece(pieces[i].index);
            pieces[i].top = surface_.piece(pieces[i].region, creases, progress_);
        });
        std::erase_if(pieces, [](const Piece& piece) { return piece.top.corners.empty(); });

        std::vector<Rings> outlines;
        std::ranges::transform(pieces, std::back_inserter(outlines), &Piece::region);
        add_note(print_, thin_wall_note(outlines, lattice_.unit, settings_->nozzle_mm));
        return pieces;
    }

    void settle_heights(const std::vector<Piece>& pieces) {
        HeightRange range;
        for (const Piece& piece : pieces) {
            for (std::size_t i = 0; i < piece.top.points.size(); ++i) {
                range.include(plaque_.contains(piece.top.points[i]) ? kVoid : piece.top.heights[i]);
            }
        }
        // The water's step is taken out of the base only if the datum is fixed.
        const double step = water_.region().empty() ? 0 : settings_->water_step_mm;
        const double lowest =
            water_.region().empty() ? range.low : std::min<double>(range.low, source_.water_level);
        lift_ = lift_for(source_, lowest, kMinThickness + step + water_thickness()) +
                (settings_->datum ? 0 : step);
        water_z_ = lift_ + (source_.water_level * source_.mm_per_height) - step;
        thinnest_ = std::min(base_, lift_ + (lowest * source_.mm_per_height) - step - water_thickness());
        print_.datum = source_.mm_per_height > 0 ? (base_ - lift_) / source_.mm_per_height : lowest;
        print_.relief = range.span() * source_.mm_per_height;
    }

    void engrave(std::vector<Piece>& pieces, const Tiling& tiling) {
        const double band = 0.98 * thinnest_;
        const glm::dvec2 hole = settings_->joint_hole();
        const bool jointed = settings_->joints != Joints::None && pieces.size() > 1;
        if (const double needed = hole.x + 1; jointed && band < needed) {
            throw Error(tr("Holes {:g} mm wide need a base of at least {:.1f} mm.", hole.x,
                           base_ + (needed / 0.98) - thinnest_ + 0.05));
        }
        int unnumbered = 0;
        int loose = 0;
        for (Piece& piece : pieces) {
            Engravings& marks = piece.engravings;
            marks.band = band;
            if (pieces.size() > 1) {
                marks.underside = {tiling.number(piece.index, piece.region), std::min(0.4, band / 4)};
                unnumbered += marks.underside.shapes.empty() ? 1 : 0;
            }
            if (jointed) {
                marks.walls =
                    tiling.joints(piece.region, hole, std::min(base_ / 2, band - (hole.x / 2) - 0.5));
                loose += marks.walls.empty() ? 1 : 0;
            }
            if (const auto& [tile, wall] = named_wall_; wall.length > 0 && tile == piece.index) {
                const Rings letters = letters_within({0.85 * wall.length, 0.66 * band / lattice_.unit});
                marks.walls.push_back(
                    {{transformed(letters, glm::dvec2(1), {0, -band / 2 / lattice_.unit}), letter_depth()},
                     wall.from,
                     wall.to});
            }
        }
        add_note(print_, unnumbered > 0 ? trn("{} tile has no room for a number",
                                              "{} tiles have no room for a number", unnumbered, unnumbered)
                                        : "");
        add_note(print_, loose > 0 ? trn("{} tile has no room for holes", "{} tiles have no room for holes",
                                         loose, loose)
                                   : "");
    }

    /// Of the ground, the water or the plaque.
    [[nodiscard]] double surface_z(glm::ivec2 point, float height) const {
        if (plaque_.contains(point)) {
            return base_ - (letters_.contains(point) ? letter_depth() : 0);
        }
        return water_.contains(point) ? water_z_ : lift_ + (height * source_.mm_per_height);
    }

    /// Turns its heights into z, `above(point)` over that surface.
    [[nodiscard]] Tin raised(Tin tin, const auto& above) const {
        tin.heights.resize(tin.points.size());
        std::ranges::transform(
            tin.points, tin.heights, tin.heights.begin(), [&](glm::ivec2 point, float height) {
                // Just off the ground, beside a plaque, a height may be anything.
                return static_cast<float>(std::max(surface_z(point, height) + above(point),
                                                   plaque_.contains(point) ? 0 : thinnest_));
            });
        return tin;
    }

    [[nodiscard]] PrintTile close(Piece piece) const {
        const Bounds bounds = bounds_of(piece.region);
        const bool overhangs =
            named_wall_.second.length > 0 && named_wall_.first == piece.index && !settings_->name_sunk;
        const SolidFrame frame{
            glm::dvec2(lattice_.unit),
            {bounds.low.x, bounds.high.y + (overhangs ? std::ceil(kLetterDepth / lattice_.unit) : 0)}};
        PrintTile tile{piece.index, frame.south_west * glm::dvec2(lattice_.unit, -lattice_.unit)};

        const auto ground_above = [&](glm::ivec2 point) {
            return plaque_.contains(point) ? 0
                                           : (tracks_.contains(point) ? settings_->track_height_mm : 0) -
                                                 (water_.contains(point) ? water_thickness() : 0);
        };
        tile.parts.push_back(
            {"Terrain", kClay,
             close_solid(raised(std::move(piece.top), ground_above), frame, piece.engravings)});
        const auto add_layer = [&](std::string name, Rgba colour, const Tin& bottom, double thickness) {
            if (!bottom.corners.empty()) {
                tile.parts.push_back({std::move(name), colour, close_layer(bottom, frame, thickness)});
            }
        };
        if (source_.coloured) {
            Tin bed = triangulate_region(
                intersection_of(intersection_of(water_.region(), ground_), piece.region), {});
            bed.heights.assign(bed.points.size(), static_cast<float>(water_z_ - water_thickness()));
            add_layer("Water", water_colour(), bed, water_thickness());
            for (const auto& [colour, ribbon] : ribbons_) {
                add_layer(
                    "Track", colour,
                    raised(surface_.piece(intersection_of(ribbon, piece.region), shore_creases_, progress_),
                           [](glm::ivec2) { return 0.0; }),
                    settings_->track_height_mm);
            }
        }
        return tile;
    }

    PrintSource source_;
    const ExportSettings* settings_;
    Progress progress_;
    double base_;
    Lattice lattice_;
    ClippedSurface surface_;
    Rings ground_; ///< The outline without any plaque.

    Step water_;
    Step tracks_; ///< Unless they are parts of their own.
    Step plaque_;
    Step letters_; ///< On the plaque.
    Rings shore_creases_;
    std::vector<std::pair<Rgba, Rings>> ribbons_;
    std::pair<glm::ivec2, FrontWall> named_wall_; ///< With its tile.

    double lift_ = 0; ///< The z of height 0.
    double water_z_ = 0;
    double thinnest_ = 0; ///< The terrain's top is nowhere lower.
    Print print_;
};

} // namespace

Box PrintTile::bounds() const {
    Box box{parts.front().solid.vertices.front(), parts.front().solid.vertices.front()};
    for (const PrintPart& part : parts) {
        std::ranges::for_each(part.solid.vertices, [&](glm::dvec3 vertex) {
            box = {glm::min(box.low, vertex), glm::max(box.high, vertex)};
        });
    }
    return box;
}

Box Print::bounds() const {
    Box all{glm::dvec3(std::numeric_limits<double>::infinity()),
            glm::dvec3(-std::numeric_limits<double>::infinity())};
    for (const PrintTile& tile : tiles) {
        const Box box = tile.bounds();
        all = {glm::min(all.low, box.low + glm::dvec3(tile.corner, 0)),
               glm::max(all.high, box.high + glm::dvec3(tile.corner, 0))};
    }
    return all;
}

Print make_print(PrintSource source, const Progress& progress) {
    const Bounds cells = bounds_of(Rings{source.surface.points});
    const bool plain = source.outline.empty() && source.water.empty() && source.tracks.empty() &&
                       source.name.empty() &&
                       count_tiles(cells.size() * source.cell_mm, source.settings) == glm::ivec2(1);
    return plain ? plain_print(std::move(source), cells) : PrintMaker(std::move(source), progress).run();
}

} // namespace relievo
