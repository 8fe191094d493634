#pragma once

#include "core/image.hpp"
#include "platform/child_process.hpp"
#include "platform/output_file.hpp"
#include "scene/scene.hpp"

namespace relievo {

/// Whether the name ends in .mp4, .mov, .mkv or .webm.
[[nodiscard]] bool is_video(const std::filesystem::path& file);

/// 1 for a still.
[[nodiscard]] int count_frames(const Scene& scene);

/// Where a frame goes, counting from 0: into `file` itself, unless that names a tour's numbered pictures.
[[nodiscard]] std::filesystem::path frame_file(const std::filesystem::path& file, const Scene& scene,
                                               int frame);

/// Feeds frames to ffmpeg. The file appears on commit(), or not at all.
class VideoFile {
public:
    /// Throws an Error if ffmpeg is not installed.
    VideoFile(const std::filesystem::path& file, glm::ivec2 size, int frames_per_second);

    void add(const Image& frame);
    void commit(const Progress& progress);

private:
    [[noreturn]] void fail() const;

    std::filesystem::path file_;
    OutputFile output_;
    ChildProcess ffmpeg_; ///< Last, so that it stops before its file is removed.
};

} // namespace relievo
