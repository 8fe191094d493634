#include "core/connected.hpp"

#include <utility>

namespace relievo {

void mark_connected(Grid<std::uint8_t>& marks, glm::ivec2 seed) {
    for (std::vector<glm::ivec2> seeds{seed}; !seeds.empty();) {
        const glm::ivec2 at = seeds.back();
        seeds.pop_back();
        if (marks[at] != kCandidate) {
            continue;
        }
        const auto row = marks.row(at.y);
        int first = at.x;
        int last = at.x;
        while (first > 0 && row[first - 1] == kCandidate) {
            --first;
        }
        while (last + 1 < marks.columns() && row[last + 1] == kCandidate) {
            ++last;
        }
        std::fill(row.begin() + first, row.begin() + last + 1, kConnected);
        for (const int y : {std::max(at.y - 1, 0), std::min(at.y + 1, marks.rows() - 1)}) {
            bool in_run = false;
            for (int x = std::max(first - 1, 0); x <= std::min(last + 1, marks.columns() - 1); ++x) {
                if (const bool open = marks(x, y) == kCandidate; !std::exchange(in_run, open) && open) {
                    seeds.emplace_back(x, y);
                }
            }
        }
    }
}

} // namespace relievo
