#include "scene/scene_file.hpp"

#include "core/error.hpp"
#include "core/strings.hpp"
#include "platform/output_file.hpp"
#include "platform/paths.hpp"
#include "scene/options/options.hpp"
#include "scene/options/parse.hpp"

#include <nlohmann/json.hpp>

#include <fmt/format.h>

#include <fstream>

namespace relievo {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr std::string_view kFormat = "relievo-scene";
constexpr std::uintmax_t kLargestScene = 128U << 20U; // A path of two million points.

/// The memory budget is the machine's, so it is not stored.
bool is_stored(const Option& option) {
    return option.values && option.key != "memory";
}

/// A coordinate system may be given as a file, too.
bool names_file(const Option& option, const std::string& value) {
    return option.value_name == "FILE" ||
           (option.value_name == "CRS" && has_extension(value, ".prj .qpj .wkt .txt .json"));
}

/// With links followed, so that ".." means the same when it is read.
fs::path real_folder(const fs::path& file) {
    return fs::weakly_canonical(fs::absolute(file).parent_path());
}

std::string relative_name(const fs::path& file, const fs::path& folder) {
    return (real_folder(file) / file.filename()).lexically_proximate(folder).generic_string();
}

/// Someone who edits a scene may well leave out quotes and brackets.
std::vector<std::string> texts_of(const Json& value) {
    std::vector<std::string> texts;
    for (const Json& each : value.is_array() ? value : Json::array({value})) {
        if (each.is_structured() || each.is_null()) {
            throw UsageError("expected text, a number or a list of them");
        }
        if (each.is_boolean()) {
            texts.emplace_back(each == true ? kOn : kOff);
        } else {
            texts.push_back(each.is_string() ? each.get<std::string>() : each.dump());
        }
    }
    return texts;
}

void check_version(const Json& root) {
    if (!root.is_object() || root.value("format", Json()) != kFormat) {
        throw Error("it is not a Relievo scene");
    }
    const Json version = root.value("version", Json());
    if (!version.is_number_integer() || version < 1) {
        throw Error("it is damaged: it has no version");
    }
    if (version > kSceneVersion) {
        throw Error(
            fmt::format("it is from a newer Relievo (scene version {}, where this one reads up to {})",
                        version.dump(), kSceneVersion));
    }
}

} // namespace

bool is_scene_file(const fs::path& file) {
    return has_extension(file, ".relievo");
}

std::string scene_text(const Scene& scene, const fs::path& folder) {
    const auto relative = [&](const fs::path& file) { return relative_name(file, folder); };
    Json root{{"format", kFormat},
              {"version", kSceneVersion},
              {"dem", Json::array()},
              {"settings", Json::object()}};
    std::ranges::transform(scene.sources.dem, std::back_inserter(root["dem"]), relative);
    for (const Option& option : scene_options()) {
        std::vector<std::string> texts =
            is_stored(option) ? option.values(scene) : std::vector<std::string>();
        for (std::string& text : texts) {
            text = names_file(option, text) ? relative(text) : text;
        }
        if (!texts.empty()) {
            root["settings"][option.key] = option.clear ? Json(texts) : Json(texts.front());
        }
    }
    try {
        return root.dump(2) + "\n";
    } catch (const Json::type_error&) {
        throw Error("A scene cannot hold a name that is not UTF-8.");
    }
}

Scene parse_scene(std::string_view text, const fs::path& folder) {
    Json root;
    try {
        // The parser's time grows with the square of the keys and objects, and its stack with the depth.
        int keys_and_objects = 0;
        root = Json::parse(text, [&](int depth, Json::parse_event_t event, const Json&) {
            keys_and_objects +=
                event == Json::parse_event_t::key || event == Json::parse_event_t::object_start ? 1 : 0;
            return depth <= 8 && keys_and_objects <= 2000 ? true : throw Error("it is not a Relievo scene");
        });
    } catch (const Json::parse_error& error) {
        const auto lines = std::ranges::count(text.substr(0, error.byte), '\n');
        throw Error(fmt::format("it is damaged or cut short, at line {}", lines + 1));
    } catch (const Json::exception&) {
        throw Error("it is damaged: a number is too large");
    }
    check_version(root);
    Json settings = root.value("settings", Json::object());
    if (!settings.is_object() || !root.contains("dem")) {
        throw Error("it is damaged: it lacks its DEM or its settings");
    }

    Scene scene;
    std::string key = "dem";
    const auto located = [&](const std::string& name) { return (folder / name).lexically_normal(); };
    try {
        std::ranges::transform(texts_of(root[key]), std::back_inserter(scene.sources.dem), located);
        for (const Option& option : scene_options()) {
            key = option.key;
            for (const std::string& value :
                 settings.contains(key) ? texts_of(settings[key]) : std::vector<std::string>()) {
                option.apply(scene, names_file(option, value) ? located(value).string() : value);
            }
            settings.erase(key);
        }
    } catch (const UsageError& error) {
        throw Error(fmt::format("it is damaged: for {}, {}", key, error.what()));
    }
    if (!settings.empty()) {
        throw Error(fmt::format("it has an unknown setting, {}", quoted_excerpt(settings.begin().key())));
    }
    return scene;
}

void follow_move(Scene& scene, const fs::path& from, const fs::path& to) {
    for (Paths* files : {&scene.sources.dem, &scene.sources.texture, &scene.tools.overlays}) {
        for (fs::path& file : *files) {
            const fs::path moved = (to / file.lexically_proximate(from)).lexically_normal();
            std::error_code unreachable;
            file = !exists(file, unreachable) && exists(moved, unreachable) ? moved : file;
        }
    }
}

Scene read_scene(const fs::path& file) {
    std::error_code failure;
    const std::uintmax_t size = fs::file_size(file, failure);
    if (failure || size > kLargestScene) {
        throw file_error("open", file, failure ? failure.message() : "it is too large to be a scene");
    }
    std::string text(size, '\0');
    if (!std::ifstream(file, std::ios::binary).read(text.data(), std::ssize(text))) {
        throw file_error("open", file, std::generic_category().message(errno));
    }
    try {
        return parse_scene(text, real_folder(file));
    } catch (const Error& error) {
        throw file_error("open", file, error.what());
    }
}

void write_scene(const Scene& scene, const fs::path& file) {
    check_writable(file);
    if (std::error_code unreachable;
        is_symlink(file, unreachable) && exists(file, unreachable) && !is_scene_file(canonical(file))) {
        throw file_error("write", file, "it is a link to a file that is not a scene");
    }
    write_whole(file, scene_text(scene, real_folder(file)));
}

} // namespace relievo
