#include "export/print/print_notes.hpp"

#include "core/translation.hpp"

#include <glm/glm.hpp>

#include <algorithm>

namespace relievo {

std::string thin_wall_note(const std::vector<Rings>& outlines, double unit, double nozzle_mm) {
    constexpr std::size_t kMaxPoints = 60'000; // Offsetting takes more than linear time.
    const double nozzle = nozzle_mm / unit;
    std::ptrdiff_t places = 0;
    for (Rings region : outlines) {
        std::size_t points = 0;
        for (Ring& ring : region) {
            ring = simplified(ring, nozzle / 16);
            points += ring.size();
        }
        if (points > kMaxPoints) {
            return tr("Its outline is too ragged to be checked for thin walls");
        }
        // What shrinking and growing again does not bring back. The tip of a corner is too small to count.
        region = even_odd(region);
        const Rings lost = difference_of(region, offset_by(offset_by(region, -nozzle / 2), 0.55 * nozzle));
        places += std::ranges::count_if(lost, [&](const Ring& ring) {
            return area_of(ring) > 0 && glm::length(bounds_of(Rings{ring}).size()) > 3 * nozzle;
        });
    }
    return places == 0
               ? ""
               : trn("In {} place a wall is thinner than a {:g} mm nozzle",
                     "In {} places a wall is thinner than a {:g} mm nozzle", places, places, nozzle_mm);
}

std::string loose_parts_note(const Rings& outline, double unit) {
    std::vector<double> widths;
    for (const Ring& ring : even_odd(outline)) {
        if (area_of(ring) > 0) {
            const glm::dvec2 size = bounds_of(Rings{ring}).size();
            widths.push_back(std::max(size.x, size.y) * unit);
        }
    }
    return widths.size() < 2 ? ""
                             : tr("Its ground is in {} separate parts, the smallest {:.1f} mm across",
                                  widths.size(), std::ranges::min(widths));
}

} // namespace relievo
