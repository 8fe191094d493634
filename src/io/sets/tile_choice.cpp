#include "io/sets/tile_choice.hpp"

#include "core/translation.hpp"
#include "io/names.hpp"
#include "io/raster.hpp"
#include "io/sets/left_out.hpp"

#include <map>
#include <set>

namespace relievo {
namespace {

using Group = std::vector<const Placed*>;

/// The part of `tile` that `other` covers.
double covered_by(const Placed& tile, const Placed& other) {
    return tile.bounds.intersection(other.bounds).area() / tile.bounds.area();
}

/// Whether one of each lies mostly on the other. Neighbouring tiles share a margin at most.
bool overlap(const Group& some, const Group& others) {
    return std::ranges::any_of(some, [&](const Placed* tile) {
        return std::ranges::any_of(others, [&](const Placed* other) {
            return std::max(covered_by(*tile, *other), covered_by(*other, *tile)) > 0.5;
        });
    });
}

Paths files_of(const Group& group) {
    Paths files;
    std::ranges::transform(group, std::back_inserter(files),
                           [](const Placed* tile) { return tile->dem.file; });
    return files;
}

void drop_group(std::vector<Placed>& tiles, const Group& group) {
    std::set<int> orders;
    std::ranges::for_each(group, [&](const Placed* tile) { orders.insert(tile->order); });
    std::erase_if(tiles, [&](const Placed& tile) { return orders.contains(tile.order); });
}

/// A name alone is not enough: "north_slope.tif" may be a tile.
void drop_ancillaries(std::vector<Placed>& tiles, ImportNotes& notes) {
    std::map<std::string_view, Group> kinds;
    for (const Placed& tile : tiles) {
        kinds[ancillary_kind(tile.dem.file)].push_back(&tile);
    }
    const Group plain = kinds[""];
    const auto is_control = [](const OpenedDem& dem) { // They may be in another CRS, and so lie elsewhere.
        return dem.scattered_points > 0 && has_word(dem.file.stem().string(), kControlPointWords);
    };
    Group dropped;
    for (const auto& [kind, group] : kinds) {
        if (!kind.empty() && !plain.empty() && (overlap(group, plain) || is_control(group.front()->dem))) {
            notes.add(set_aside(Topic::Files, files_of(group), tr("{}, going by the name", kind)));
            std::ranges::copy(group, std::back_inserter(dropped));
        }
    }
    drop_group(tiles, dropped);
}

/// The grid that is made of them would otherwise count as the finest tile.
void drop_sparse_points(std::vector<Placed>& tiles, ImportNotes& notes) {
    Group sparse;
    for (const Placed& table : tiles) {
        const auto points = static_cast<double>(table.dem.scattered_points);
        if (points > 0 && std::ranges::any_of(tiles, [&](const Placed& grid) {
                return grid.dem.scattered_points == 0 && covered_by(table, grid) > 0.5 &&
                       table.bounds.area() / points > grid.cell * grid.cell;
            })) {
            sparse.push_back(&table);
        }
    }
    if (!sparse.empty()) {
        notes.add(
            set_aside(Topic::Files, files_of(sparse), tr("a few points on ground that a finer grid covers")));
        drop_group(tiles, sparse);
    }
}

void drop_other_model(std::vector<Placed>& tiles, ElevationModel wanted, ImportNotes& notes) {
    std::map<std::optional<ElevationModel>, Group> models;
    for (const Placed& tile : tiles) {
        models[model_named(tile.dem.file)].push_back(&tile);
    }
    const bool bare = wanted == ElevationModel::Dtm;
    const Group& other = models[bare ? ElevationModel::Dsm : ElevationModel::Dtm];
    if (overlap(models[wanted], other)) {
        notes.add({Topic::Model,
                   tr("The {} is used, and {} left out",
                      bare ? tr("bare-earth model")
                           : tr("surface model, with the trees and buildings that a photo shows,"),
                      short_name(files_of(other))),
                   kNotable,
                   bare ? Cure{tr("Use the DSM"), "model", "dsm"} : Cure{tr("Use the DTM"), "model", "dtm"}});
        drop_group(tiles, other);
    }
}

/// What a sample of a tile's cells shows.
struct Character {
    HeightRange range;
    double smoothness = 0; ///< Its range, in typical steps. Classes and noise have few, and ground has many.

    explicit Character(const HeightSource& source) {
        double steps = 0;
        double count = 0;
        for (const CellRect& rect : survey_rects(source.size(), 1 << 16)) {
            const Grid<float> heights = source.read(0, rect);
            range.include(range_of(heights.cells()));
            for (std::size_t i = 1; i < heights.cells().size(); ++i) {
                const float step =
                    i % heights.columns() != 0 ? std::abs(heights.cells()[i] - heights.cells()[i - 1]) : 0;
                steps += step > 0 ? step : 0;
                count += step > 0 ? 1 : 0;
            }
        }
        smoothness = count > 0 ? range.span() * count / steps : 0;
    }

    bool operator==(const Character&) const = default;

    /// Whether they could be two surveys of the same ground.
    [[nodiscard]] bool agrees_with(const Character& other) const {
        const double apart =
            std::max(std::abs(range.low - other.range.low), std::abs(range.high - other.range.high));
        return range.empty() || other.range.empty() ||
               apart <= 0.5 * std::max(range.span(), other.range.span());
    }
};

/// Of grids on the same ground, only those named most like heights stay. Where the names do not tell and the
/// values disagree, the one that is most like ground does.
Group other_layers_in(const Group& stack, ImportNotes& notes) {
    std::map<const Placed*, Character> characters;
    std::ranges::for_each(stack, [&](const Placed* tile) { characters.emplace(tile, *tile->dem.heights); });
    const auto likeness = [](const Placed* tile) { return height_likeness(tile->dem.file.stem().string()); };
    const Placed* best = std::ranges::max(stack, {}, [&](const Placed* tile) {
        return std::pair(likeness(tile), characters.at(tile).smoothness);
    });
    Group dropped;
    Group versions;
    for (const Placed* tile : stack) {
        const bool agrees = characters.at(tile).agrees_with(characters.at(best));
        const bool same_cells = tile->dem.georeference.size == best->dem.georeference.size;
        if (tile != best && (!agrees || (same_cells && likeness(tile) < likeness(best)))) {
            Note note =
                set_aside(Topic::Files, {tile->dem.file},
                          tr("another layer on the ground of {}", best->dem.file.filename().string()));
            note.weight = kWarning;
            notes.add(std::move(note));
            dropped.push_back(tile);
        } else if (same_cells) {
            versions.push_back(tile);
        }
    }
    for (const Placed* under : std::span(versions).first(versions.size() - 1)) {
        const bool copy = characters.at(under) == characters.at(versions.back());
        notes.add({.topic = Topic::Files,
                   .text = tr("{} lies under {}{}", under->dem.file.filename().string(),
                              copy ? tr("a copy of itself") : versions.back()->dem.file.filename().string(),
                              copy ? "" : tr(", and shows only in its voids")),
                   .weight = copy ? kNotable : kWarning,
                   .left_out = {under->dem.file}});
    }
    return dropped;
}

void drop_other_layers(std::vector<Placed>& tiles, ImportNotes& notes) {
    std::vector<Group> stacks;
    for (const Placed& tile : tiles) {
        const auto stack = std::ranges::find_if(stacks, [&](const Group& each) {
            return std::min(covered_by(tile, *each.front()), covered_by(*each.front(), tile)) > 0.95;
        });
        (stack != stacks.end() ? *stack : stacks.emplace_back()).push_back(&tile);
    }
    Group dropped;
    for (const Group& stack : stacks) {
        if (stack.size() > 1) {
            std::ranges::copy(other_layers_in(stack, notes), std::back_inserter(dropped));
        }
    }
    drop_group(tiles, dropped);
}

/// Two grids of mostly the same ground may be a before and an after, and not tiles.
void offer_comparison(const std::vector<Placed>& tiles, ImportNotes& notes) {
    if (tiles.size() != 2 || !overlap({&tiles.front()}, {&tiles.back()})) {
        return;
    }
    const Paths both{tiles.front().dem.file, tiles.back().dem.file};
    const auto said =
        std::ranges::find_if(notes, [&](const Note& note) { return note.left_out == Paths{both.front()}; });
    Note offer =
        said != notes.end()
            ? *said
            : Note{Topic::Files, tr("{} and {} overlap, and are joined into one terrain",
                                    both.front().filename().string(), both.back().filename().string())};
    notes.remove(offer);
    offer.versions = both;
    notes.add(std::move(offer));
}

/// Keeps the tiles around the middle one. A stray from elsewhere would make a terrain of two specks.
void drop_strays(std::vector<Placed>& tiles, ImportNotes& notes) {
    const auto remoteness = [&](const Placed& from) {
        double total = 0;
        for (const Placed& tile : tiles) {
            total += glm::distance(tile.bounds.centre(), from.bounds.centre());
        }
        return total;
    };
    const glm::dvec2 middle = std::ranges::min_element(tiles, {}, remoteness)->bounds.centre();
    std::ranges::stable_sort(tiles, {},
                             [&](const Placed& tile) { return glm::distance(tile.bounds.centre(), middle); });
    Bounds kept = tiles.front().bounds;
    std::erase_if(tiles, [&](const Placed& tile) {
        constexpr double kWidestGap = 8;
        const bool stray =
            !kept.grown(glm::dvec2(kWidestGap * glm::length(glm::max(kept.size(), tile.bounds.size()))))
                 .touches(tile.bounds);
        if (stray) {
            warn_left_out(notes, Topic::Files, tile.dem.file, tr("it lies far from the others"));
        } else {
            kept.include(tile.bounds);
        }
        return stray;
    });
}

/// Empty if it may be a tile that has lost its place.
std::string_view unlocated_kind(const OpenedDem& file, bool among_located) {
    const std::string_view named = ancillary_kind(file.file);
    return named.empty() && among_located && file.eight_bit ? tr("a picture with no georeferencing") : named;
}

void leave_out_unlocated(std::span<const OpenedDem> files, bool among_located, ImportNotes& notes) {
    std::map<std::string_view, Paths> kinds;
    for (const OpenedDem& file : files) {
        if (const std::string_view kind = unlocated_kind(file, among_located); !kind.empty()) {
            kinds[kind].push_back(file.file);
        } else {
            warn_left_out(notes, Topic::Files, file.file,
                          among_located
                              ? tr("it has no georeferencing to place it by")
                              : tr("tiles need georeferencing to be joined, or names like a_x0_y1"));
        }
    }
    for (const auto& [kind, group] : kinds) {
        notes.add(set_aside(Topic::Files, group, kind));
    }
}

} // namespace

void choose_tiles(std::vector<Placed>& tiles, const DemImport& import, ImportNotes& notes) {
    drop_ancillaries(tiles, notes);
    drop_sparse_points(tiles, notes);
    drop_other_model(tiles, import.model.value_or(ElevationModel::Dtm), notes);
    drop_other_layers(tiles, notes);
    offer_comparison(tiles, notes);
    drop_strays(tiles, notes);
}

void drop_unlocated(std::vector<OpenedDem>& tiles, ImportNotes& notes) {
    const auto unlocated =
        std::ranges::stable_partition(tiles, [](const OpenedDem& tile) { return tile.georeference.located; });
    leave_out_unlocated(unlocated, true, notes);
    tiles.erase(unlocated.begin(), unlocated.end());
}

OpenedDem choose_one(std::vector<OpenedDem> files, ImportNotes& notes) {
    std::ranges::stable_sort(files, std::greater(), [](const OpenedDem& file) {
        return std::pair(ancillary_kind(file.file).empty(), height_likeness(file.file.stem().string()));
    });
    leave_out_unlocated(std::span(files).subspan(1), false, notes);
    return std::move(files.front());
}

std::optional<ElevationModel> model_named(const std::filesystem::path& file) {
    for (const std::string& name : {file.stem().string(), file.parent_path().filename().string()}) {
        if (has_word(name, "dsm* dom dom1 mns mds surface hh")) {
            return ElevationModel::Dsm;
        }
        if (has_word(name, "dtm* dem dgm* mnt mdt bare* be")) {
            return ElevationModel::Dtm;
        }
    }
    return std::nullopt;
}

} // namespace relievo
