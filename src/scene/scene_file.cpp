#include "scene/scene_file.hpp"

#include "core/error.hpp"
#include "core/strings.hpp"
#include "platform/output_file.hpp"
#include "platform/paths.hpp"
#include "scene/layers/layer_edits.hpp"
#include "scene/options/options.hpp"
#include "scene/options/parse.hpp"
#include "scene/options/style_keys.hpp"
#include "scene/scene_inputs.hpp"

#include <nlohmann/json.hpp>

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
bool names_file(std::string_view key, const std::string& value) {
    return key == "texture" || key == "overlay" || key == "compare" || key == "within" ||
           (key == "cut" && is_cut_file(value)) ||
           (key.ends_with("crs") && has_extension(value, ".prj .qpj .wkt .txt .json"));
}

/// `value`, with the file that it names, if any, changed by `rename`.
std::string with_file(std::string_view key, const std::string& value,
                      const std::function<std::string(const std::string&)>& rename) {
    if (constexpr std::string_view kCrs = "crs="; key == "compare-import" && value.starts_with(kCrs)) {
        return std::string(kCrs) + with_file("crs", value.substr(kCrs.size()), rename);
    }
    return names_file(key, value) ? rename(value) : value;
}

fs::path located(const std::string& name, const fs::path& folder) {
    return is_address(name) ? input_path(name) : path_from(folder, name);
}

std::string as_read(std::string_view key, const std::string& value, const fs::path& folder) {
    return with_file(key, value,
                     [&](const std::string& name) { return generic_text(located(name, folder)); });
}

/// With links followed, so that ".." means the same when it is read.
fs::path real_folder(const fs::path& file) {
    return weakly_canonical_path(absolute_path(file).parent_path());
}

/// That of the scene itself, if `file` is a link to it.
fs::path scene_folder(const fs::path& file) {
    return weakly_canonical_path(file).parent_path();
}

std::string relative_name(const fs::path& file, const fs::path& folder) {
    return is_address(file) ? input_text(file)
                            : generic_text(path_between(folder, real_folder(file) / file.filename()));
}

std::string as_written(std::string_view key, const std::string& value, const fs::path& folder) {
    return with_file(key, value, [&](const std::string& file) {
        const std::string name = relative_name(file, folder);
        return key == "cut" && !is_cut_file(name) ? "./" + name : name; // Or it would be taken for a shape.
    });
}

/// Someone who edits a scene may well leave out quotes and brackets.
std::vector<std::string> texts_of(const Json& value) {
    std::vector<std::string> texts;
    for (const Json& each : value.is_array() ? value : Json::array({value})) {
        if (each.is_structured() || each.is_null()) {
            throw UsageError(tr("expected text, a number or a list of them"));
        }
        if (each.is_boolean()) {
            texts.emplace_back(each == true ? kOn : kOff);
        } else {
            texts.push_back(each.is_string() ? each.get<std::string>() : each.dump());
        }
    }
    return texts;
}

Json names_of_files(const Paths& files, const fs::path& folder) {
    Json names = Json::array();
    std::ranges::transform(files, std::back_inserter(names),
                           [&](const fs::path& file) { return relative_name(file, folder); });
    return names;
}

Paths files_named(const Json& names, const fs::path& folder) {
    Paths files;
    std::ranges::transform(texts_of(names), std::back_inserter(files),
                           [&](const std::string& name) { return located(name, folder); });
    return files;
}

Choices<LayerKind> layer_sources() {
    Choices<LayerKind> sources = choices_of(kComputedLayers);
    sources.insert(sources.end(), {{"image", LayerKind::Imagery}, {"vector", LayerKind::Vector}});
    return sources;
}

/// With only the keys that differ from the default.
Json layer_json(const Layer& layer, const fs::path& folder) {
    Json entry{{"source", name_of(layer.kind, layer_sources())}};
    if (!layer.is_computed()) {
        entry["files"] = names_of_files(layer.image.files, folder);
    }
    for (const StyleKey& each : style_keys()) {
        if (const std::string value = each.get(layer); value != each.get({})) {
            entry[each.key] = as_written(each.key, value, folder);
        }
    }
    return entry;
}

Layer parse_layer(const Json& entry, const fs::path& folder) {
    if (!entry.is_object() || !entry.value("source", Json()).is_string()) {
        throw UsageError(tr("expected a source for each"));
    }
    Layer layer{.kind = parse_choice(entry["source"].get<std::string>(), layer_sources())};
    for (const auto& [key, values] : entry.items()) {
        if (key == "files" && !layer.is_computed()) {
            layer.image.files = files_named(values, folder);
        } else if (key != "source") {
            for (const std::string& value : texts_of(values)) {
                find_style_key(key).set(layer, as_read(key, value, folder));
            }
        }
    }
    return !layer.is_vector() || layer.image.files.size() == 1
               ? layer
               : throw UsageError(tr("expected one file for a vector layer"));
}

Layers parse_layers(const Json& entries, const fs::path& folder) {
    if (!entries.is_array()) {
        throw UsageError(tr("expected a list"));
    }
    Layers layers;
    for (const Json& entry : entries) {
        add_layer(layers, parse_layer(entry, folder));
    }
    return layers;
}

void check_version(const Json& root) {
    if (!root.is_object() || root.value("format", Json()) != kFormat) {
        throw Error(tr("it is not a Relievo scene"));
    }
    const Json version = root.value("version", Json());
    if (!version.is_number_integer() || version < 1) {
        throw Error(tr("it is damaged: it has no version"));
    }
    if (version > kSceneVersion) {
        throw Error(tr("it is from a newer Relievo (scene version {}, where this one reads up to {})",
                       version.dump(), kSceneVersion));
    }
}

} // namespace

bool is_scene_file(const fs::path& file) {
    return has_extension(file, ".relievo") && !is_template(file);
}

std::string scene_text(const Scene& scene, const fs::path& folder) {
    Json root{{"format", kFormat},
              {"version", kSceneVersion},
              {"dem", names_of_files(scene.dem.files, folder)},
              {"layers", Json::array()},
              {"settings", Json::object()}};
    for (const Layer& layer : scene.layers) {
        root["layers"].push_back(layer_json(layer, folder));
    }
    for (const Option& option : scene_options()) {
        std::vector<std::string> texts =
            is_stored(option) ? option.values(scene) : std::vector<std::string>();
        for (std::string& text : texts) {
            text = as_written(option.key, text, folder);
        }
        if (!texts.empty()) {
            root["settings"][option.key] = option.clear ? Json(texts) : Json(texts.front());
        }
    }
    try {
        return root.dump(2) + "\n";
    } catch (const Json::type_error&) {
        throw Error(tr("A scene cannot hold a name that is not UTF-8."));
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
            return depth <= 8 && keys_and_objects <= 2000 ? true
                                                          : throw Error(tr("it is not a Relievo scene"));
        });
    } catch (const Json::parse_error& error) {
        const auto lines = std::ranges::count(text.substr(0, error.byte), '\n');
        throw Error(tr("it is damaged or cut short, at line {}", lines + 1));
    } catch (const Json::exception&) {
        throw Error(tr("it is damaged: a number is too large"));
    }
    check_version(root);
    Json settings = root.value("settings", Json::object());
    if (!settings.is_object() || !root.contains("dem")) {
        throw Error(tr("it is damaged: it lacks its DEM or its settings"));
    }

    Scene scene;
    std::string key = "dem";
    try {
        scene.dem.files = files_named(root[key], folder);
        key = "layers";
        if (root.contains(key)) {
            scene.layers = parse_layers(root[key], folder);
        }
        for (const Option& option : scene_options()) {
            if (option.ordered) {
                continue; // The layers have their own list.
            }
            key = option.key;
            for (const std::string& value :
                 settings.contains(key) ? texts_of(settings[key]) : std::vector<std::string>()) {
                option.apply(scene, as_read(key, value, folder));
            }
            settings.erase(key);
        }
    } catch (const UsageError& error) {
        throw Error(tr("it is damaged: for {}, {}", key, error.what()));
    }
    if (!settings.empty()) {
        throw Error(tr("it has an unknown setting, {}", quoted_excerpt(settings.begin().key())));
    }
    return scene;
}

void follow_move(Scene& scene, const fs::path& from, const fs::path& to) {
    const auto followed = [&](const fs::path& file) {
        const fs::path moved = path_from(to, path_between(from, file));
        std::error_code unreachable;
        return !is_address(file) && !exists(file, unreachable) && exists(moved, unreachable) ? moved : file;
    };
    const auto follow_crs = [&](std::string& crs) {
        crs = names_file("crs", crs) ? generic_text(followed(crs)) : crs;
    };
    for (Paths* files : file_lists(scene)) {
        std::ranges::transform(*files, files->begin(), followed);
    }
    follow_crs(scene.dem.import.crs);
    follow_crs(scene.other_dem.import.crs);
    for (Layer& layer : scene.layers) {
        follow_crs(layer.image.import.crs);
    }
}

Scene read_scene(const fs::path& file) {
    if (is_address(file)) {
        throw file_error("open", file,
                         tr("a scene can name files on this computer, so it must be downloaded first"));
    }
    std::error_code failure;
    const std::uintmax_t size = fs::file_size(file, failure);
    if (failure || size > kLargestScene) {
        throw file_error("open", file, failure ? failure.message() : tr("it is too large to be a scene"));
    }
    std::string text(size, '\0');
    if (!std::ifstream(file, std::ios::binary).read(text.data(), std::ssize(text))) {
        throw file_error("open", file, std::generic_category().message(errno));
    }
    try {
        Scene scene = parse_scene(text, scene_folder(file));
        follow_move(scene, scene_folder(file), real_folder(file)); // Version 1 named files from the link.
        return scene;
    } catch (const Error& error) {
        throw file_error("open", file, error.what());
    }
}

void write_scene(const Scene& scene, const fs::path& file) {
    check_writable(file);
    if (std::error_code unreachable;
        is_symlink(file, unreachable) && exists(file, unreachable) && !is_scene_file(canonical_path(file))) {
        throw file_error("write", file, tr("it is a link to a file that is not a scene"));
    }
    write_whole(file, scene_text(scene, scene_folder(file)));
}

} // namespace relievo
