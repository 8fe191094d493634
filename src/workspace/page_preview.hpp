#pragma once

#include "picture/shot_list.hpp"
#include "picture/tiled_renderer.hpp"
#include "workspace/async_query.hpp"

namespace relievo {

/// A small copy of the picture that would be saved, made by the same code and kept up to date. A change of
/// the words or the keys draws no terrain.
class PagePreview {
public:
    explicit PagePreview(const WakeCallback& wake) : shot_(wake) {}

    struct Shown {
        std::shared_ptr<const Image> picture; ///< Null until there is one.
        std::shared_ptr<const Shot> shot;     ///< What it shows.
        std::string error;
    };

    /// Takes a short step towards the picture of `setup`, as large as fits `room` pixels. `hurried` is for
    /// while something is dragged. True if there is something new to show.
    bool advance(TerrainModule& terrain, ShotSetup setup, glm::ivec2 room, bool hurried);

    [[nodiscard]] const Shown& shown() const { return shown_; }
    /// Whether it has more to do on this thread.
    [[nodiscard]] bool drawing() const { return drawing_ != nullptr; }
    [[nodiscard]] bool busy() const { return drawing() || shot_.result().progress; }

private:
    struct ShotQuery {
        ShotSetup setup;
        bool quick = true;

        [[nodiscard]] Shot run(const Progress& progress) const { return ShotList(setup).at(0, progress); }

        bool operator==(const ShotQuery&) const = default;
    };

    void show(std::shared_ptr<const Shot> shot);

    AsyncQuery<ShotQuery, Shot> shot_;
    TiledRenderer renderer_;
    std::shared_ptr<const Shot> drawing_; ///< The one whose map is being drawn, or null.
    Viewport::Content content_;           ///< Of that map, or else of the last, as are the next two.
    Focus focus_;
    double scale_ = 0;
    Image map_;
    Shown shown_;
};

} // namespace relievo
