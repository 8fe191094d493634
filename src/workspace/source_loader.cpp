#include "workspace/source_loader.hpp"

#include "core/translation.hpp"

namespace relievo {

SourceLoader::DemLoad::DemLoad(DemKey wanted, LoadOptions options, bool previews, const WakeCallback& wake)
    : key(std::move(wanted)), job(Priority::Background, wake) {
    options.on_opened = [box = mailbox, wake](const Georeference& grid) {
        const std::scoped_lock lock(box->mutex);
        box->ground = grid;
        wake();
    };
    if (previews) {
        options.on_preview = [box = mailbox, wake](std::shared_ptr<const Dem> preview) {
            const std::scoped_lock lock(box->mutex);
            box->preview = std::move(preview);
            wake();
        };
    }
    job.start([input = key.input, options](const Progress& progress) {
        return load_dem(input, options, progress);
    });
}

void SourceLoader::DemLoad::collect() {
    const auto whole = job.take(); // Before the mailbox, which a finished job has filled.
    const std::scoped_lock lock(mailbox->mutex);
    ground = mailbox->ground;
    if (const auto preview = std::exchange(mailbox->preview, nullptr); whole || preview) {
        dem = whole.value_or(preview);
    }
}

SourceLoader::ImageLoad::ImageLoad(ImageKey wanted, std::size_t budget, const WakeCallback& wake)
    : key(std::move(wanted)), result{.input = key.input, .loading = true}, job(Priority::Background, wake) {
    job.start([key = key, budget](const Progress& progress) {
        return load_image(key.input, key.ground, budget, progress);
    });
}

void SourceLoader::ImageLoad::collect() {
    try {
        if (auto image = job.take()) {
            result = std::move(*image);
        }
    } catch (const std::exception& error) {
        result = {.input = key.input, .error = describe(error)};
    }
}

std::optional<Terrain> SourceLoader::reconcile(const Sources& wanted, bool previews) {
    // A turn late, so that the caller can answer a failure by asking for what it had.
    if (wanted == wanted_ && !loading()) {
        forget_unwanted();
    }
    wanted_ = wanted;
    revisions_.poll();
    std::erase_if(images_, [&](const ImageLoad& load) {
        return load.result.loading && std::ranges::count(wanted.images, load.key.input) == 0;
    });

    follow_dem(previews);
    const DemLoad* load = wanted_dem();
    if (load == nullptr || !load->ground) {
        return std::nullopt;
    }
    Terrain terrain{wanted.dem, load->dem, follow_images(*load->ground)};
    if (next_) {
        const bool whole = !next_->job.running();
        if (!(whole || (previews && terrain.dem)) ||
            std::ranges::any_of(terrain.images, &LoadedImage::loading)) {
            return std::nullopt;
        }
        if (whole) {
            loaded_ = std::move(next_);
        }
    }
    companions_.follow(terrain, wanted, budget_, revisions_);
    return delivered_ = std::move(terrain);
}

void SourceLoader::follow_dem(bool previews) {
    const DemKey key{wanted_.dem, revisions_.of(wanted_.dem.files)};
    if (key != failed_) {
        failed_.reset();
    }
    if (failed_ || (loaded_ && loaded_->key == key)) {
        next_.reset();
        return;
    }
    if (!next_ || next_->key != key) {
        next_ = std::make_unique<DemLoad>(key, LoadOptions{.budget = budget_}, previews, wake_);
    }
    try {
        next_->collect();
    } catch (const std::exception&) {
        failed_ = key;
        next_.reset();
        throw;
    }
}

const SourceLoader::DemLoad* SourceLoader::wanted_dem() const {
    // After a reload has failed, the last revision stands.
    return next_ || !loaded_ || loaded_->key.input != wanted_.dem ? next_.get() : loaded_.get();
}

const Georeference* SourceLoader::ground() const {
    const DemLoad* load = wanted_dem();
    return load != nullptr && load->ground ? &*load->ground : nullptr;
}

std::vector<LoadedImage> SourceLoader::follow_images(const Georeference& ground) {
    // An image keeps the memory that it was given, so those that come later get less. Together they stay
    // within twice the budget.
    const auto kept = std::ranges::count_if(images_, [&](const ImageLoad& load) {
        return load.key.ground == ground && std::ranges::count(wanted_.images, load.key.input) > 0;
    });
    std::vector<LoadedImage> images;
    for (const ImageInput& input : wanted_.images) {
        const ImageKey key{input, revisions_.of(input.files), ground};
        std::erase_if(images_, [&](const ImageLoad& load) {
            return load.result.loading && load.key.input == input && load.key != key;
        });
        auto load = std::ranges::find(images_, key, &ImageLoad::key);
        if (load == images_.end()) {
            load = images_.emplace(
                load, key, budget_.image / (wanted_.images.size() * std::max<std::size_t>(kept, 1)), wake_);
        }
        load->collect();
        images.push_back(with_stand_in(*load));
    }
    return images;
}

/// While an image loads, the one that it replaces stays on show. So does its own last revision if it fails.
LoadedImage SourceLoader::with_stand_in(const ImageLoad& load) const {
    LoadedImage image = load.result;
    if ((!image.loading && image.error.empty()) || !delivered_.dem ||
        delivered_.dem->georeference != load.key.ground) {
        return image;
    }
    const std::vector<LoadedImage>& shown = delivered_.images;
    auto old = std::ranges::find(shown, image.input, &LoadedImage::input);
    if (old != shown.end() && image.loading) {
        image.error = old->error; // A failure stays on show until it clears.
    } else if (image.loading) {
        old = std::ranges::find_if(shown, [&](const LoadedImage& each) {
            return std::ranges::count(wanted_.images, each.input) == 0;
        });
    }
    if (old != shown.end()) {
        image.opened = old->opened;
        image.mean = old->mean;
        image.surround = old->surround;
    }
    return image;
}

void SourceLoader::forget_unwanted() {
    const Georeference* grid = ground();
    std::erase_if(images_, [&](const ImageLoad& load) {
        const ImageKey& key = load.key;
        return grid != nullptr &&
               (key.ground != *grid || std::ranges::count(wanted_.images, key.input) == 0 ||
                key.revision != revisions_.of(key.input.files));
    });
    revisions_.forget_unless([&](const Paths& files) {
        const auto is_of = [&](const ImageLoad& load) { return load.key.input.files == files; };
        return files == wanted_.dem.files || files == wanted_.other_dem.files ||
               std::ranges::binary_search(wanted_.vectors, files.front()) ||
               (loaded_ && files == loaded_->key.input.files) || std::ranges::any_of(images_, is_of);
    });
}

void SourceLoader::cancel() {
    companions_.cancel();
    if (next_) {
        failed_ = std::exchange(next_, nullptr)->key;
    }
    for (ImageLoad& load : images_) {
        if (load.result.loading) {
            load.job.cancel();
            load.result = {.input = load.key.input,
                           .error = tr("Reading {} was cancelled.", short_name(load.key.input.files))};
        }
    }
}

std::optional<TaskProgress> SourceLoader::loading() const {
    const auto named = [](const Paths& files, double progress) {
        return TaskProgress{files.empty() ? tr("the sample") : short_name(files), progress};
    };
    const auto image =
        std::ranges::find_if(images_, [](const ImageLoad& load) { return load.result.loading; });
    if (next_ && (next_->job.running() || image == images_.end())) {
        return named(next_->key.input.files, next_->job.progress());
    }
    return image != images_.end() ? std::optional(named(image->key.input.files, image->job.progress()))
                                  : companions_.loading();
}

} // namespace relievo
