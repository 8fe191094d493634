#include "workspace/thumbnails.hpp"

namespace relievo {

std::vector<std::shared_ptr<const Image>> Thumbnails::follow(const Terrain& terrain, const Scene& scene,
                                                             const Placement& placement) {
    std::vector<std::optional<ThumbnailQuery>> queries;
    for (const Layer& layer : scene.layers) {
        queries.push_back(ThumbnailQuery::of(terrain, scene, layer, placement));
    }

    // A layer that has moved keeps its picture, and one that has changed keeps it until the next is ready.
    auto old = std::exchange(entries_, {});
    entries_.resize(queries.size());
    for (std::size_t i = 0; i < queries.size(); ++i) {
        const auto same =
            std::ranges::find_if(old, [&](const auto& entry) { return entry && entry->query == queries[i]; });
        entries_[i] = same != old.end() ? std::move(*same) : nullptr;
    }
    std::vector<std::shared_ptr<const Image>> pictures;
    for (std::size_t i = 0; i < queries.size(); ++i) {
        std::unique_ptr<Entry>& entry = entries_[i];
        if (!entry) {
            entry = i < old.size() && old[i] ? std::move(old[i]) : std::make_unique<Entry>(wake_);
        }
        entry->query = queries[i];
        entry->picture.follow(entry->query, {});
        pictures.push_back(entry->picture.result().value);
    }
    return pictures;
}

} // namespace relievo
