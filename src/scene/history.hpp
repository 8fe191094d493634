#pragma once

#include "scene/document.hpp"

#include <deque>

namespace relievo {

/// The documents to undo and redo to.
class History {
public:
    /// Makes `document` the present. If it differs, that is a step, and there is no more to redo.
    void record(const SceneDocument& document) {
        constexpr std::size_t kMaxSteps = 200;
        if (!steps_.empty() && document == steps_[present_]) {
            recorded_ = present_;
            return;
        }
        steps_.resize(std::min(steps_.size(), present_ + 1));
        steps_.push_back(document);
        // A long track is copied with each step.
        const std::size_t limit = document.scene.tools.path.size() > 20'000 ? 5 : kMaxSteps;
        while (steps_.size() > limit) {
            steps_.pop_front();
        }
        recorded_ = present_ = steps_.size() - 1;
    }

    [[nodiscard]] bool can_undo() const { return present_ > 0; }
    [[nodiscard]] bool can_redo() const { return present_ + 1 < steps_.size(); }
    [[nodiscard]] const SceneDocument& undo() { return steps_.at(--present_); }
    [[nodiscard]] const SceneDocument& redo() { return steps_.at(++present_); }
    /// Takes back any of those since the last record(), which could not be carried out.
    void cancel_moves() { present_ = recorded_; }

private:
    std::deque<SceneDocument> steps_;
    std::size_t present_ = 0;
    std::size_t recorded_ = 0;
};

} // namespace relievo
