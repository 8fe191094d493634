#pragma once

#include "core/tasks/job.hpp"
#include "terrain/terrain.hpp"
#include "workspace/companion_loader.hpp"
#include "workspace/revisions.hpp"

#include <list>

namespace relievo {

/// The reconciler: it compares the Sources that a scene wants with those that are loaded, and starts or
/// cancels work in the background to close the gap. Opening, overriding and undoing are therefore only edits
/// of the scene. Each list of files has a revision, which a change on disk raises, so a reload is such a gap
/// too.
///
/// What was loaded stays until what replaces it is complete, so going back after a failure costs nothing.
class SourceLoader {
public:
    explicit SourceLoader(const WakeCallback& wake) : wake_(wake), companions_(wake), revisions_(wake) {}

    void set_memory(int mib) { budget_ = MemoryBudget::of(mib); }

    /// Call it every turn. Returns what to show for `wanted`. There is nothing while a DEM is loading, unless
    /// `previews` allows a stand-in, and its images have settled. An image that is added later is marked as
    /// loading, and one that fails holds its error. A DEM that fails throws, once, and is not tried again
    /// until its revision rises.
    [[nodiscard]] std::optional<Terrain> reconcile(const Sources& wanted, bool previews);

    [[nodiscard]] Revisions& revisions() { return revisions_; }
    [[nodiscard]] const Revisions& revisions() const { return revisions_; }

    /// Gives up the loads in progress, as if they had failed.
    void cancel();

    /// The grid of the DEM that was last wanted, once its headers have been read.
    [[nodiscard]] const Georeference* ground() const;

    [[nodiscard]] std::optional<TaskProgress> loading() const;

private:
    struct DemKey {
        DemInput input;
        int revision = 0;

        bool operator==(const DemKey&) const = default;
    };

    struct ImageKey {
        ImageInput input;
        int revision = 0;
        Georeference ground;

        bool operator==(const ImageKey&) const = default;
    };

    /// What a DEM's job has found out before its end.
    struct Mailbox {
        std::mutex mutex;
        std::optional<Georeference> ground;
        std::shared_ptr<const Dem> preview;
    };

    struct DemLoad {
        DemLoad(DemKey wanted, LoadOptions options, bool previews, const WakeCallback& wake);
        void collect();

        DemKey key;
        std::optional<Georeference> ground;
        std::shared_ptr<const Dem> dem; ///< A preview, or null, while the job runs.
        std::shared_ptr<Mailbox> mailbox = std::make_shared<Mailbox>();
        Job<std::shared_ptr<const Dem>> job;
    };

    struct ImageLoad {
        ImageLoad(ImageKey wanted, std::size_t budget, const WakeCallback& wake);
        void collect();

        ImageKey key;
        LoadedImage result;
        Job<LoadedImage> job;
    };

    void follow_dem(bool previews);
    [[nodiscard]] const DemLoad* wanted_dem() const;
    [[nodiscard]] std::vector<LoadedImage> follow_images(const Georeference& ground);
    [[nodiscard]] LoadedImage with_stand_in(const ImageLoad& load) const;
    void forget_unwanted();

    WakeCallback wake_;
    MemoryBudget budget_ = LoadOptions().budget;
    Sources wanted_;
    std::unique_ptr<DemLoad> loaded_; ///< The last DEM that was complete.
    std::unique_ptr<DemLoad> next_;   ///< The one that is to replace it.
    std::optional<DemKey> failed_;
    std::list<ImageLoad> images_;
    CompanionLoader companions_;
    Revisions revisions_;
    Terrain delivered_;
};

} // namespace relievo
