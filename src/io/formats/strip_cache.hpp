#pragma once

#include "core/grid.hpp"
#include "platform/scratch_file.hpp"

#include <gdal.h>

#include <array>
#include <functional>

namespace relievo {

/// The decoded rows of one band of a wide file that is compressed in strips. Each narrow read of such a file
/// would decode its rows from end to end, so they are decoded once, to disk. Any thread may use it.
class StripCache {
public:
    /// Fills the bytes with whole rows, in the band's own type.
    using Decode = std::function<void(const CellRect&, std::span<std::byte>)>;

    StripCache(glm::ivec2 size, GDALDataType type, ScratchFile& scratch)
        : size_(size), type_(type), scratch_(&scratch), offsets_(divide_up(size.y, kRows)) {}

    /// Empty if the caller had better read the file: for whole rows, or with no room on the disk.
    [[nodiscard]] std::optional<Grid<float>> read(const CellRect& rect, const Decode& decode);

private:
    static constexpr int kRows = 32; ///< That are decoded together.

    /// Decodes the group if need be. Unless `wait`, it gives nothing for one that another thread is at.
    std::optional<std::uint64_t> offset_of(int group, const Decode& decode, bool wait);

    glm::ivec2 size_;
    GDALDataType type_;
    ScratchFile* scratch_;
    std::vector<std::optional<std::uint64_t>> offsets_; ///< Of each group of rows that has been decoded.
    std::array<std::mutex, 16> mutexes_;                ///< The groups take turns at them.
};

} // namespace relievo
