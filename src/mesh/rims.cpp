#include "mesh/rims.hpp"

#include "mesh/predicates.hpp"

#include <numeric>

namespace relievo {

std::vector<std::pair<unsigned, unsigned>> rim_edges(const Tin& tin) {
    // The ends of the edges that leave point i lie from starts[i] to starts[i + 1].
    std::vector<unsigned> starts(tin.points.size() + 1);
    std::ranges::for_each(tin.corners, [&](unsigned point) { ++starts[point]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<unsigned> ends(tin.corners.size());
    for (int edge = 0; edge < std::ssize(tin.corners); ++edge) {
        ends[--starts[tin.corners[edge]]] = tin.corners[next_edge(edge)];
    }
    const auto leaving = [&](unsigned point) {
        return std::span(ends).subspan(starts[point], starts[point + 1] - starts[point]);
    };

    std::vector<std::pair<unsigned, unsigned>> rim;
    for (unsigned from = 0; from < tin.points.size(); ++from) {
        for (const unsigned to : leaving(from)) {
            if (const auto back = leaving(to); std::ranges::find(back, from) == back.end()) {
                rim.emplace_back(from, to);
            }
        }
    }
    return rim;
}

std::vector<std::vector<unsigned>> rims_of(const Tin& tin) {
    const auto edges = rim_edges(tin);
    std::vector<bool> used(edges.size());
    std::vector<std::vector<unsigned>> rims;
    for (std::size_t first = 0; first < edges.size(); ++first) {
        std::vector<unsigned> rim;
        for (std::size_t i = first; !used[i];) {
            used[i] = true;
            rim.push_back(edges[i].first);
            i = std::ranges::lower_bound(edges, edges[i].second, {}, &std::pair<unsigned, unsigned>::first) -
                edges.begin();
        }
        if (!rim.empty()) {
            rims.push_back(std::move(rim));
        }
    }
    return rims;
}

Rings rings_of(const Tin& tin, const std::vector<std::vector<unsigned>>& rims) {
    Rings rings;
    for (const std::vector<unsigned>& rim : rims) {
        std::ranges::transform(rim, std::back_inserter(rings.emplace_back()),
                               [&](unsigned point) { return tin.points[point]; });
    }
    return rings;
}

} // namespace relievo
