// Carries out the actions that the panels and the keys ask for.
#include "app/application.hpp"
#include "core/translation.hpp"
#include "io/remote/http_client.hpp"
#include "scene/layers/layer_edits.hpp"
#include "scene/options/options.hpp"
#include "ui/commands.hpp"

namespace relievo {

void Application::perform(const ui::Action& action) {
    const auto edit = [&](const ui::EditScene& edited) {
        if (edited.scene.look.units != workspace_.scene().look.units) {
            chosen_units_ = edited.scene.look.units;
        }
        workspace_.edit([&](Scene& scene) { scene = edited.scene; });
    };
    const auto toggle_tool = [&](const ui::ToggleTool& toggle) {
        if (workspace_.has_terrain() && !model_.saving) {
            interface_.toggle_tool(toggle.tool);
        }
    };
    const auto go_to = [&](const ui::GoTo& go) {
        workspace_.controller().visit(workspace_.scene().viewpoints.at(go.index).viewpoint);
    };
    const auto seek = [&](const ui::Seek& moment) {
        if (const Tour* tour = flight_.follow(workspace_.scene(), workspace_.controller())) {
            workspace_.controller().seek(*tour, moment.fraction);
        }
    };
    const auto reload = [&](const ui::Reload& request) {
        model_.error.clear();
        workspace_.reload(request.files);
    };
    const auto copy = [&](const ui::Copy& copied) {
        ImGui::SetClipboardText(copied.text.c_str());
        model_.confirmation = tr("Copied {}", copied.description);
    };
    const auto compare = [&](const ui::CompareVersions& versions) {
        workspace_.edit([&](Scene& scene) {
            scene.dem.files = {versions.files.front()};
            compare_with(scene, {{versions.files.back()}, scene.dem.import});
        });
        take_up(tool_of<CompareTool>());
    };
    const auto choose_language = [&](const ui::ChooseLanguage& choice) {
        model_.chosen_language = choice.language;
        chosen_language_ = choice.language != nullptr ? choice.language->tag : "";
        set_language(choice.language != nullptr ? *choice.language : first_language(system_languages()));
        workspace_.reload_all(); // Its notes were worded as it was read.
    };
    std::visit(Overloaded{[&](ui::Command command) { perform(command); }, choose_language,
                          [&](const ui::Open& open) { files_.open(open.files, open.role, open.import); },
                          [&](const ui::Relocate& found) { files_.relocate(found.file); },
                          [&](const ui::Consent& answer) { files_.consent(answer.online); },
                          [&](const PlaceChoice& place) {
                              model_.error.clear();
                              workspace_.open(place);
                          },
                          [&](const ui::Save& request) { save(request); },
                          [&](const ui::Play& tour) { workspace_.play(tour.motion); },
                          [&](const ui::SetCamera& set) { workspace_.controller().jump_to(set.camera); },
                          [&](const ui::FlyTo& fly) { fly_to(fly.map, nullptr); },
                          [&](const ui::StandAt& stand) { fly_to(stand.map, &stand); }, edit, toggle_tool,
                          reload, go_to, seek, copy, compare},
               action);
}

void Application::take_up(Tool tool) {
    if (interface_.tools().active != tool) {
        interface_.toggle_tool(tool);
    }
}

void Application::perform(ui::Command command) {
    using ui::Command;
    if (!ui::available(command, model_)) {
        return;
    }
    if (const bool edited = edit_scene(command); interface_.perform(command, model_) || edited) {
        if (command == Command::TogglePanels && interface_.hidden()) {
            model_.confirmation = tr("F9 brings the panels back.");
        }
        return;
    }
    switch (command) {
    case Command::OpenDem:
        files_.ask_for_files(FileRole::Dem);
        break;
    case Command::OpenTexture:
        files_.ask_for_files(FileRole::Texture);
        break;
    case Command::OpenFolder:
        files_.ask_for_files(FileRole::ByContent);
        break;
    case Command::OpenLayer:
        files_.ask_for_files(FileRole::Layer);
        break;
    case Command::OpenOverlay:
        files_.ask_for_files(FileRole::Overlay);
        break;
    case Command::OpenOtherDem:
        take_up(tool_of<CompareTool>());
        files_.ask_for_files(FileRole::OtherDem);
        break;
    case Command::OpenOutline:
        files_.ask_for_files(FileRole::Outline);
        break;
    case Command::OpenCut:
        files_.ask_for_files(FileRole::Cut);
        break;
    case Command::OpenScene:
        files_.ask_for_files(FileRole::Scene);
        break;
    case Command::OpenPlace:
        files_.ask_for_place();
        break;
    case Command::ToggleOffline:
        HttpClient::shared().set_offline(!model_.offline);
        break;
    case Command::Browse:
        files_.browse();
        break;
    case Command::SaveScene:
        files_.save_scene();
        break;
    case Command::SaveSceneAs:
        files_.ask_for_name();
        break;
    case Command::Discard:
        files_.discard();
        break;
    case Command::DiscardAll:
        files_.discard_all();
        break;
    case Command::OpenSample:
        workspace_.open_sample();
        break;
    case Command::SwapFiles:
        workspace_.swap_dem_and_texture();
        break;
    case Command::RemovePoint:
        tool_controller_.remove_point();
        break;
    case Command::CancelLoading:
        workspace_.cancel_loading();
        break;
    case Command::CancelTools:
        tools_.cancel();
        break;
    case Command::CancelSaving:
        saver_.cancel();
        break;

    case Command::Undo:
        tool_controller_.let_go();
        workspace_.undo();
        break;
    case Command::Redo:
        tool_controller_.let_go();
        workspace_.redo();
        break;
    case Command::DismissMessage:
        workspace_.play(Motion::Still);
        model_.warnings_dismissed |= model_.error.empty();
        model_.error.clear();
        break;
    case Command::ToggleFullScreen:
        window_.toggle_full_screen();
        break;
    case Command::ReloadAll:
        model_.error.clear();
        workspace_.reload_all();
        break;
    case Command::ClearCache:
        files_.clear_disk_cache();
        break;
    case Command::StopAndQuit:
        saver_.cancel();
        model_.saving.reset();
        [[fallthrough]];
    case Command::Quit:
        files_.ask_about(workspace_.unsaved_anywhere(), [this] { window_.close(); });
        break;
    default:
        move_camera(command);
    }
}

/// False for a command that is no edit.
bool Application::edit_scene(ui::Command command) {
    const auto edit = [&](const std::function<void(Scene&)>& change) {
        workspace_.edit(change);
        return true;
    };
    switch (command) {
    case ui::Command::ToggleOrthographic:
        return edit([](Scene& scene) { scene.projection.orthographic = !scene.projection.orthographic; });
    case ui::Command::ToggleWireframe:
        return edit([](Scene& scene) { scene.look.wireframe = !scene.look.wireframe; });
    case ui::Command::ToggleLevels:
        return edit([](Scene& scene) { scene.look.colour_levels = !scene.look.colour_levels; });
    case ui::Command::SaveVideo:
        return edit([](Scene& scene) {
            const Motion on_the_spot = scene.look.time ? Motion::Day : Motion::Turntable;
            scene.picture.motion = scene.viewpoints.size() > 1 ? Motion::Flight : on_the_spot;
            // It starts as the stills are, unless that is too large to play.
            PictureSettings& picture = scene.picture;
            const glm::ivec2 size = picture.resolution;
            picture.video = picture.video.value_or(
                VideoSettings{std::max(size.x, size.y) <= 3840 ? size : glm::ivec2(1920, 1080),
                              picture.legend, picture.scale_bar, picture.north_arrow});
        });
    case ui::Command::SavePicture:
        return edit([](Scene& scene) { scene.picture.motion = Motion::Still; });
    case ui::Command::RemoveTexture:
        return edit([](Scene& scene) { remove_texture(scene.layers); });
    default:
        return false;
    }
}

void Application::move_camera(ui::Command command) {
    CameraController& controller = workspace_.controller();
    if (command == ui::Command::CopyCamera) {
        const std::string flag = camera_flag(controller.camera());
        perform(ui::Copy{flag, flag});
    } else if (command == ui::Command::ToggleWalking) {
        toggle_walking();
    } else if (command == ui::Command::FaceNorth) {
        constexpr double kSlight = 5; // Degrees. Within a UTM zone, the grid's edges had better stay square.
        const double north = workspace_.dem().north();
        controller.face(std::abs(north) < kSlight ? 0 : north);
    } else if (command == ui::Command::FlyToCentre) {
        controller.fly_to_centre();
    } else if (command == ui::Command::TopView) {
        controller.fly_to(controller.camera_for(ViewPreset::Top));
    } else if (command == ui::Command::HomeView) {
        controller.fly_to(controller.camera_for(ViewPreset::Home));
    }
}

/// It comes down under the cursor, or else in the middle of the picture, or else under the camera.
void Application::toggle_walking() {
    CameraController& controller = workspace_.controller();
    if (controller.walking()) {
        controller.take_off();
        return;
    }
    const TerrainCollider& collider = controller.collider();
    const Box bounds = collider.placement.occupied_bounds();
    const auto pointed = cursor_inside_ && !ImGui::GetIO().WantCaptureMouse
                             ? collider.hit(controller.view().ray(controller.cursor()))
                             : std::nullopt;
    const glm::dvec3 point =
        pointed ? *pointed
                : collider.hit(controller.camera().axis())
                      .value_or(glm::clamp(controller.camera().position, bounds.low, bounds.high));
    workspace_.edit([](Scene& scene) { scene.projection.orthographic = false; });
    controller.stand_at(point);
}

/// To look at the point, or else to stand on it.
void Application::fly_to(MapPoint map, const ui::StandAt* stand) {
    CameraController& controller = workspace_.controller();
    const Georeference& place = workspace_.dem().georeference;
    const Placement placement = controller.collider().placement;
    glm::dvec3 point = placement.to_scene(place.uv_of(map), 0);
    point.y = controller.collider().floor_under(point);
    if (stand == nullptr) {
        constexpr double kNearestCells = 60; // Or one point after another would end in a blur.
        controller.fly_closer(
            point, std::min(kNearestCells * placement.cell_size(place.size).x, placement.extent.x / 4));
        return;
    }
    workspace_.edit([](Scene& scene) { scene.projection.orthographic = false; });
    controller.stand_at(point, stand->heading, stand->height);
}

void Application::save(const ui::Save& request) {
    model_.error.clear();
    switch (request.document) {
    case ui::Document::Scene:
        files_.save_scene(request.file);
        break;
    case ui::Document::Picture:
    case ui::Document::Video:
        saver_.start_picture(request.file, request.quality);
        break;
    case ui::Document::ToolOutput:
        saver_.start_tool_output(interface_.tools().active.value(), request.file);
        break;
    }
    model_.saving = saver_.saving();
}

} // namespace relievo
