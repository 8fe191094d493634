#pragma once

#include "raster/source.hpp"

#include <memory>
#include <utility>
#include <vector>

namespace relievo {

/// An image whose levels from `first_level` on are in memory. Finer ones are read from `file`.
class MipmappedImage final : public ImageSource {
public:
    explicit MipmappedImage(Image first, int first_level = 0, std::unique_ptr<ImageSource> file = nullptr)
        : first_level_(first_level), file_(std::move(file)) {
        levels_.push_back(std::move(first));
        while (area(levels_.back().size()) > 1) {
            levels_.push_back(halved(levels_.back()));
        }
    }

    [[nodiscard]] glm::ivec2 size() const override { return file_ ? file_->size() : levels_.front().size(); }

    [[nodiscard]] Image read(int level, const Window& window) const override {
        return level < first_level_ ? file_->read(level, window) : levels_[level - first_level_].crop(window);
    }

private:
    int first_level_;
    std::unique_ptr<ImageSource> file_;
    std::vector<Image> levels_;
};

} // namespace relievo
