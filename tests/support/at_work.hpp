#pragma once

#include "gl/headless_context.hpp"
#include "scene/scene_file.hpp"
#include "support/reading.hpp"
#include "workspace/workspace.hpp"

namespace relievo::test {

/// A workspace with a small DEM open, and no window.
class AtWork : public testing::Test {
protected:
    AtWork() {
        workspace.controller().resize({300, 200});
        open_dem(first);
    }

    /// Returns the last change. An image that fails throws, as a DEM does.
    Workspace::Change finish_loading() {
        Workspace::Change last;
        const auto poll = [&] {
            last = workspace.poll().value_or(last);
            if (!last.error.empty()) {
                throw Error(last.error);
            }
            return !workspace.expecting_files();
        };
        EXPECT_TRUE(eventually(poll));
        workspace.record_step();
        return last;
    }

    /// Until the change on disk has been noticed and followed.
    Workspace::Change finish_reloading() {
        EXPECT_TRUE(eventually([&] { return workspace.expecting_files(); }));
        return finish_loading();
    }

    /// What the terrain on show was loaded from.
    [[nodiscard]] FileRoles files() const {
        const Terrain& terrain = workspace.terrain().terrain();
        FileRoles roles{terrain.input.files};
        std::ranges::transform(terrain.images, std::back_inserter(roles.images),
                               [](const LoadedImage& image) { return image.input.files; });
        return roles;
    }

    [[nodiscard]] const LoadedImage& image(std::size_t index) const {
        return workspace.terrain().terrain().images.at(index);
    }

    Workspace::Change open_dem(const std::string& file) {
        workspace.open({file}, FileRole::ByContent);
        return finish_loading();
    }

    void open_scene(const std::string& file) {
        workspace.open(SceneDocument(read_scene(file), file));
        finish_loading();
    }

    [[nodiscard]] bool unsaved() const { return workspace.document().has_unsaved_work(); }

    Folder folder;
    const std::string first = write_raster(folder / "first.tif", hills({60, 40}), utm(30));
    const std::string second = write_raster(folder / "second.tif", hills({30, 50}), utm(10));
    HeadlessContext context;
    Workspace workspace{{.memory_mib = 64}, [] {}};
};

} // namespace relievo::test
