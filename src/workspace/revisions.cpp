#include "workspace/revisions.hpp"

#include "io/sets/dependencies.hpp"
#include "io/sets/sidecars.hpp"

#include <algorithm>

namespace relievo {

namespace {

Paths without_addresses(Paths files) {
    std::erase_if(files, is_address);
    return files;
}

} // namespace

Revisions::Watch::Watch(const Paths& files, const WakeCallback& wake)
    : watcher(without_addresses(files),
              {[files](const Progress& progress) { return companions_of(files, progress); }, is_sidecar_name},
              wake) {}

int Revisions::of(const Paths& files) {
    return files.empty() ? 0 : watches_.try_emplace(files, files, wake_).first->second.revision;
}

void Revisions::poll() {
    for (auto& [files, watch] : watches_) {
        watch.revision += watch.watcher.take_change() ? 1 : 0;
    }
}

bool Revisions::pending() const {
    return std::ranges::any_of(watches_, [](const auto& watch) { return watch.second.watcher.pending(); });
}

void Revisions::raise(const Paths& files) {
    if (const auto watch = watches_.find(files); watch != watches_.end()) {
        ++watch->second.revision;
    }
}

void Revisions::raise_all() {
    std::ranges::for_each(watches_, [](auto& watch) { ++watch.second.revision; });
}

void Revisions::forget_unless(const std::function<bool(const Paths&)>& wanted) {
    std::erase_if(watches_, [&](const auto& watch) { return !wanted(watch.first); });
}

} // namespace relievo
