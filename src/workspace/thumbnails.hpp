#pragma once

#include "layers/thumbnail.hpp"
#include "workspace/async_query.hpp"

namespace relievo {

/// A thumbnail for each of a scene's layers, made in the background.
class Thumbnails {
public:
    explicit Thumbnails(WakeCallback wake) : wake_(std::move(wake)) {}

    /// One for each layer, or null where there is none yet.
    [[nodiscard]] std::vector<std::shared_ptr<const Image>> follow(const Terrain& terrain, const Scene& scene,
                                                                   const Placement& placement);

    void clear() { entries_.clear(); }

private:
    struct Entry {
        explicit Entry(const WakeCallback& wake) : picture(wake) {}

        std::optional<ThumbnailQuery> query;
        AsyncQuery<ThumbnailQuery, Image> picture;
    };

    WakeCallback wake_;
    std::vector<std::unique_ptr<Entry>> entries_;
};

} // namespace relievo
