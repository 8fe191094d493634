#pragma once

#include "core/tasks/job.hpp"
#include "picture/picture_file.hpp"
#include "picture/shot_list.hpp"
#include "picture/tiled_renderer.hpp"
#include "picture/video.hpp"

#include <memory>

namespace relievo {

/// Saves a picture, numbered frames or a video, for the window and for `render` alike. Frames, or the bands
/// of a large still, are drawn on this thread, and written on another while the next is drawn. The terrain
/// must stay as it is meanwhile.
class Recorder {
public:
    /// Throws a UsageError if the settings do not suit the kind of file.
    static void check(const Scene& scene, const std::filesystem::path& file);

    /// `file`, or the numbered frames of a tour.
    [[nodiscard]] static Paths files_written(const Scene& scene, const std::filesystem::path& file);

    Recorder(const TerrainModule& terrain, std::vector<std::shared_ptr<const Overlay>> overlays,
             const Scene& scene, const Camera& camera, std::filesystem::path file,
             const WakeCallback& wake = {});

    /// See TiledRenderer::step(). True once everything is written. Throws if a write fails.
    bool step(TerrainModule& terrain, bool patient);

    [[nodiscard]] double progress() const;

    /// What has been written, for a message.
    [[nodiscard]] std::string summary() const;

private:
    void plan_frame();
    void start_frame(TerrainModule& terrain, Shot shot);
    void start_band(const TerrainModule& terrain);
    [[nodiscard]] std::function<void(Image, const Progress&)> band_writer();
    void write_band();

    Scene scene_; ///< With its effective() picture.
    std::filesystem::path file_;
    std::shared_ptr<ShotList> shots_; ///< Only `planner_` uses it.
    PictureFile::Format format_;
    int frames_ = 1;
    std::vector<CellRect> bands_; ///< Of each frame. A tour's has only one.
    int frame_ = 0;               ///< These two are being drawn.
    std::size_t band_ = 0;
    bool drawn_ = false; ///< Whether that is ready for the writer.
    Job<Shot> planner_;
    std::shared_ptr<const Shot> shot_;
    TiledRenderer renderer_;
    std::shared_ptr<PictureFile> still_;
    std::shared_ptr<VideoFile> video_;
    std::shared_ptr<OutputBatch> numbered_; ///< The frames of a tour that is no video.
    Job<bool> writer_;
};

} // namespace relievo
