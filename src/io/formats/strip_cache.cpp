#include "io/formats/strip_cache.hpp"

namespace relievo {

std::optional<std::uint64_t> StripCache::offset_of(int group, const Decode& decode, bool wait) {
    std::mutex& mutex = mutexes_.at(group % mutexes_.size());
    const auto lock = wait ? std::unique_lock(mutex) : std::unique_lock(mutex, std::try_to_lock);
    if (!lock) {
        return std::nullopt;
    }
    if (!offsets_[group] && !scratch_->full()) {
        const CellRect rows{{0, group * kRows}, {size_.x, std::min((group + 1) * kRows, size_.y)}};
        std::vector<std::byte> bytes(area(rows.size()) * GDALGetDataTypeSizeBytes(type_));
        decode(rows, bytes);
        offsets_[group] = scratch_->append(bytes);
    }
    return offsets_[group];
}

std::optional<Grid<float>> StripCache::read(const CellRect& rect, const Decode& decode) {
    if (4 * rect.size().x > 3 * size_.x || area(rect.size()) == 1) {
        return std::nullopt;
    }
    // Threads that read side by side need the same rows, and so share the decoding.
    for (int group = rect.begin.y / kRows; group * kRows < rect.end.y; ++group) {
        offset_of(group, decode, false);
    }
    const int bytes = GDALGetDataTypeSizeBytes(type_);
    auto values = Grid<float>::unfilled(rect.size());
    std::vector<std::byte> row(area({bytes, values.columns()}));
    for (int y = rect.begin.y; y < rect.end.y; ++y) {
        const auto offset = offset_of(y / kRows, decode, true);
        if (!offset ||
            !scratch_->read(*offset + ((area({size_.x, y % kRows}) + rect.begin.x) * bytes), row)) {
            return std::nullopt;
        }
        GDALCopyWords(row.data(), type_, bytes, values.row(y - rect.begin.y).data(), GDT_Float32,
                      sizeof(float), values.columns());
    }
    return values;
}

} // namespace relievo
