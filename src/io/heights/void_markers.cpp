#include "io/heights/void_markers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace relievo {
namespace {

/// No planet has such heights, in any unit.
constexpr float kVast = 1e9F;

/// Whether any cell became void.
bool remove_where(std::span<float> cells, const auto& condition) {
    int removed = 0;
    for (float& cell : cells) {
        const bool marked = condition(cell);
        removed |= static_cast<int>(marked);
        cell = marked ? kVoid : cell;
    }
    return removed != 0;
}

bool remove_value(std::span<float> cells, float value) {
    return remove_where(cells, [=](float cell) { return cell == value; });
}

} // namespace

void VoidMarkers::remove_from(std::span<float> cells, std::optional<float> declared, bool guess) {
    if (chosen_ || declared) {
        remove_value(cells, chosen_ ? clamp_to_float(*chosen_) : *declared);
    }
    // Most windows hold no marker, and their range shows that in one pass.
    HeightRange range = range_of(cells);
    const bool vast = guess && std::max(-range.low, range.high) >= kVast &&
                      remove_where(cells, [](float cell) { return std::abs(cell) >= kVast; });
    std::unique_lock lock(mutex_);
    auto markers = markers_;
    lock.unlock();
    for (Marker& marker : markers) {
        marker.found = guess && !chosen_ && !marker.real && marker.value >= range.low &&
                       marker.value <= range.high && remove_value(cells, marker.value);
    }
    if (vast || std::ranges::any_of(markers, &Marker::found)) {
        range = range_of(cells);
    }

    lock.lock();
    others_.include(range);
    found_vast_ |= vast;
    for (std::size_t i = 0; i < markers.size(); ++i) {
        markers_[i].found |= markers[i].found;
    }
}

bool VoidMarkers::found_undeclared() const {
    const std::scoped_lock lock(mutex_);
    return found_vast_ || std::ranges::any_of(markers_, &Marker::found);
}

void VoidMarkers::forget_range() {
    const std::scoped_lock lock(mutex_);
    others_ = {};
}

bool VoidMarkers::keep_real_heights() {
    const std::scoped_lock lock(mutex_);
    bool mistaken = false;
    for (Marker& marker : markers_) {
        const float near = 0.15F * std::abs(marker.value);
        if (!marker.real && marker.value >= others_.low - near && marker.value <= others_.high + near) {
            marker.real = true;
            mistaken |= marker.found;
        }
    }
    return mistaken;
}

void VoidMarkers::add_notes(ImportNotes& notes) const {
    const std::scoped_lock lock(mutex_);
    for (const Marker& marker : markers_) {
        if (marker.found) {
            notes.add(Topic::Voids,
                      marker.real
                          ? fmt::format("{} is kept as a height, as others come near it", marker.value)
                          : fmt::format("{} is assumed to mark voids, though the file does not say so",
                                        marker.value));
        }
    }
    if (found_vast_) {
        notes.add(Topic::Voids, "Values beyond a billion are taken for voids");
    }
}

} // namespace relievo
