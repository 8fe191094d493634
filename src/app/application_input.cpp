// The first half of a turn of the loop: from events, through the panels, to actions.
#include "app/application.hpp"
#include "app/camera_input.hpp"
#include "scene/layers/layer_edits.hpp"
#include "scene/options/options.hpp"
#include "ui/commands.hpp"
#include "ui/widgets/versions.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

namespace relievo {

void Application::take_input() {
    while (window_.has_events()) {
        last_input_ = Clock::now();
        const Event event = window_.next_event();
        if (menus_take(event)) {
            continue;
        }
        const bool escapable = ui::anything_to_escape();
        const auto* key = std::get_if<KeyChanged>(&event);
        if (const auto* button = std::get_if<ButtonChanged>(&event);
            (button != nullptr && button->down) || (key != nullptr && key->down)) {
            model_.confirmation.clear();
        }
        if (key != nullptr && key->key == GLFW_KEY_TAB && !escapable && !interface_.panel_has_keyboard()) {
            interface_.give_keyboard_to_panel(key->down);
        } else {
            imgui_.feed(event);
        }

        // Frames that are not drawn cost microseconds, so the panels see every step however slow drawing is.
        // A change then gets two more, in which menus open and fields take the focus.
        const bool is_move = std::holds_alternative<CursorMoved>(event);
        if (!is_move || !window_.next_is_move()) {
            run_panels();
        }
        reporting_errors([&] { route(event, escapable); });
        if (!is_move) {
            run_panels();
            run_panels();
            record_step();
        }
    }
}

bool Application::menus_take(const Event& event) {
    const auto* key = std::get_if<KeyChanged>(&event);
    if (key == nullptr || !key->down || !ui::menu_is_open() || ImGui::GetIO().WantTextInput) {
        return false;
    }
    if (key->key == GLFW_KEY_ESCAPE) { // The sheet or the tool under a list must not see it too.
        ui::close_menu();
    } else if (key->key == GLFW_KEY_ENTER ||
               key->key == GLFW_KEY_KP_ENTER) { // Dear ImGui 1.86 chooses only with Space.
        for (const bool down : {true, false}) {
            imgui_.feed(KeyChanged{.key = GLFW_KEY_SPACE, .down = down});
            run_panels();
        }
    } else {
        return false;
    }
    run_panels();
    record_step();
    return true;
}

void Application::take_gamepad() {
    const Gamepad before = std::exchange(gamepad_, window_.gamepad()).value_or(Gamepad());
    if (!workspace_.has_terrain()) {
        return;
    }
    const Gamepad pad = model_.saving ? Gamepad() : gamepad_.value_or(Gamepad());
    const Steering sticks = steering_of(pad);
    workspace_.controller().set_sticks(sticks == Steering{.fast = true} ? Steering() : sticks);
    if (const bool walk = pad.a && !before.a; walk || (pad.y && !before.y)) {
        cursor_inside_ = false; // It means the middle of the picture.
        reporting_errors([&] { perform(walk ? ui::Command::ToggleWalking : ui::Command::HomeView); });
    }
}

void Application::notice_right_click(const ButtonChanged& change) {
    const ScreenPoint cursor = workspace_.controller().cursor();
    if (change.down) {
        right_press_ = cursor;
    } else if (workspace_.controller().dragging() && distance(cursor, right_press_) < ui::dp(3)) {
        if (const auto cell = tool_controller_.cell_under_cursor()) {
            interface_.offer_ground_menu(workspace_.dem().georeference.to_map(*cell));
        }
    }
}

void Application::route(const Event& event, bool escapable) {
    const bool over_panel = ImGui::GetIO().WantCaptureMouse;
    const bool has_terrain = workspace_.has_terrain();
    CameraController& controller = workspace_.controller();
    const auto on_button = [&](const ButtonChanged& change) {
        if (change.down) {
            interface_.give_keyboard_to_panel(false);
        }
        if (has_terrain && change.button == GLFW_MOUSE_BUTTON_RIGHT) {
            notice_right_click(change);
        }
        if (has_terrain && (!change.down || !over_panel) && !tool_controller_.takes(change)) {
            steer(controller, change);
        }
    };
    const auto on_cursor = [&](const CursorMoved& moved) {
        cursor_inside_ = true;
        const ScreenPoint position(moved.position.x - view_area_.origin.x,
                                   moved.position.y - view_area_.origin.y);
        if (!has_terrain || !tool_controller_.takes_cursor(position)) {
            controller.move_cursor(position);
        }
    };
    const auto on_scroll = [&](const Scrolled& wheel) {
        if (has_terrain && !over_panel) {
            controller.zoom(wheel.notches.y);
        }
    };
    const auto on_drop = [&](const FilesDropped& drop) {
        if (!model_.saving) {
            files_.open(drop.files, FileRole::ByContent);
        }
    };
    std::visit(Overloaded{on_button, on_cursor, on_scroll, on_drop,
                          [&](const CursorLeft&) { cursor_inside_ = false; },
                          [&](const KeyChanged& key) { route_key(key, escapable); },
                          [&](const CloseRequested&) { perform(ui::Command::Quit); }, [](const auto&) {}},
               event);
}

void Application::route_key(const KeyChanged& key, bool escapable) {
    // Not the modifiers: the desktop may keep the release of one that it has used.
    if (key.key < GLFW_KEY_LEFT_SHIFT || key.key > GLFW_KEY_RIGHT_SUPER) {
        keys_down_ = std::max(0, keys_down_ + (key.down ? 1 : -1));
    }
    const bool steerable = workspace_.has_terrain() && !escapable && !interface_.panel_has_keyboard();
    if (key.down && !escapable && key.modifiers == GLFW_MOD_ALT && key.name.size() == 1 &&
        ui::kMenuInitials.find(key.name) != std::string_view::npos) {
        interface_.open_menu(key.name[0]);
        return;
    }
    if ((!key.down || steerable) && steer(workspace_.controller(), key)) {
        return;
    }
    if (!key.down || (key.modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) != 0) {
        return;
    }

    if (key.key == GLFW_KEY_ESCAPE && !escapable) {
        escape();
        return;
    }
    const bool control = (key.modifiers & GLFW_MOD_CONTROL) != 0;
    const bool shift = control && (key.modifiers & GLFW_MOD_SHIFT) != 0;
    const auto action =
        ui::action_for(fmt::format("{}{}{}", control ? "Ctrl+" : "", shift ? "Shift+" : "", key.name));
    // A text field has an undo of its own.
    const auto is = [&](ui::Command command) {
        return action && std::holds_alternative<ui::Command>(*action) &&
               std::get<ui::Command>(*action) == command;
    };
    const bool anywhere =
        is(ui::Command::ToggleShortcuts) || (control && !is(ui::Command::Undo) && !is(ui::Command::Redo));
    if (action && (anywhere || !escapable)) {
        perform(*action);
    }
}

void Application::escape() {
    const bool idle = model_.error.empty() && !model_.loading && model_.touring == Motion::Still;
    if (interface_.panel_has_keyboard()) {
        interface_.give_keyboard_to_panel(false);
    } else if (interface_.tools().active && model_.error.empty()) {
        interface_.tools() = {};
    } else if (idle && interface_.showing_dock()) {
        interface_.close_dock();
    } else if (idle && workspace_.controller().walking()) {
        workspace_.controller().take_off();
    } else if (idle && interface_.hidden()) {
        perform(ui::Command::TogglePanels);
    } else if (idle && window_.full_screen()) {
        window_.toggle_full_screen();
    } else {
        perform(model_.error.empty() && model_.loading ? ui::Command::CancelLoading
                                                       : ui::Command::DismissMessage);
    }
}

void Application::run_panels() {
    const auto labels = [](auto... keys) {
        return fmt::format("{}", fmt::join(std::array{DesktopWindow::label_of(keys)...}, " "));
    };
    model_.fly_keys = labels(GLFW_KEY_W, GLFW_KEY_A, GLFW_KEY_S, GLFW_KEY_D);
    model_.climb_keys = labels(GLFW_KEY_Q, GLFW_KEY_E);
    model_.loading = workspace_.loading();

    const bool has_terrain = workspace_.has_terrain();
    model_.terrain = has_terrain ? &workspace_.terrain().terrain() : nullptr;
    model_.view = workspace_.controller().view();
    model_.collider = workspace_.controller().collider();
    model_.walking = workspace_.controller().walking();
    model_.tour_position = workspace_.controller().tour_position();
    model_.full_screen = window_.full_screen();

    ui::Actions actions;

    imgui_.begin_frame();
    view_area_ = interface_.draw(workspace_.scene(), model_, actions);
    ImGuiHost::end_frame();
    reporting_errors([&] {
        workspace_.controller().resize({view_area_.size.x, view_area_.size.y}, interface_.legend_margin());
    });
    for (const ui::Action& action : actions) {
        reporting_errors([&] { perform(action); });
    }
    files_.forget_cancelled();
}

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
        model_.confirmation = "Copied " + copied.description;
    };
    std::visit(Overloaded{[&](ui::Command command) { perform(command); },
                          [&](const ui::Open& open) { files_.open(open.files, open.role); },
                          [&](const ui::Relocate& found) { files_.relocate(found.file); },
                          [&](const ui::Save& request) { save(request); },
                          [&](const ui::Play& tour) { workspace_.play(tour.motion); },
                          [&](const ui::FlyTo& fly) { fly_to(fly.map, nullptr); },
                          [&](const ui::StandAt& stand) { fly_to(stand.map, &stand); }, edit, toggle_tool,
                          reload, go_to, seek, copy},
               action);
}

void Application::perform(ui::Command command) {
    using ui::Command;
    if (!ui::available(command, model_)) {
        return;
    }
    if (const bool edited = edit_scene(command); interface_.perform(command, model_) || edited) {
        if (command == Command::TogglePanels && interface_.hidden()) {
            model_.confirmation = "F9 brings the panels back.";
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
    case Command::OpenScene:
        files_.ask_for_files(FileRole::Scene);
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
            scene.picture.motion = scene.viewpoints.size() > 1 ? Motion::Flight : Motion::Turntable;
        });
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
        controller.face_north();
    } else if (command == ui::Command::FlyToCentre) {
        controller.fly_to_centre();
    } else {
        controller.fly_to(
            controller.camera_for(command == ui::Command::TopView ? ViewPreset::Top : ViewPreset::Home));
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
        controller.fly_closer(point);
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
        saver_.start_picture(request.file, request.quality);
        break;
    case ui::Document::ToolOutput:
        saver_.start_tool_output(interface_.tools().active.value(), request.file);
        break;
    }
    model_.saving = saver_.saving();
}

} // namespace relievo
