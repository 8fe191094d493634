#include "workspace/companion_loader.hpp"

#include "core/translation.hpp"
#include "io/vectors/vector_file.hpp"

namespace relievo {
namespace {

template <class Input, class Value>
Loaded<Input, Value> as_loaded(const Input& input, const Paths& files, const QueryResult<Value>& result) {
    const bool cancelled = !result.value && !result.progress && result.error.empty();
    return {input, result.value,
            cancelled ? tr("Reading {} was cancelled.", short_name(files)) : result.error,
            result.progress.has_value()};
}

} // namespace

Features CompanionLoader::VectorQuery::run(const Progress& progress) const {
    return read_features(file, ground, progress);
}

void CompanionLoader::follow(Terrain& terrain, const Sources& wanted, const MemoryBudget& budget,
                             Revisions& revisions) {
    // What lay on other ground is no stand-in.
    const Georeference& ground = terrain.dem->georeference;
    const bool moved = dem_ != terrain.dem && (!dem_ || dem_->georeference != ground);
    std::erase_if(vectors_, [&](const auto& load) {
        return moved || !std::ranges::binary_search(wanted.vectors, load.first);
    });
    const DemInput& second = wanted.other_dem;
    if (dem_ != terrain.dem || second_ != second.files) {
        pair_.follow({}, {});
    }
    dem_ = terrain.dem;
    second_ = second.files;

    for (const std::filesystem::path& file : wanted.vectors) {
        auto& load = vectors_.try_emplace(file, wake_, Priority::Background).first->second;
        load.follow(VectorQuery{file, ground, revisions.of({file})}, {});
        terrain.vectors.push_back(as_loaded(file, {file}, load.result()));
    }
    if (second.files.empty() || dem_->preview()) {
        terrain.pair = {.input = second, .loading = !second.files.empty()};
        return;
    }
    pair_.follow(PairQuery{dem_, wanted.dem, second, revisions.of(second.files), budget}, {});
    terrain.pair = as_loaded(second, second.files, pair_.result());
}

void CompanionLoader::cancel() {
    pair_.cancel();
    std::ranges::for_each(vectors_, [](auto& load) { load.second.cancel(); });
}

std::optional<TaskProgress> CompanionLoader::loading() const {
    if (const auto& progress = pair_.result().progress) {
        return TaskProgress{short_name(second_), *progress};
    }
    for (const auto& [file, load] : vectors_) {
        if (const auto& progress = load.result().progress) {
            return TaskProgress{short_name({file}), *progress};
        }
    }
    return std::nullopt;
}

} // namespace relievo
