#include "io/remote/geocoder.hpp"

#include "core/strings.hpp"
#include "core/translation.hpp"
#include "geo/area.hpp"
#include "geo/crs.hpp"
#include "geo/geodesy.hpp"
#include "geo/reprojection.hpp"
#include "io/remote/http_cache.hpp"
#include "scene/coordinates.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace relievo {
namespace {

using GeoJson = nlohmann::json;

constexpr double kLeastSideM = 16'000; ///< A mountain with its valleys.
constexpr std::size_t kMaxMatches = 20;
constexpr Bounds kEarth{{-180, -90}, {180, 90}};

/// `extent` may be a point.
Bounds framed(const Bounds& extent) {
    if (std::abs(extent.centre().y) > kMercatorLatitude) {
        throw Error(tr("Online sources reach only to 85° north and south."));
    }
    return rounded_area(area_around(extent.centre(), glm::max(1.1 * size_in_metres(extent), kLeastSideM)));
}

/// Empty for a name or a street address, in which parse_coordinates() might well find two numbers.
std::optional<glm::dvec2> typed_position(std::string_view text) {
    const auto is_name = [](const std::string& word) {
        return word.size() > 1 && std::ranges::none_of(word, is_digit) &&
               std::ranges::count(split("north south east west utm zone lat lon lng long", " "), word) == 0;
    };
    if (std::ranges::any_of(words_of(text), is_name) ||
        text.find_first_of(" ,;°") == std::string_view::npos) {
        return std::nullopt;
    }
    TypedPoint point;
    try {
        point = parse_coordinates(text).front();
    } catch (const Error&) {
        return std::nullopt;
    }
    glm::dvec2 degrees = point.values;
    if (const int zone = point.utm_zone; zone != 0) {
        const Georeference wgs84{.located = true, .degrees = true, .wkt = "EPSG:4326"};
        degrees = Reprojection(utm_grid(std::abs(zone), zone > 0, wgs84).value(), wgs84)(degrees);
    } else if (point.form == TypedPoint::Form::Plain && std::abs(degrees.x) <= 90) {
        std::swap(degrees.x, degrees.y);
    }
    if (!kEarth.contains(degrees)) {
        throw Error(
            tr("{} is not a latitude and a longitude, such as 46.85, -121.76.", quoted_excerpt(text)));
    }
    return degrees;
}

/// Photon's properties, or else Nominatim's.
PlaceMatch match_of(const GeoJson& feature) {
    const GeoJson& properties = feature.at("properties");
    std::vector<std::string> words;
    for (const char* key :
         {"name", "street", "display_name", "osm_value", "city", "county", "state", "country"}) {
        if (const GeoJson value = properties.value(key, GeoJson()); value.is_string() && value != "yes") {
            const std::string word = first_line(replaced(value.get<std::string>(), "_", " "), 120);
            words.insert(words.end(), word.empty() || std::ranges::count(words, word) > 0 ? 0 : 1, word);
        }
    }
    const GeoJson& point = feature.at("geometry").at("coordinates");
    Bounds extent;
    extent.include(glm::dvec2(point.at(0).get<double>(), point.at(1).get<double>()));
    if (const GeoJson box = properties.value("extent", feature.value("bbox", GeoJson())); box.is_array()) {
        extent.include(glm::dvec2(box.at(0).get<double>(), box.at(1).get<double>()));
        extent.include(glm::dvec2(box.at(2).get<double>(), box.at(3).get<double>()));
    }
    words.resize(std::max<std::size_t>(words.size(), 1), tr("Unnamed place"));
    return {words.front(), fmt::format("{}", fmt::join(std::span(words).subspan(1), ", ")),
            extent.intersection(kEarth)};
}

std::vector<PlaceMatch> matches_in(std::string_view reply, const std::string& url) {
    constexpr int kDeepest = 12;
    const auto unusable = [&] {
        return NetworkError(url, tr("the reply is not a list of places in GeoJSON"));
    };
    std::vector<PlaceMatch> matches;
    try {
        const GeoJson root = GeoJson::parse(reply, [&](int depth, GeoJson::parse_event_t, const GeoJson&) {
            return depth <= kDeepest ? true : throw unusable();
        });
        for (const GeoJson& feature : root.at("features")) {
            PlaceMatch match = match_of(feature);
            if (matches.size() < kMaxMatches && !match.area.empty() &&
                std::abs(match.area.centre().y) < kMercatorLatitude) {
                match.area = framed(match.area);
                matches.push_back(std::move(match));
            }
        }
    } catch (const GeoJson::exception&) {
        throw unusable();
    }
    return matches;
}

} // namespace

std::vector<PlaceMatch> find_places(std::string_view text, const OnlineSource& geocoder) {
    text = trimmed(text);
    if (const auto at = typed_position(text)) {
        return {{.name = fmt::format("{:.4f}° {}, {:.4f}° {}", std::abs(at->y), at->y < 0 ? 'S' : 'N',
                                     std::abs(at->x), at->x < 0 ? 'W' : 'E'),
                 .area = framed({*at, *at})}};
    }
    const std::string url = replaced(geocoder.address, "{query}", percent_encoded(text));
    const auto reply = fetch_cached(url, [&](std::string_view body) { std::ignore = matches_in(body, url); });
    if (!reply) {
        throw NetworkError(url, tr("the server has no search there (HTTP 404)"));
    }
    std::vector<PlaceMatch> matches = matches_in(*reply, url);
    if (matches.empty()) {
        throw Error(
            tr("No place called {} was found. Try a nearby town, or coordinates.", quoted_excerpt(text)));
    }
    return matches;
}

} // namespace relievo
