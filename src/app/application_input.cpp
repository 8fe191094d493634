// The first half of a turn of the loop: from events, through the panels, to actions.
#include "app/application.hpp"
#include "app/camera_input.hpp"
#include "ui/commands.hpp"
#include "ui/widgets/imgui_compat.hpp"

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
            Paths files; // A browser drops URLs.
            std::ranges::transform(drop.files, std::back_inserter(files), input_path);
            files_.open(std::move(files), FileRole::ByContent);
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

} // namespace relievo
