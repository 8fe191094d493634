#pragma once

#include "platform/paths.hpp"
#include "scene/scene.hpp"

#include <filesystem>
#include <memory>

namespace relievo {

/// A scene that is being worked on, and what is saved of it. Copies share the latter, so that an undo after a
/// save is a change to that file.
class SceneDocument {
public:
    SceneDocument() : SceneDocument(Scene()) {}
    /// `opened` counts as saved. With no file, that is as the flags had it.
    explicit SceneDocument(Scene opened, std::filesystem::path file = {});

    /// Empty if it has none yet.
    [[nodiscard]] const std::filesystem::path& file() const { return saved_->file; }

    /// Any change to a scene with a file, and the marks and viewpoints of one without.
    [[nodiscard]] bool has_unsaved_work() const;

    /// Whether something else has written or removed its file since this was read from it or saved to it.
    [[nodiscard]] bool file_has_changed() const;

    /// Whether one is a copy of the other, however it has been edited since.
    [[nodiscard]] bool is_version_of(const SceneDocument& other) const { return saved_ == other.saved_; }

    /// The scene will open at `camera`. Throws if the write fails.
    void save_as(const std::filesystem::path& file, const Camera& camera);

    bool operator==(const SceneDocument&) const = default;

    Scene scene;

private:
    struct Saved {
        Scene scene;
        std::filesystem::path file;
        std::filesystem::file_time_type written = time_written(file);
    };

    std::shared_ptr<Saved> saved_;
};

/// The scene's style, with none of what only makes sense on its own ground.
[[nodiscard]] Scene for_other_ground(Scene scene);

} // namespace relievo
