#include "terrain/heights/pyramid_file.hpp"

#include "core/error.hpp"
#include "platform/disk_cache.hpp"
#include "platform/process.hpp"
#include "platform/temp_file.hpp"

#include <fstream>

namespace relievo {
namespace {

// The file holds the Findings, and then each level's blocks row by row: a block of heights, and one of
// residual error. Every record is followed by its checksum. It is for one build of the program alone.
constexpr int kStoredSide = 128;
constexpr std::uint64_t kStoredBlockBytes = (sizeof(float) * kStoredSide * kStoredSide) + sizeof(std::size_t);
constexpr std::uint64_t kFindingsBytes = sizeof(PyramidFile::Findings) + sizeof(std::size_t);

std::string versioned(const std::string& key) {
    return file_stamp(program_file()) + "\n" + key;
}

std::size_t seed_for(const std::string& key) {
    return std::hash<std::string>()(versioned(key) + "seed");
}

/// The offset counts, so that a block in the wrong place is damage too.
std::size_t checksum_of(std::span<const std::byte> bytes, std::size_t seed, std::uint64_t offset) {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(bytes.data()), bytes.size()}) ^
           (seed + offset);
}

CellRect stored_block(glm::ivec2 index) {
    return {index * kStoredSide, (index + 1) * kStoredSide};
}

} // namespace

void PyramidFile::store(const std::string& key, std::span<const Samples> levels, const Findings& findings) {
    const auto start = std::filesystem::file_time_type::clock::now();
    std::error_code failure;
    create_directories(cache_folder(), failure);
    if (failure || levels.front().heights.bytes() * 3 > cache_limit()) {
        return;
    }
    const TempFile draft(cache_folder());
    std::ofstream file(draft.path(), std::ios::binary);
    std::uint64_t offset = 0;
    const auto write = [&, seed = seed_for(key)](std::span<const std::byte> bytes) {
        const std::size_t checksum = checksum_of(bytes, seed, offset);
        file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
        file.write(reinterpret_cast<const char*>(&checksum), sizeof(checksum));
        offset += bytes.size() + sizeof(checksum);
    };
    write(std::as_bytes(std::span(&findings, 1)));
    for (const Samples& level : levels) {
        for (const CellRect& index :
             blocks_of(full_rect(divide_up(level.rect.size(), kStoredSide)), {1, 1})) {
            for (const Grid<float>* plane : {&level.heights, &level.residual_error}) {
                const Grid<float> block = plane->crop(stored_block(index.begin));
                write(std::as_bytes(block.cells()));
            }
        }
    }
    file.close();
    if (file) {
        rename(draft.path(), cache_entry(versioned(key), ".pyramid"), failure);
        trim_cache(start);
    }
}

std::unique_ptr<PyramidFile> PyramidFile::find(const std::string& key, glm::ivec2 cells, int first_level) {
    try {
        return std::make_unique<PyramidFile>(key, cells, first_level);
    } catch (const FileError&) {
        return nullptr;
    }
}

PyramidFile::PyramidFile(const std::string& key, glm::ivec2 cells, int first_level)
    : seed_(seed_for(key)), cells_(cells), first_level_(first_level),
      file_(cache_entry(versioned(key), ".pyramid")) {
    read_checked(0, std::as_writable_bytes(std::span(&findings_, 1)));
    mark_used(file_.path());
}

void PyramidFile::read_checked(std::uint64_t offset, std::span<std::byte> bytes) const {
    std::size_t checksum = 0;
    {
        const std::scoped_lock lock(mutex_);
        file_.read(offset, {reinterpret_cast<char*>(bytes.data()), bytes.size()});
        file_.read(offset + bytes.size(), {reinterpret_cast<char*>(&checksum), sizeof(checksum)});
    }
    if (checksum != checksum_of(bytes, seed_, offset)) {
        throw file_error("read", file_.path(), tr("it is damaged"));
    }
}

std::optional<Samples> PyramidFile::read(int level, const CellRect& rect) const {
    const auto blocks_at = [&](int each) { return divide_up(level_size(cells_, each), kStoredSide); };
    std::uint64_t before = 0;
    for (int finer = first_level_; finer < level; ++finer) {
        before += area(blocks_at(finer));
    }
    Samples samples{level, rect, Grid<float>::unfilled(rect.size()), Grid<float>::unfilled(rect.size())};
    auto block = Grid<float>::unfilled(glm::ivec2(kStoredSide));
    try {
        for (const CellRect& index :
             blocks_of({rect.begin / kStoredSide, divide_up(rect.end, kStoredSide)}, {1, 1})) {
            const CellRect whole = stored_block(index.begin);
            const CellRect shared = whole.clipped(rect);
            std::uint64_t record = 2 * (before + area({blocks_at(level).x, index.begin.y}) + index.begin.x);
            for (Grid<float>* plane : {&samples.heights, &samples.residual_error}) {
                read_checked(kFindingsBytes + (record++ * kStoredBlockBytes),
                             std::as_writable_bytes(block.cells()));
                plane->paste(block, shared.moved(-whole.begin), shared.begin - rect.begin);
            }
        }
    } catch (const FileError&) {
        if (std::error_code in_use; !remove(file_.path(), in_use)) { // Windows removes no file that is open.
            resize_file(file_.path(), 0, in_use);
        }
        return std::nullopt;
    }
    return samples;
}

} // namespace relievo
