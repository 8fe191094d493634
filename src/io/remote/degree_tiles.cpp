#include "io/remote/degree_tiles.hpp"

#include "core/grid.hpp"
#include "core/strings.hpp"
#include "core/tasks/parallel.hpp"
#include "io/remote/http_client.hpp"
#include "io/remote/remote_file.hpp"

#include <fmt/format.h>

namespace relievo {
namespace {

/// `corner` is the south-west one. {north} gives "n47", and {NORTH} gives "N47".
std::string degree_url(std::string url, glm::ivec2 corner) {
    const auto latitude = [](int degrees) {
        return fmt::format("{}{:02}", degrees < 0 ? 's' : 'n', std::abs(degrees));
    };
    const int west = corner.x >= 180 ? corner.x - 360 : corner.x;
    for (const auto& [key, text] :
         {std::pair("{south}", latitude(corner.y)),
          {"{north}", latitude(corner.y + 1)},
          {"{west}", fmt::format("{}{:03}", west < 0 ? 'w' : 'e', std::abs(west))}}) {
        url = replaced(replaced(url, key, text), upper_case(key), upper_case(text));
    }
    return url;
}

} // namespace

Paths degree_tiles_of(const OnlineSource& source, const Bounds& area) {
    const CellRect squares{glm::floor(area.low), glm::ceil(area.high)};
    if (const std::size_t count = relievo::area(squares.size()); count > kMaxDegreeTiles) {
        throw Error(tr("The area takes {} files of one degree from {}, and the limit is {}. Choose a smaller "
                       "area, or a source of web map tiles.",
                       with_thousands(static_cast<std::int64_t>(count)), source.label, kMaxDegreeTiles));
    }
    Paths files;
    for (const CellRect& square : blocks_of(squares, {1, 1})) {
        files.push_back(input_path(degree_url(source.address, square.begin)));
    }
    return files;
}

Paths fetch_degree_tiles(const OnlineSource& source, const Bounds& area, const Progress& progress) {
    Paths files = degree_tiles_of(source, area);
    const auto fetch = [&](int i) {
        if (!try_fetch_file(files[i], progress.silent())) {
            files[i].clear();
        }
    };
    concurrent_for(static_cast<int>(files.size()), fetch, HttpClient::kMaxConnections);
    std::erase(files, std::filesystem::path());
    if (files.empty()) {
        throw NetworkError(source.address, tr("the server has no file of this area (HTTP 404){}",
                                              source.missing_is_sea ? tr(", which may be open sea") : ""));
    }
    return files;
}

} // namespace relievo
