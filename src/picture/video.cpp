#include "picture/video.hpp"

#include "core/error.hpp"
#include "core/strings.hpp"

#include <fmt/format.h>

namespace relievo {
namespace {

/// ffmpeg's name for it, or an empty one.
std::string container_of(const std::filesystem::path& file) {
    const std::string extension = lower_case(file.extension().string());
    if (extension == ".mp4" || extension == ".mov" || extension == ".webm") {
        return extension.substr(1);
    }
    return extension == ".mkv" ? "matroska" : "";
}

/// Players want even sides.
glm::ivec2 even_size(glm::ivec2 size) {
    return size + size % 2;
}

std::vector<std::string> ffmpeg_call(const std::string& container, glm::ivec2 size, int frames_per_second,
                                     const std::filesystem::path& draft) {
    // Players take high definition to be BT.709. Without -xerror, ffmpeg reports
    // success when the disk fills.
    const std::string options = fmt::format(
        "ffmpeg -y -xerror -f rawvideo -pixel_format rgba -video_size {}x{} -framerate {} -i pipe:0 "
        "-vf scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709 "
        "-color_primaries bt709 -color_trc iec61966-2-1 -crf {} -b:v 0 -f {}",
        size.x, size.y, frames_per_second, container == "webm" ? 28 : 18, container);
    const auto words = split(options, " ");
    std::vector<std::string> call(words.begin(), words.end());
    call.push_back(ChildProcess::name_for(draft));
    return call;
}

} // namespace

bool is_video(const std::filesystem::path& file) {
    return !container_of(file).empty();
}

int count_frames(const Scene& scene) {
    return scene.picture.motion == Motion::Still
               ? 1
               : std::max(
                     2, static_cast<int>(std::lround(tour_seconds(scene) * scene.picture.frames_per_second)));
}

std::filesystem::path frame_file(const std::filesystem::path& file, const Scene& scene, int frame) {
    if (scene.picture.motion == Motion::Still || is_video(file)) {
        return file;
    }
    const std::size_t digits = std::max<std::size_t>(4, std::to_string(count_frames(scene)).size());
    return file.parent_path() /
           fmt::format("{}-{:0{}}{}", file.stem().string(), frame + 1, digits, file.extension().string());
}

VideoFile::VideoFile(const std::filesystem::path& file, glm::ivec2 size, int frames_per_second)
    : file_(file), output_(file),
      ffmpeg_(ffmpeg_call(container_of(file), even_size(size), frames_per_second, output_.temp_path()),
              output_.temp_path()) {
    if (!ffmpeg_.started()) {
        throw file_error(
            "write", file,
            tr("a video needs ffmpeg, which is not installed. A name ending in .png gives numbered frames"));
    }
}

void VideoFile::add(const Image& frame) {
    const Image even = frame.crop(full_rect(even_size(frame.size()))); // The last column and row repeat.
    if (!ffmpeg_.write({reinterpret_cast<const char*>(even.cells().data()), even.bytes()})) {
        fail();
    }
}

void VideoFile::commit(const Progress& progress) {
    if (ffmpeg_.finish(progress).exit_status != 0) {
        fail();
    }
    output_.commit();
}

void VideoFile::fail() const {
    throw file_error(
        "write", file_,
        tr("ffmpeg failed. The disk may be full, or it may lack an encoder for this format and size"));
}

} // namespace relievo
