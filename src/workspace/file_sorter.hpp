#pragma once

#include "core/tasks/job.hpp"
#include "gl/object.hpp"
#include "scene/layers/layer.hpp"
#include "scene/scene.hpp"
#include "scene/sources.hpp"
#include "terrain/dem.hpp"
#include "terrain/overlay.hpp"

#include <list>

namespace relievo {

/// What the user opened some files as.
enum class FileRole : std::uint8_t {
    Dem,
    Texture, ///< In place of the lowest image.
    Layer,   ///< On top of the stack.
    Overlay,
    Outline,  ///< An overlay to compare within.
    Cut,      ///< Polygons to cut the terrain to.
    OtherDem, ///< To compare with.
    Scene,
    ByContent,
};

struct SortedFiles {
    FileRole asked_as = FileRole::ByContent;
    FileRoles rasters;
    Paths overlays;
};

/// Looks into files in the background to tell DEMs, images and overlays apart. Results come in the order of
/// asking.
class FileSorter {
public:
    explicit FileSorter(WakeCallback wake) : wake_(std::move(wake)) {}

    /// `role` is not Scene.
    void add(Paths files, FileRole role, DemImport import);

    /// The oldest result, if it is ready. Throws if those files are unusable.
    [[nodiscard]] std::optional<SortedFiles> take();

    void cancel() { requests_.clear(); }

    [[nodiscard]] std::optional<TaskProgress> progress() const;

private:
    struct Request {
        Request(const Paths& files, const WakeCallback& wake)
            : name(short_name(files)), job(Priority::Background, wake) {}

        std::string name;
        Job<SortedFiles> job;
    };

    WakeCallback wake_;
    std::list<Request> requests_;
};

} // namespace relievo
