#pragma once

#include "gl/render_target.hpp"
#include "render/passes/sky.hpp"
#include "render/passes/stretch.hpp"
#include "render/terrain_module.hpp"
#include "terrain/light/real_sun.hpp"
#include "terrain/lod/frame_budget.hpp"
#include "terrain/lod/frame_stats.hpp"

#include <cstdint>
#include <optional>

namespace relievo {

/// The picture of the terrain, for the window and the headless commands alike. While things move it is drawn
/// within a time budget; once they stop, at full quality, in steps short enough to stay responsive.
class Viewport {
public:
    /// Everything that the picture depends on, other than which tiles are loaded.
    struct Content {
        std::uint64_t generation = 0;
        std::uint64_t style_revision = 0;
        Placement placement;
        Look look;
        Annotations annotations;
        Quality quality = Quality::Normal;
        int memory_mib = 0;
        Camera camera;
        glm::ivec2 pixels{1};
        std::optional<CellRect> part; ///< To draw only these, counted from the lower left. Not for advance().
        double line_px = 1;           ///< The width of a contour.
        bool transparent = false;     ///< With premultiplied alpha, and no backdrop.
        std::shared_ptr<const BounceLight> bounce; ///< Or null, for an estimate from each point alone.

        [[nodiscard]] static Content of(const TerrainModule& terrain, const Scene& scene,
                                        const Camera& camera, glm::ivec2 pixels) {
            return {terrain.generation(),
                    terrain.style_revision(),
                    terrain.placement(),
                    with_real_sun(scene.look, *terrain.terrain().dem),
                    terrain.annotations(),
                    scene.quality,
                    scene.memory_mib,
                    camera,
                    pixels};
        }
        bool operator==(const Content&) const = default;
    };

    struct Step {
        bool new_picture = false;
        /// When there is more to do. Empty once the picture is final and has no stand-ins.
        std::optional<Milliseconds> resume_in;
    };

    /// Takes one short step towards the final picture of `content`. If that throws, the last picture stays
    /// until the content changes.
    Step advance(TerrainModule& terrain, const Content& content);

    /// Draws the final picture in one go, however long its tiles take. The same content gives the same
    /// pixels. Throws if a tile cannot be read.
    void finish(TerrainModule& terrain, const Content& content);

    /// The same in short steps, with no pictures in between. True once it is there.
    bool step_to_final(TerrainModule& terrain, const Content& content);

    /// Tells it how long the whole turn of the loop took in which advance() gave a new picture.
    void record_turn(Milliseconds took);

    /// Call it if another viewport has drawn the terrain since the last step.
    void interrupt() { stage_ = stage_ == Stage::Refining ? Stage::Gathering : stage_; }

    /// Stretches the picture over a window of a framebuffer, counted from the lower left.
    void present(GLuint framebuffer, const CellRect& where);

    /// The final picture.
    [[nodiscard]] Image read() const { return picture_->read(); }

    /// One over the depth of each of its pixels in perspective, and 0 for the sky. `terrain` has drawn
    /// nothing since.
    [[nodiscard]] Grid<float> read_nearness(const TerrainModule& terrain) const;

    [[nodiscard]] const FrameStats& stats() const { return stats_; }
    [[nodiscard]] bool refining() const { return stage_ != Stage::Final; }
    /// What the picture on show has stand-ins for. advance() tries those tiles again, at ever longer
    /// intervals.
    [[nodiscard]] const ReadFailures& failures() const { return failures_; }

private:
    enum class Stage : std::uint8_t {
        Stale,     ///< The picture shows other content.
        Moving,    ///< It is a moving frame. Waiting for stillness.
        Gathering, ///< It is at full size. Waiting for tiles.
        Refining,  ///< The final picture is being drawn behind it.
        Final,
    };

    /// A picture on its way.
    struct Frame {
        FrameStats stats;
        const gl::RenderTarget* target = nullptr;
        std::size_t steps = 0;
        std::size_t drawn = 0;
    };

    Step next_step(TerrainModule& terrain);
    /// `sharp` is for a pause: the mesh of a moving frame, at every pixel.
    bool draw_quickly(TerrainModule& terrain, bool sharp);
    /// `interim` allows pictures with tiles missing.
    bool gather(TerrainModule& terrain, bool interim);
    bool refine(TerrainModule& terrain);
    Step retry_when_due(TerrainModule& terrain);

    [[nodiscard]] Step step_after(bool new_picture) const;
    [[nodiscard]] FrameSettings still_settings(const TerrainModule& terrain) const;
    [[nodiscard]] ViewState view_of(const FrameSettings& frame_settings) const;
    void begin(TerrainModule& terrain, const FramePlan& plan, const FrameSettings& frame_settings,
               bool behind);
    /// Draws `count` more steps, and shows the frame if they were its last.
    bool carry_on(TerrainModule& terrain, std::size_t count);

    Sky sky_;
    Stretch stretch_;
    FrameBudget frame_budget_;
    Content content_;
    Stage stage_ = Stage::Stale;
    /// Whether the layers have changed since the last frame, which then waits longer for tiles.
    bool restyled_ = false;
    bool only_camera_moved_ = false; ///< In the last change of content.
    Clock::time_point shown_at_;
    Clock::time_point hold_until_; ///< Until when the old picture beats one with tiles missing.

    std::optional<gl::RenderTarget> picture_; ///< On show.
    std::optional<gl::RenderTarget> behind_;
    Frame frame_;
    FrameStats stats_;
    ReadFailures failures_;
    int retries_ = 0; ///< Since `failures_` was last empty.
};

} // namespace relievo
