#include "io/heights/void_markers.hpp"

#include "core/translation.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace relievo {
namespace {

/// No planet has such heights, in any unit.
constexpr float kVast = 1e9F;

constexpr auto kUsualMarkers =
    std::to_array<float>({-9999, -9999.9F, -32766, -32767, -32768, 32767, 65535, -99999, 99999, -999999,
                          999999, -1e6, 1e6, -9999999, 9999999});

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

bool has_bit(unsigned bits, std::size_t index) {
    return ((bits >> index) & 1U) != 0;
}

} // namespace

bool looks_like_marker(float value) {
    std::string digits = fmt::format("{}", std::abs(value));
    std::erase(digits, '.');
    const bool one_digit = digits.find_first_not_of(digits.front()) == std::string::npos;
    const bool converted =
        std::ranges::any_of(std::array{kFoot, 1 / kFoot, 0.1, 0.01, 0.001}, [=](double factor) {
            return std::ranges::any_of(
                kUsualMarkers, [=](float usual) { return std::abs((value / factor / usual) - 1) < 2e-5; });
        });
    return converted || value == 0 || value == -1 || value == 255 || value == -999.25F ||
           (one_digit && (value < -90 || (value > 900 && digits.front() == '9'))) ||
           (value < 0 && std::fmod(value, 100.0F) == 0);
}

void VoidMarkers::remove_from(std::span<float> cells, std::optional<float> declared, bool guess) {
    if (chosen_ || declared) {
        remove_value(cells, chosen_ ? clamp_to_float(*chosen_) : *declared);
    }
    const State known = state();
    for (const float value : std::span(known.assumed).first(guess ? known.assumed_count : 0)) {
        remove_value(cells, value);
    }
    // Most windows hold no marker, and their range shows that in one pass.
    HeightRange range = range_of(cells);
    const bool vast = guess && std::max(-range.low, range.high) >= kVast &&
                      remove_where(cells, [](float cell) { return std::abs(cell) >= kVast; });
    unsigned found = 0;
    for (std::size_t i = 0; guess && !chosen_ && i < kUsualMarkers.size(); ++i) {
        const float value = kUsualMarkers.at(i);
        if (!has_bit(known.real, i) && value >= range.low && value <= range.high &&
            remove_value(cells, value)) {
            found |= 1U << i;
        }
    }
    if (vast || found != 0) {
        range = range_of(cells);
    }

    const std::scoped_lock lock(mutex_);
    state_.others.include(range);
    state_.found_vast |= vast ? 1U : 0U;
    state_.found |= found;
}

bool VoidMarkers::found_undeclared() const {
    const State known = state();
    return known.found_vast != 0 || known.found != 0;
}

void VoidMarkers::forget_range() {
    const std::scoped_lock lock(mutex_);
    state_.others = {};
}

bool VoidMarkers::keep_real_heights() {
    const std::scoped_lock lock(mutex_);
    const unsigned before = state_.real;
    for (std::size_t i = 0; i < kUsualMarkers.size(); ++i) {
        const float value = kUsualMarkers.at(i);
        const float near = 0.15F * std::abs(value);
        state_.real |= value >= state_.others.low - near && value <= state_.others.high + near ? 1U << i : 0U;
    }
    return (state_.real & ~before & state_.found) != 0;
}

void VoidMarkers::assume(float value) {
    const std::scoped_lock lock(mutex_);
    state_.assumed.at(state_.assumed_count++) = value;
}

std::vector<std::pair<float, bool>> VoidMarkers::found() const {
    const State known = state();
    std::vector<std::pair<float, bool>> markers;
    for (std::size_t i = 0; i < kUsualMarkers.size(); ++i) {
        if (has_bit(known.found, i)) {
            markers.emplace_back(kUsualMarkers.at(i), has_bit(known.real, i));
        }
    }
    return markers;
}

void VoidMarkers::add_notes(ImportNotes& notes) const {
    const State known = state();
    for (const auto& [marker, kept] : found()) {
        notes.add(Topic::Voids,
                  kept ? tr("{} is kept as a height, as others come near it", marker)
                       : tr("{} is assumed to mark voids, though the file does not say so", marker));
    }
    if (known.found_vast != 0) {
        notes.add(Topic::Voids, tr("Values beyond a billion are taken for voids"));
    }
    for (const float value : std::span(known.assumed).first(known.assumed_count)) {
        notes.warn(Topic::Voids, tr("{} is taken to mark voids, as no other height comes near it", value),
                   Cure{tr("Keep as Heights"), "nodata", "none"});
    }
}

VoidMarkers::State VoidMarkers::state() const {
    const std::scoped_lock lock(mutex_);
    return state_;
}

void VoidMarkers::restore(const State& state) {
    const std::scoped_lock lock(mutex_);
    state_ = state;
}

} // namespace relievo
