// Heightmaps and textures that World Machine, Gaea and game engines cut into tiles named like
// "height_x0_y1.png".
#pragma once

#include "io/sets/attempts.hpp"

#include <map>

namespace relievo {

struct EngineTile {
    std::string set; ///< The path without the two numbers.
    glm::ivec2 tile{0};
};

[[nodiscard]] std::optional<EngineTile> engine_tile(const std::filesystem::path& file);

[[nodiscard]] bool in_one_set(const std::filesystem::path& a, const std::filesystem::path& b);

/// One raster of the loaded tiles of a set, which are alike in size. Missing tiles are voids. Unless they are
/// `measured`, tiles of 8 and of 16 bits are brought to one scale.
[[nodiscard]] std::unique_ptr<Raster> join_engine_set(std::vector<std::unique_ptr<Raster>> tiles,
                                                      bool measured);

/// Loads each set of tiles that have no georeferencing, and leaves one attempt in its place, and its
/// failures.
template <class Result>
void join_engine_tiles(std::vector<Attempt<Result>>& attempts, bool measured, const Progress& progress) {
    const auto set_of = [](const Attempt<Result>& attempt) {
        const auto named =
            attempt.failure || attempt.raster->header.frame ? std::nullopt : engine_tile(attempt.file);
        const RasterHeader* header = named ? &attempt.raster->header : nullptr;
        return named && area(header->size) > 0
                   ? std::optional(
                         std::tuple(named->set, header->size.x, header->size.y, header->bands.size()))
                   : std::nullopt;
    };
    std::map<decltype(set_of(attempts.front())), std::vector<Attempt<Result>*>> sets;
    for (Attempt<Result>& attempt : attempts) {
        sets[set_of(attempt)].push_back(&attempt);
    }
    std::erase_if(sets, [](const auto& set) { return !set.first || set.second.size() < 2; });
    try_each(attempts, progress, [&](Attempt<Result>& attempt, const Progress& part) {
        if (sets.contains(set_of(attempt))) {
            attempt.raster->load(part);
        }
    });
    for (auto& [key, members] : sets) {
        std::erase_if(members, [](const Attempt<Result>* member) { return member->failure.has_value(); });
        std::vector<std::unique_ptr<Raster>> tiles;
        std::ranges::transform(members, std::back_inserter(tiles),
                               [](Attempt<Result>* member) { return std::move(member->raster); });
        if (!tiles.empty()) {
            members.front()->raster = join_engine_set(std::move(tiles), measured);
        }
    }
    std::erase_if(attempts,
                  [](const Attempt<Result>& attempt) { return !attempt.failure && !attempt.raster; });
}

} // namespace relievo
