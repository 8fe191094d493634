// The first half of a turn of the loop: from events, through the panels, to actions.
#include "app/application.hpp"

#include "core/text.hpp"
#include "scene/options.hpp"
#include "scene/scene_file.hpp"
#include "ui/commands.hpp"
#include "ui/versions.hpp"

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
            status_.confirmation.clear();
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
        route(event, escapable);
        if (!is_move) {
            run_panels();
            run_panels();
            record_history();
        }
    }
}

void Application::route(const Event& event, bool escapable) {
    const bool over_panel = ImGui::GetIO().WantCaptureMouse;
    const auto on_button = [&](const ButtonChanged& change) {
        if (change.down) {
            interface_.give_keyboard_to_panel(false);
        }
        if (terrain_ && (!change.down || !over_panel) && !tool_takes(change)) {
            controls_.on_button(change, arena());
        }
    };
    const auto on_cursor = [&](const CursorMoved& moved) {
        cursor_inside_ = true;
        if (terrain_ && !tool_takes(moved)) {
            controls_.on_cursor(moved, arena());
        }
    };
    const auto on_scroll = [&](const Scrolled& wheel) {
        if (terrain_ && !over_panel) {
            controls_.on_scroll(wheel, arena());
        }
    };
    std::visit(Overloaded{on_button, on_cursor, on_scroll, [&](const CursorLeft&) { cursor_inside_ = false; },
                          [&](const KeyChanged& key) { route_key(key, escapable); },
                          [&](const FilesDropped& drop) { open(drop.files, ui::Role::ByContent); },
                          [&](const CloseRequested&) { perform(ui::Command::Quit); }, [](const auto&) {}},
               event);
}

void Application::route_key(const KeyChanged& key, bool escapable) {
    // Not the modifiers: the desktop may keep the release of one that it has used.
    if (key.key < GLFW_KEY_LEFT_SHIFT || key.key > GLFW_KEY_RIGHT_SUPER) {
        keys_down_ = std::max(0, keys_down_ + (key.down ? 1 : -1));
    }
    const bool steerable = terrain_ && !escapable && !interface_.panel_has_keyboard();
    if ((!key.down || steerable) && controls_.on_key(key)) {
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
    } else if (interface_.tools().active && status_.error.empty()) {
        interface_.tools() = {};
    } else {
        perform(status_.error.empty() && status_.loading ? ui::Command::CancelLoading
                                                         : ui::Command::DismissMessage);
    }
}

void Application::run_panels() {
    const auto labels = [](auto... keys) {
        return fmt::format("{}", fmt::join(std::array{DesktopWindow::label_of(keys)...}, " "));
    };
    status_.fly_keys = labels(GLFW_KEY_W, GLFW_KEY_A, GLFW_KEY_S, GLFW_KEY_D);
    status_.climb_keys = labels(GLFW_KEY_Q, GLFW_KEY_E);

    status_.prospect = terrain_ ? std::optional(prospect()) : std::nullopt;
    const bool was_orthographic = scene_.orthographic;
    ui::Actions actions;
    imgui_.begin_frame();
    const ui::Area view_area = interface_.draw({scene_, status_, actions});
    ImGuiHost::end_frame();
    // The camera follows at once, because the next event may aim it at the terrain.
    if (terrain_) {
        Arena before = arena();
        before.orthographic = was_orthographic;
        view_area_ = view_area;
        terrain_->set_relief(scene_.relief);
        controls_.follow(before, arena());
        carry_viewpoints(before, arena());
    }
    for (const ui::Action& action : actions) {
        std::visit([this](const auto& each) { perform(each); }, action);
    }
}

void Application::perform(const ui::OpenTypedPath& typed) {
    open({typed_path(typed.text)}, typed.role);
}

void Application::perform(const ui::OpenRecent& recent) {
    open(preferences_.recent.at(recent.index), ui::Role::Dem);
}

void Application::perform(ui::Command command) {
    using ui::Command;
    if (status_.saving && command != Command::CancelSaving && command != Command::Quit) {
        return;
    }
    if (interface_.perform(command, scene_)) {
        return;
    }
    switch (command) {
    case Command::OpenDem:
        ask_for_files(ui::Role::Dem);
        break;
    case Command::OpenTexture:
        ask_for_files(ui::Role::Texture);
        break;
    case Command::OpenFolder:
        ask_for_files(ui::Role::ByContent);
        break;
    case Command::OpenOverlay:
        ask_for_files(ui::Role::Overlay);
        break;
    case Command::CancelTools:
        inspector_.cancel();
        preview_.cancel();
        break;
    case Command::Reread:
        status_.error.clear();
        opener_.reread(scene_.sources);
        status_.loading = opener_.loading();
        break;
    case Command::OpenSample:
        opener_.open_sample();
        break;
    case Command::SwapFiles:
        opener_.swap();
        break;
    case Command::RemoveTexture:
        opener_.remove_texture();
        break;
    case Command::CancelLoading:
        opener_.cancel();
        break;
    case Command::Browse:
        if (const ui::FileSheet* sheet = interface_.open_sheet()) {
            save_dialog_.start([file = sheet->file(), to_open = lost_.has_value()](const Progress& progress) {
                return choose_file(file, to_open, progress);
            });
        }
        break;
    case Command::CancelSaving:
        end_recording();
        break;
    case Command::CopyCamera:
        perform(ui::Copy{camera_flag(controls_.camera()), camera_flag(controls_.camera())});
        break;
    case Command::DismissMessage:
        controls_.stop();
        status_.warnings_dismissed = status_.error.empty();
        status_.error.clear();
        break;
    case Command::Quit:
        end_recording();
        unless_work_is_lost([this] { window_.close(); });
        break;
    case Command::OpenScene:
        ask_for_files(ui::Role::Scene);
        break;
    case Command::SaveScene:
    case Command::SaveAndGoOn:
    case Command::Discard:
    case Command::Undo:
    case Command::Redo:
        if (terrain_) {
            reporting_errors([&] { perform_on_scene(command); });
        }
        break;
    default:
        move_camera(command);
    }
}

void Application::perform(const ui::Copy& copy) {
    ImGui::SetClipboardText(copy.text.c_str());
    status_.confirmation = "Copied " + copy.description;
}

void Application::move_camera(ui::Command command) {
    if (!terrain_) {
        return;
    }
    const Arena here = arena();
    if (command == ui::Command::ToggleOrthographic) {
        scene_.orthographic = !scene_.orthographic;
        controls_.follow(here, arena());
    } else if (command == ui::Command::FaceNorth) {
        controls_.face_north(here);
    } else if (command == ui::Command::FlyToCentre) {
        controls_.fly_to_centre(here);
    } else {
        const ViewPreset preset = command == ui::Command::TopView ? ViewPreset::Top : ViewPreset::Home;
        controls_.fly_to(here.view(preset));
    }
}

void Application::ask_for_files(ui::Role role) {
    dialog_.start(
        [role, folder = folder_](const Progress& progress) { return choose_files(role, folder, progress); });
}

void Application::open(std::vector<std::filesystem::path> files, ui::Role role) {
    if (status_.saving) {
        return;
    }
    status_.error.clear();
    if (const auto scene = std::ranges::find_if(files, is_scene_file);
        scene != files.end() || role == ui::Role::Scene) {
        reporting_errors([&] {
            const std::filesystem::path file = scene != files.end() ? *scene : files.front();
            unless_work_is_lost([this, file, scene = read_scene(file)] { open_scene(scene, file); });
        });
        return;
    }
    Paths& overlays = scene_.inspection.overlays;
    for (const auto& file : role == ui::Role::Overlay ? std::exchange(files, {}) : take_overlays(files)) {
        awaited_overlays_.push_back(file);
        if (std::ranges::count(overlays, file) == 0) {
            overlays.push_back(file);
        }
    }
    if (!files.empty()) {
        opener_.open(std::move(files), role);
    }
}

} // namespace relievo
