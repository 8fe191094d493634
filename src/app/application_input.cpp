// The first half of a turn of the loop: from events, through the panels, to actions.
#include "app/application.hpp"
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

void Application::route(const Event& event, bool escapable) {
    const bool over_panel = ImGui::GetIO().WantCaptureMouse;
    const bool has_terrain = workspace_.has_terrain();
    CameraControls& controls = workspace_.controls();
    const auto on_button = [&](const ButtonChanged& change) {
        if (change.down) {
            interface_.give_keyboard_to_panel(false);
        }
        if (has_terrain && (!change.down || !over_panel) && !tool_controller_.takes(change)) {
            controls.on_button(change, workspace_.arena());
        }
    };
    const auto on_cursor = [&](const CursorMoved& moved) {
        cursor_inside_ = true;
        if (has_terrain && !tool_controller_.takes(moved)) {
            controls.on_cursor(moved, workspace_.arena());
        }
    };
    const auto on_scroll = [&](const Scrolled& wheel) {
        if (has_terrain && !over_panel) {
            controls.on_scroll(wheel, workspace_.arena());
        }
    };
    const auto on_drop = [&](const FilesDropped& drop) {
        if (!model_.saving) {
            files_.open(drop.files, ui::FileRole::ByContent);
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
    if ((!key.down || steerable) && workspace_.controls().on_key(key)) {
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
    const auto command =
        ui::command_for(fmt::format("{}{}{}", control ? "Ctrl+" : "", shift ? "Shift+" : "", key.name));
    // A text field has an undo of its own.
    const bool anywhere = command == ui::Command::ToggleShortcuts ||
                          (control && command != ui::Command::Undo && command != ui::Command::Redo);
    if (command && (anywhere || !escapable)) {
        perform(*command);
    }
}

void Application::escape() {
    if (interface_.panel_has_keyboard()) {
        interface_.give_keyboard_to_panel(false);
    } else if (interface_.tools().active && model_.error.empty()) {
        interface_.tools() = {};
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
    model_.loading = workspace_.opener().loading();

    const bool has_terrain = workspace_.has_terrain();
    model_.terrain = has_terrain ? &workspace_.terrain().terrain() : nullptr;
    model_.prospect = has_terrain ? std::optional(tool_controller_.prospect()) : std::nullopt;

    ui::Actions actions;
    const Units units = workspace_.scene().look.units;
    imgui_.begin_frame();
    view_area_ = interface_.draw({workspace_.scene(), model_, actions});
    ImGuiHost::end_frame();
    if (workspace_.scene().look.units != units) {
        chosen_units_ = workspace_.scene().look.units;
    }
    // The camera follows at once, because the next event may aim it at the terrain.
    reporting_errors([&] {
        workspace_.set_picture({view_area_.origin.x, view_area_.origin.y},
                               {view_area_.size.x, view_area_.size.y});
    });
    for (const ui::Action& action : actions) {
        reporting_errors([&] { perform(action); });
    }
    files_.forget_cancelled();
}

void Application::perform(const ui::Action& action) {
    const auto go_to = [&](const ui::GoTo& go) {
        workspace_.controls().fly_to(
            workspace_.arena().view(workspace_.scene().viewpoints.at(go.index).viewpoint));
    };
    const auto copy = [&](const ui::Copy& copied) {
        ImGui::SetClipboardText(copied.text.c_str());
        model_.confirmation = "Copied " + copied.description;
    };
    std::visit(Overloaded{[&](ui::Command command) { perform(command); },
                          [&](const ui::Open& open) { files_.open(open.files, open.role); },
                          [&](const ui::Relocate& found) { files_.relocate(found.file); },
                          [&](const ui::Save& request) { save(request); },
                          [&](const ui::Play& tour) { play(tour.motion); },
                          [&](const ui::FlyTo& fly) { tool_controller_.fly_to(fly); }, go_to, copy},
               action);
}

void Application::perform(ui::Command command) {
    using ui::Command;
    if (!ui::available(command, model_) || interface_.perform(command, workspace_.scene())) {
        return;
    }
    Opener& opener = workspace_.opener();
    switch (command) {
    case Command::OpenDem:
        files_.ask_for_files(ui::FileRole::Dem);
        break;
    case Command::OpenTexture:
        files_.ask_for_files(ui::FileRole::Texture);
        break;
    case Command::OpenFolder:
        files_.ask_for_files(ui::FileRole::ByContent);
        break;
    case Command::OpenOverlay:
        files_.ask_for_files(ui::FileRole::Overlay);
        break;
    case Command::OpenScene:
        files_.ask_for_files(ui::FileRole::Scene);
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
        opener.open_sample();
        break;
    case Command::SwapFiles:
        opener.swap();
        break;
    case Command::RemoveTexture:
        opener.remove_texture();
        break;
    case Command::CancelLoading:
        opener.cancel();
        break;
    case Command::CancelTools:
        tool_controller_.cancel();
        break;
    case Command::CancelSaving:
        saver_.cancel();
        break;
    case Command::Reread:
        model_.error.clear();
        workspace_.reread();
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
        workspace_.controls().stop();
        model_.warnings_dismissed |= model_.error.empty();
        model_.error.clear();
        break;
    case Command::Quit:
        files_.ask_about(workspace_.unsaved_anywhere(), [this] { window_.close(); });
        break;
    default:
        move_camera(command);
    }
}

void Application::move_camera(ui::Command command) {
    CameraControls& controls = workspace_.controls();
    const Arena arena = workspace_.arena();
    if (command == ui::Command::CopyCamera) {
        const std::string flag = camera_flag(controls.camera());
        perform(ui::Copy{flag, flag});
    } else if (command == ui::Command::FaceNorth) {
        controls.face_north(arena);
    } else if (command == ui::Command::FlyToCentre) {
        controls.fly_to_centre(arena);
    } else {
        controls.fly_to(arena.view(command == ui::Command::TopView ? ViewPreset::Top : ViewPreset::Home));
    }
}

void Application::play(Motion motion) {
    CameraControls& controls = workspace_.controls();
    controls.stop();
    if (motion != Motion::Still) {
        Scene scene = workspace_.scene();
        scene.picture.motion = motion;
        const Arena arena = workspace_.arena();
        controls.play(tour_of(scene, controls.camera(), arena.collider, arena.aspect()),
                      Seconds(scene.picture.seconds));
    }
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
    case ui::Document::Export:
        saver_.start_export(request.file);
        break;
    case ui::Document::Profile:
        saver_.start_profile(request.file);
        break;
    case ui::Document::Viewshed:
        saver_.start_viewshed(request.file);
        break;
    }
    model_.saving = saver_.saving();
}

} // namespace relievo
