#include "workspace/preferences.hpp"

#include "core/error.hpp"
#include "platform/output_file.hpp"
#include "platform/paths.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdlib>
#include <fstream>

namespace relievo {
namespace {

using Stored = nlohmann::json;

constexpr int kPreferencesVersion = 1;
constexpr std::size_t kMaxRecent = 10;

std::filesystem::path config_file() {
    return config_folder() / "preferences.json";
}

std::filesystem::path state_file() {
    return state_folder() / "state.json";
}

Stored read_stored(const std::filesystem::path& file) {
    std::error_code unreachable;
    const Stored stored = std::filesystem::is_regular_file(file, unreachable)
                              ? Stored::parse(std::ifstream(file), nullptr, false)
                              : Stored();
    return stored.is_object() ? stored : Stored::object();
}

template <class Value>
Value value_in(const Stored& stored, const char* key, const Value& otherwise) {
    try {
        return stored.value(key, otherwise);
    } catch (const Stored::exception&) {
        return otherwise;
    }
}

void write_stored(const std::filesystem::path& file, Stored stored) {
    stored["version"] = kPreferencesVersion;
    if (const Stored old = read_stored(file);
        old != stored && value_in(old, "version", 0) <= kPreferencesVersion) {
        std::error_code reported_by_the_write;
        std::filesystem::create_directories(file.parent_path(), reported_by_the_write);
        write_whole(file, stored.dump(2, ' ', false, Stored::error_handler_t::replace) + "\n");
    }
}

} // namespace

Preferences Preferences::load() {
    const Stored config = read_stored(config_file());
    const Stored state = read_stored(state_file());
    Preferences loaded;
    loaded.units = value_in<std::string>(config, "units", "") == "feet" ? Units::Feet : Units::Metres;
    loaded.language = value_in<std::string>(config, "language", "");
    loaded.memory_mib = static_cast<int>(std::clamp<double>(value_in(config, "memory", loaded.memory_mib),
                                                            kMemoryLimits.low, kMemoryLimits.high));
    const auto size = value_in(state, "window", std::array{loaded.window.x, loaded.window.y});
    loaded.window = {size[0], size[1]};
    for (const auto& names : value_in<std::vector<std::vector<std::string>>>(state, "recent", {})) {
        if (!names.empty() && loaded.recent.size() < kMaxRecent) {
            loaded.recent.emplace_back(names.begin(), names.end());
        }
    }
    return loaded;
}

void Preferences::save() const {
    std::vector<std::vector<std::string>> names;
    std::ranges::transform(recent, std::back_inserter(names), [](const Paths& files) {
        std::vector<std::string> texts;
        std::ranges::transform(files, std::back_inserter(texts), generic_text);
        return texts;
    });
    Stored config{{"units", units == Units::Feet ? "feet" : "metres"}, {"memory", memory_mib}};
    if (!language.empty()) {
        config["language"] = language;
    }
    // A file that the user has edited, perhaps with a slip, stays until there is a choice to store.
    const Preferences old = load();
    if (std::error_code unreachable;
        !exists(config_file(), unreachable) ||
        std::tie(units, memory_mib, language) != std::tie(old.units, old.memory_mib, old.language)) {
        write_stored(config_file(), std::move(config));
    }
    write_stored(state_file(), {{"window", {window.x, window.y}}, {"recent", names}});
}

std::vector<Paths> remember_recent(Paths files) {
    Preferences stored = Preferences::load();
    std::vector<Paths>& recent = stored.recent;
    std::ranges::for_each(files, [](std::filesystem::path& file) {
        file = is_address(file) ? file : normal_path(absolute_path(file));
    });
    std::erase_if(recent, [&](const Paths& other) { return other.front() == files.front(); });
    recent.insert(recent.begin(), std::move(files));
    recent.resize(std::min(recent.size(), kMaxRecent));
    try {
        stored.save();
    } catch (const Error&) {
        return recent; // Reported once, on quitting, and not with each file.
    }
    return recent;
}

} // namespace relievo
