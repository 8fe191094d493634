#include "picture/page/contour_labels.hpp"

#include "core/strings.hpp"

#include <fmt/format.h>
#include <glm/glm.hpp>

namespace relievo {
namespace {

// In page units.
constexpr int kProbeSpacing = 14;
constexpr double kHalfLabel = 11;
constexpr double kLabelSpacing = 46;
constexpr double kRepeatSpacing = 130; ///< Of labels with the same height.

struct Spot {
    ContourLabel label;
    double level;
    double bend; ///< How far the contour strays from the label's line.
};

class ContourFinder {
public:
    ContourFinder(const TerrainCollider& collider, const ViewState& view, double interval)
        : collider_(&collider), view_(&view), interval_(interval) {}

    /// Goes to the nearest contour by Newton's method.
    [[nodiscard]] std::optional<Spot> spot_near(glm::dvec2 at) const {
        const double level = std::round(height_at(at) / interval_) * interval_;
        glm::dvec2 rise(0);
        for (int step = 0; step < 3; ++step) {
            const double height = height_at(at);
            rise = glm::dvec2(height_at(at + glm::dvec2(1, 0)), height_at(at + glm::dvec2(0, 1))) - height;
            const glm::dvec2 move = rise * (level - height) / glm::dot(rise, rise);
            if (!std::islessequal(glm::length(move), kProbeSpacing)) {
                return std::nullopt;
            }
            at += move;
        }
        const double steepness = glm::length(rise);
        const glm::dvec2 along = glm::dvec2(-rise.y, rise.x) / steepness * (rise.y > 0 ? -1.0 : 1.0);
        double bend = 0;
        for (const double part : {0.0, -0.5, 0.5, -1.0, 1.0}) {
            const double off = std::abs(height_at(at + along * (part * kHalfLabel)) - level) / steepness;
            if (!std::islessequal(off, part == 0 ? 0.5 : 2.2)) {
                return std::nullopt;
            }
            bend += off;
        }
        // On a cliff, it would not be clear which line is meant.
        return interval_ / steepness > 7
                   ? std::optional(Spot{{at, std::atan2(along.y, along.x)}, level, bend})
                   : std::nullopt;
    }

private:
    /// NaN off the ground.
    [[nodiscard]] double height_at(glm::dvec2 at) const {
        const auto point =
            std::isnan(at.x + at.y) ? std::nullopt : collider_->hit(view_->ray(ScreenPoint(at)));
        return point ? collider_->drawn->height_at(collider_->placement.uv_at(*point)) : kVoid;
    }

    const TerrainCollider* collider_;
    const ViewState* view_;
    double interval_;
};

} // namespace

std::vector<ContourLabel> find_contour_labels(const TerrainCollider& collider, const ViewState& view,
                                              double interval, Unit unit, std::optional<double> water) {
    const ContourFinder finder(collider, view, interval);
    const int spacing = std::max(kProbeSpacing, static_cast<int>(std::max(view.size.x, view.size.y) / 100));
    std::vector<Spot> spots;
    for (const CellRect& square : blocks_of(full_rect(view.size), glm::ivec2(spacing))) {
        if (const auto spot = finder.spot_near(glm::dvec2(square.begin + square.end) / 2.0);
            spot && (!water || spot->level > *water)) {
            spots.push_back(*spot);
        }
    }
    std::ranges::stable_sort(spots, {}, &Spot::bend);

    const auto is_whole = [](double number) { return std::abs(number - std::round(number)) < 1e-3; };
    const bool odd_step =
        interval >= unit.size && !is_whole(100 * interval / unit.size); // As of metres in feet.
    std::vector<ContourLabel> labels;
    for (Spot& spot : spots) {
        const double shown = (spot.level / unit.size) + 0.0;
        spot.label.words = std::abs(shown) >= 1000 && (odd_step || is_whole(shown))
                               ? with_thousands(std::llround(shown))
                               : fmt::format("{:g}", shown);
        if (std::ranges::all_of(labels, [&](const ContourLabel& other) {
                return glm::distance(other.at, spot.label.at) >
                       (other.words == spot.label.words ? kRepeatSpacing : kLabelSpacing);
            })) {
            labels.push_back(std::move(spot.label));
        }
    }
    return labels;
}

} // namespace relievo
