#include "io/remote/catalogue.hpp"

#include "io/names.hpp"
#include "scene/options/overrides.hpp"
#include "scene/options/parse.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <fstream>
#include <sstream>

namespace relievo {

std::string_view catalogue_file(std::string_view name); // Defined by relievo_embed.

namespace {

using Row = nlohmann::json;

constexpr int kCatalogueVersion = 1;
constexpr Limits kZoomLimits{.low = 0, .high = kMaxZoom};

Choices<OnlineSource::Kind> source_kinds() {
    using enum OnlineSource::Kind;
    return {{"elevation", Elevation}, {"imagery", Imagery}, {"places", Places}};
}

/// Numbers may have quotes or not, and a list may be typed as text.
std::string field_text(const Row& value) {
    if (value.is_array() && value.size() == 2 && !value[0].is_structured() && !value[1].is_structured()) {
        return replaced(value[0].dump() + "," + value[1].dump(), "\"", "");
    }
    if (value.is_structured()) {
        throw UsageError(tr("expected text, a number or a pair of numbers"));
    }
    return value.is_string() ? std::string(trimmed(value.get_ref<const std::string&>())) : value.dump();
}

void set_zooms(OnlineSource& source, const std::string& text) {
    const auto ends = split(text, ",-");
    source.min_zoom = parse_integer(ends.front(), kZoomLimits);
    source.max_zoom = parse_integer(ends.back(), kZoomLimits);
    if (ends.size() != 2 || source.min_zoom > source.max_zoom) {
        throw expected(tr("the coarsest and the finest, such as [0, 15]"), text);
    }
}

void set_field(OnlineSource& source, const std::string& key, const std::string& text) {
    const std::map<std::string, std::function<void()>> setters{
        {"name", [&] { source.name = lower_case(text); }},
        {"kind", [&] { source.kind = parse_choice(text, source_kinds()); }},
        {"label", [&] { source.label = text; }},
        {"address", [&] { source.address = url_of(input_path(text)); }},
        {"encoding",
         [&] {
             Imports imports;
             apply({.key = key, .value = text}, imports);
             source.encoding = imports.dem.encoding;
         }},
        {"zooms", [&] { set_zooms(source, text); }},
        {"tile-size", [&] { source.tile_size = parse_integer(text, {.low = 64, .high = 2048}); }},
        {"cell-size", [&] { source.cell_m = parse_number(text, {.low = 0.1, .high = 1e4}); }},
        {"missing",
         [&] { source.missing_is_sea = parse_choice<bool>(text, {{"sea", true}, {"void", false}}); }},
        {"credit", [&] { source.credit = fmt::format("{}", fmt::join(split(text, "\r\n"), " ")); }},
        {"default", [&] { source.preferred = parse_choice<bool>(text, {{"true", true}, {"false", false}}); }},
        {"terms", [&] { source.terms = text; }}};
    const auto setter = setters.find(key);
    if (setter == setters.end()) {
        throw UsageError(tr("there is no such field"));
    }
    setter->second();
}

void check_address(const OnlineSource& source) {
    using enum OnlineSource::Kind;
    const bool searches = is_address(source.address) && source.address.find("{query}") != std::string::npos;
    const bool tiled =
        source.kind == Elevation ? is_template(source.address) : is_zoom_template(source.address);
    if (source.kind == Places ? !searches : !tiled) {
        throw Error(tr("the address of {} must be a URL with {} in it", quoted_excerpt(source.name),
                       source.kind == Places ? "{query}" : tr("{z}, {x} and {y}")));
    }
}

OnlineSource parse_row(const Row& row, const std::vector<OnlineSource>& built_in) {
    std::map<std::string, Row> fields;
    for (const auto& [key, value] : row.items()) {
        fields[replaced(lower_case(key), "_", "-")] = value;
    }
    if (!fields["name"].is_string() || field_text(fields["name"]).empty()) {
        throw Error(tr("each source needs a name"));
    }
    const std::string name = lower_case(field_text(fields["name"]));
    const auto known = std::ranges::find(built_in, name, &OnlineSource::name);
    if (known == built_in.end() && !fields.contains("kind")) {
        throw Error(tr("{} needs a kind: elevation, imagery or places", quoted_excerpt(name)));
    }
    OnlineSource source = known != built_in.end() ? *known : OnlineSource{.label = name};
    for (const auto& [key, value] : fields) {
        try {
            set_field(source, key, field_text(value));
        } catch (const UsageError& error) {
            throw Error(tr("for {} of {}, {}", quoted_excerpt(key), quoted_excerpt(name), error.what()));
        }
    }
    check_address(source);
    return source;
}

/// Returns `rows` with its own corrections and additions.
std::vector<OnlineSource> parse_rows(std::string_view text, std::vector<OnlineSource> rows) {
    Row root;
    try {
        root = Row::parse(text, nullptr, true, true);
    } catch (const Row::parse_error& error) {
        throw Error(
            tr("it is not valid JSON, at line {}", std::ranges::count(text.substr(0, error.byte), '\n') + 1));
    } catch (const Row::exception&) {
        throw Error(tr("a number in it is too large"));
    }
    if (!root.is_object() || !root["sources"].is_array()) {
        throw Error(tr("it needs a list named sources"));
    }
    if (root["version"].is_number() && root["version"] > kCatalogueVersion) {
        throw Error(tr("it is for a newer Relievo"));
    }
    std::ptrdiff_t added = 0;
    for (const Row& row : root["sources"]) {
        OnlineSource source = parse_row(row, rows);
        if (const auto known = std::ranges::find(rows, source.name, &OnlineSource::name);
            known != rows.end()) {
            *known = std::move(source);
        } else {
            rows.insert(rows.begin() + added++, std::move(source));
        }
    }
    std::ranges::stable_partition(rows, &OnlineSource::preferred);
    return rows;
}

} // namespace

std::filesystem::path OnlineSource::file(std::string_view title) const {
    return named_address(address, first_line(title.empty() ? label : title, 80));
}

std::string kind_name(OnlineSource::Kind kind) {
    return name_of(kind, source_kinds());
}

std::filesystem::path Catalogue::users_file() {
    return config_folder() / "sources.json";
}

Catalogue Catalogue::built_in() {
    Catalogue catalogue;
    catalogue.rows_ = parse_rows(catalogue_file("sources"), {});
    return catalogue;
}

Catalogue Catalogue::load() {
    Catalogue catalogue = built_in();
    std::ostringstream text;
    text << std::ifstream(users_file()).rdbuf();
    try {
        if (!trimmed(text.view()).empty()) {
            catalogue.rows_ = parse_rows(text.view(), std::move(catalogue.rows_));
        }
    } catch (const Error& error) {
        throw Error(file_error("read", users_file(), error.what()).what());
    }
    return catalogue;
}

std::vector<OnlineSource> Catalogue::of_kind(OnlineSource::Kind kind) const {
    std::vector<OnlineSource> found;
    std::ranges::copy_if(rows_, std::back_inserter(found),
                         [=](const OnlineSource& row) { return row.kind == kind; });
    return found;
}

OnlineSource Catalogue::choose(OnlineSource::Kind kind, std::string_view text) const {
    if (const std::filesystem::path file = input_path(text); is_template(file)) {
        return source_of(file);
    }
    std::vector<std::string> names;
    for (const OnlineSource& row : of_kind(kind)) {
        if (text.empty() || says(text, row.name)) {
            return row;
        }
        names.push_back(row.name);
    }
    throw expected(tr("{} or a URL with {{z}}, {{x}} and {{y}} in it", fmt::join(names, ", ")),
                   shown_name(text));
}

OnlineSource Catalogue::source_of(const std::filesystem::path& file) const {
    if (const auto row = std::ranges::find(rows_, url_of(file), &OnlineSource::address); row != rows_.end()) {
        return *row;
    }
    // A scene may have been saved before the user corrected its source.
    const std::vector<OnlineSource> originals = built_in().rows_;
    if (const auto moved = std::ranges::find(originals, url_of(file), &OnlineSource::address);
        moved != originals.end()) {
        return *std::ranges::find(rows_, moved->name, &OnlineSource::name);
    }
    const bool heights = is_degree_template(file) ||
                         has_word(shown_name(file), "terrarium terrain* elev* dem* dtm dsm height*");
    return {.kind = heights ? OnlineSource::Kind::Elevation : OnlineSource::Kind::Imagery,
            .label = input_path(url_of(file)).filename().string(),
            .address = url_of(file)};
}

OnlineSource Catalogue::source_of(const std::filesystem::path& file, const DemImport& import) const {
    OnlineSource source = source_of(file);
    source.encoding = import.encoding ? import.encoding : source.encoding;
    if (import.tms.value_or(false)) {
        source.address = replaced(source.address, "{y}", "{-y}");
    }
    return source;
}

} // namespace relievo
