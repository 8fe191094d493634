#pragma once

#include "core/tasks/job.hpp"
#include "picture/map_marks.hpp"
#include "picture/shot_list.hpp"
#include "picture/tiled_renderer.hpp"
#include "picture/video.hpp"

#include <memory>

namespace relievo {

/// Saves a picture, numbered frames or a video, for the window and for `render` alike. Frames are drawn on
/// this thread, and written on another while the next is drawn. The terrain must stay as it is meanwhile.
class Recorder {
public:
    /// Throws a UsageError if the settings do not suit the kind of file.
    static void check(const Scene& scene, const std::filesystem::path& file);

    /// `file`, or the numbered frames of a tour.
    [[nodiscard]] static Paths files_written(const Scene& scene, const std::filesystem::path& file);

    Recorder(const TerrainModule& terrain, std::vector<std::shared_ptr<const Overlay>> overlays, Scene scene,
             const Camera& camera, std::filesystem::path file, const WakeCallback& wake = {});

    /// See TiledRenderer::step(). True once everything is written. Throws if a write fails.
    bool step(TerrainModule& terrain, bool patient);

    [[nodiscard]] double progress() const;

    /// What has been written, for a message.
    [[nodiscard]] std::string summary() const;

private:
    [[nodiscard]] std::filesystem::path file_of(int frame) const;
    void plan_frame();
    void start_frame(TerrainModule& terrain, Shot shot);
    void write_frame();

    Scene scene_;
    std::filesystem::path file_;
    std::shared_ptr<ShotList> shots_; ///< Only `planner_` uses it.
    Georeference place_;              ///< Of a GeoTIFF.
    int frames_ = 1;
    int handed_over_ = 0; ///< Frames that the writer has been given.
    bool drawn_ = false;  ///< Whether the next is ready for it.
    Job<Shot> planner_;
    MapMarks marks_; ///< Of the frame that is being drawn.
    TiledRenderer renderer_;
    std::shared_ptr<VideoFile> video_;
    std::shared_ptr<OutputBatch> numbered_; ///< The frames of a tour that is no video.
    Job<bool> writer_;
};

} // namespace relievo
