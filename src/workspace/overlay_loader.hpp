#pragma once

#include "terrain/overlay.hpp"
#include "workspace/async_query.hpp"
#include "workspace/revisions.hpp"

#include <list>

namespace relievo {

/// Places a scene's overlays on its DEM, in the background, and again when their files change.
class OverlayLoader {
public:
    explicit OverlayLoader(const WakeCallback& wake) : wake_(wake), revisions_(wake) {}

    void follow(const std::shared_ptr<const Dem>& dem, const Paths& files, Milliseconds timeout);
    void cancel();
    void reload() { revisions_.raise_all(); }
    [[nodiscard]] bool reload_pending() const { return revisions_.pending(); }

    /// One for each file.
    [[nodiscard]] const std::vector<QueryResult<Overlay>>& results() const { return results_; }
    /// Those that have loaded.
    [[nodiscard]] std::vector<std::shared_ptr<const Overlay>> placed() const;

private:
    struct Query {
        std::shared_ptr<const Dem> dem;
        std::filesystem::path file;
        std::size_t number;
        int revision;
        bool quick = false;

        [[nodiscard]] Overlay run(const Progress& progress) const {
            return load_overlay(file, *dem, number, progress);
        }
        bool operator==(const Query&) const = default;
    };

    WakeCallback wake_;
    Revisions revisions_;
    std::shared_ptr<const Dem> dem_;
    std::list<AsyncQuery<Query, Overlay>> loads_;
    std::vector<QueryResult<Overlay>> results_;
};

} // namespace relievo
