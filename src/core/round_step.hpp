#pragma once

#include <cmath>
#include <initializer_list>

namespace relievo {

/// The largest of 1, 2 or 5 times a power of ten that is at most `max_value`.
[[nodiscard]] inline double round_step(double max_value) {
    const double power = std::pow(10, std::floor(std::log10(max_value)));
    for (const double times : {5, 2}) {
        if (max_value >= times * power) {
            return times * power;
        }
    }
    return power;
}

} // namespace relievo
