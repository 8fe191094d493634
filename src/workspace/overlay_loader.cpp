#include "workspace/overlay_loader.hpp"

namespace relievo {

void OverlayLoader::follow(const std::shared_ptr<const Dem>& dem, const Paths& files, Milliseconds timeout) {
    if (std::exchange(dem_, dem) != dem) {
        loads_.clear(); // What lay on another DEM is no stand-in.
    }
    const std::size_t count = dem->preview() ? 0 : files.size();
    while (loads_.size() > count) {
        loads_.pop_back();
    }
    while (loads_.size() < count) {
        loads_.emplace_back(wake_);
    }
    revisions_.forget_unless([&](const Paths& watched) { return watched == files; });
    revisions_.poll();
    results_.clear();
    for (auto& load : loads_) {
        load.follow(Query{dem, files[results_.size()], results_.size(), revisions_.of(files)}, timeout);
        results_.push_back(load.result());
    }
}

void OverlayLoader::cancel() {
    std::ranges::for_each(loads_, &AsyncQuery<Query, Overlay>::cancel);
}

std::vector<std::shared_ptr<const Overlay>> OverlayLoader::placed() const {
    std::vector<std::shared_ptr<const Overlay>> overlays;
    for (const QueryResult<Overlay>& result : results_) {
        if (result.value) {
            overlays.push_back(result.value);
        }
    }
    return overlays;
}

} // namespace relievo
