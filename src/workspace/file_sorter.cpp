#include "workspace/file_sorter.hpp"

#include "io/remote/remote_file.hpp"
#include "io/sets/roles.hpp"
#include "io/vectors/vector_file.hpp"

namespace relievo {

namespace {

SortedFiles sort_files(Paths files, FileRole role, const DemImport& import, const Progress& whole) {
    if (role == FileRole::OtherDem) {
        return {role, {.dem = std::move(files)}};
    }
    const Progress progress = fetch_files(files, whole);
    SortedFiles sorted{.asked_as = role,
                       .overlays =
                           role == FileRole::Overlay || role == FileRole::Outline || role == FileRole::Cut
                               ? std::exchange(files, {})
                               : take_overlays(files, true)};
    if (files.empty()) {
        return sorted;
    }
    if (role == FileRole::Texture || role == FileRole::Layer) {
        sorted.rasters.images = assign_layers(files, progress);
    } else {
        sorted.rasters = assign_roles(files, import, role == FileRole::Dem, progress);
    }
    return sorted;
}

} // namespace

void FileSorter::add(Paths files, FileRole role, DemImport import) {
    Request& request = requests_.emplace_back(files, wake_);
    request.job.start([files = std::move(files), role, import = std::move(import)](const Progress& progress) {
        return sort_files(files, role, import, progress);
    });
}

std::optional<SortedFiles> FileSorter::take() {
    if (requests_.empty()) {
        return std::nullopt;
    }
    try {
        auto sorted = requests_.front().job.take();
        if (sorted) {
            requests_.pop_front();
        }
        return sorted;
    } catch (const std::exception&) {
        requests_.pop_front();
        throw;
    }
}

std::optional<TaskProgress> FileSorter::progress() const {
    return requests_.empty()
               ? std::nullopt
               : std::optional(TaskProgress{requests_.front().name, requests_.front().job.progress()});
}

} // namespace relievo
