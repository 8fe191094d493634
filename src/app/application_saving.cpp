// Viewpoints, tours and saved files in the window.
#include "app/application.hpp"

#include "analysis/surface_colours.hpp"
#include "app/commands.hpp"

namespace relievo {

void Application::perform(const ui::GoTo& go) {
    controls_.fly_to(arena().view(scene_.viewpoints.at(go.index).viewpoint));
}

void Application::perform(const ui::Play& play) {
    if (play.motion == Motion::Still) {
        controls_.stop();
        return;
    }
    reporting_errors([&] {
        Scene scene = scene_;
        scene.picture.motion = play.motion;
        const Arena here = arena();
        controls_.play(tour_of(scene, controls_.camera(), here.land, here.aspect()),
                       Seconds(scene.picture.seconds));
    });
}

void Application::perform(const ui::SavePicture& save) {
    reporting_errors([&] {
        status_.error.clear();
        check_not_an_input(save.file, scene_.sources.dem, scene_.sources.texture);
        Scene scene = scene_;
        scene.quality = save.quality;
        // Home and Top fit the picture as they fit the window.
        const Arena here = arena();
        Arena picture = here;
        picture.size = scene.picture.resolution;
        controls_.stop();
        Camera camera = controls_.camera();
        for (const ViewPreset preset : {ViewPreset::Home, ViewPreset::Top}) {
            camera = controls_.camera() == here.view(preset) ? picture.view(preset) : camera;
        }
        recorder_.emplace(*terrain_, inspector_.findings(), std::move(scene), camera, save.file,
                          DesktopWindow::wake);
        status_.saving = {save.file.filename(), 0};
    });
}

void Application::start_saving(const std::filesystem::path& file,
                               std::function<std::string(const Progress&)> write) {
    status_.error.clear();
    check_not_an_input(file, scene_.sources.dem, scene_.sources.texture);
    check_folder(file);
    saver_.start(std::move(write));
    status_.saving = {file.filename(), 0};
}

ExportRequest Application::export_request() const {
    const ui::Destination& to = interface_.destination();
    std::vector<std::shared_ptr<const Linework>> tracks;
    std::ranges::transform(inspector_.findings().placed_overlays(), std::back_inserter(tracks),
                           &Overlay::lines);
    ExportRequest request = ExportRequest::of(terrain_->terrain(), scene_, to.format, std::move(tracks));
    request.settings.engine = to.engine;
    return request;
}

void Application::save_export(const std::filesystem::path& file) {
    const ExportRequest request = export_request();
    const Paths files = export_files(request.format, request.settings.engine, file);
    for (const std::filesystem::path& each : files) {
        check_not_an_input(each, scene_.sources.dem, scene_.sources.texture);
    }
    preview_.cancel();
    start_saving(file, [=, ready = preview_.current(), terrain = terrain_->terrain(),
                        scene = scene_](const Progress& progress) {
        const auto prepared =
            ready ? ready : std::make_shared<Export>(prepare_export(request, progress.part(0, 0.5)));
        const Progress rest = progress.part(ready ? 0 : 0.5, 1);
        const Image colours = prepared->needs_colours()
                                  ? surface_colours(terrain, scene, prepared->shares, rest.part(0, 0.3))
                                  : Image();
        write_export(*prepared, colours, scene.look, file, rest.part(0.3, 1));
        return "Saved " + file.string() +
               (files.size() > 1 ? " and " + std::to_string(files.size() - 1) + " more beside it" : "");
    });
}

void Application::perform(const ui::Save& save) {
    reporting_errors([&] {
        if (save.document == ui::Document::Scene) {
            save_scene(save.file);
            return;
        }
        if (save.document == ui::Document::Missing) {
            relocate(save.file);
            return;
        }
        if (save.document == ui::Document::Export) {
            save_export(save.file);
            return;
        }
        const Findings& found = inspector_.findings();
        const bool profile = save.document == ui::Document::Profile;
        if (profile ? !found.profile.value : !found.viewshed.value) {
            throw file_error("write", save.file, "there is no result to save");
        }
        start_saving(save.file, [=, units = scene_.inspection.units](const Progress& progress) {
            write_whole(save.file, profile ? to_csv(*found.profile.value, *found.ruler, units)
                                           : to_geotiff(*found.viewshed.value,
                                                        found.ruler->dem().georeference, progress));
            return "Saved " + save.file.string();
        });
    });
}

void Application::advance_recording() {
    bool going = false;
    reporting_errors([&] {
        going = !recorder_->step(*terrain_, false);
        status_.saving->progress = recorder_->progress();
        if (!going) {
            status_.confirmation = "Saved " + recorder_->summary();
        }
    });
    if (!going) {
        end_recording();
    }
}

void Application::end_recording() {
    saver_.cancel();
    recorder_.reset();
    status_.saving.reset();
    viewport_.interrupt();
    last_input_ = Clock::now();
}

void Application::carry_viewpoints(const Arena& before, const Arena& after) {
    for (NamedView& view : scene_.viewpoints) {
        if (auto* camera = std::get_if<Camera>(&view.viewpoint);
            camera != nullptr && before.land.placement != after.land.placement) {
            *camera = carried(*camera, before.land, after.land, after.aspect());
        }
    }
}

} // namespace relievo
