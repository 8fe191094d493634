#include "app/imgui_host.hpp"

#include "text/fonts.hpp"
#include "ui/widgets/imgui_compat.hpp"
#include "ui/widgets/theme.hpp"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <limits>

namespace relievo {

ImGuiHost::ImGuiHost(const DesktopWindow& window) : window_(&window) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink = false; // Blinking would keep the loop awake.
#if RELIEVO_IMGUI_EVENTS
    io.ConfigInputTrickleEventQueue = false; // The application already runs a frame for each change.
#endif
    ImGui_ImplGlfw_InitForOpenGL(window.handle(), false);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

ImGuiHost::~ImGuiHost() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void ImGuiHost::feed(const Event& event) {
    GLFWwindow* handle = window_->handle();
    const auto on_key = [&](const KeyChanged& key) {
        // Ctrl+C and its kin go by letter. GLFW's codes for letters are their capitals.
        const bool letter = key.name.size() == 1 && key.name[0] >= 'A' && key.name[0] <= 'Z';
        const int by_letter = letter && !RELIEVO_IMGUI_EVENTS ? key.name[0] : key.key;
        ImGui_ImplGlfw_KeyCallback(handle, key.key == GLFW_KEY_KP_ENTER ? GLFW_KEY_ENTER : by_letter,
                                   key.scancode, key.down ? GLFW_PRESS : GLFW_RELEASE, key.modifiers);
        // The event of a modifier's own key may tell the state before it.
        const auto held = [&](int bit, int left, int right) {
            return key.key == left || key.key == right ? key.down : (key.modifiers & bit) != 0;
        };
        control_ = held(GLFW_MOD_CONTROL, GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL);
        shift_ = held(GLFW_MOD_SHIFT, GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT);
    };
    const auto on_button = [&](const ButtonChanged& change) {
        if (change.button < std::ssize(buttons_)) {
            buttons_[change.button] = change.down;
        }
        control_ = (change.modifiers & GLFW_MOD_CONTROL) != 0;
        shift_ = (change.modifiers & GLFW_MOD_SHIFT) != 0;
    };
    std::visit(Overloaded{[&](const CursorMoved& moved) { cursor_ = moved.position; },
                          [&](const CursorLeft&) {
                              if (std::ranges::count(buttons_, true) == 0) {
                                  cursor_ = glm::vec2(std::numeric_limits<float>::lowest());
                              }
                          },
                          [&](const Scrolled& wheel) {
                              ImGui_ImplGlfw_ScrollCallback(handle, wheel.notches.x, wheel.notches.y);
                          },
                          [&](const TextTyped& text) { ImGui_ImplGlfw_CharCallback(handle, text.codepoint); },
                          on_key, on_button, [](const auto&) {}},
               event);
}

void ImGuiHost::prepare_glyphs(std::string_view text) {
    constexpr std::size_t kMaxRare = 4000; // What fits a texture.
    for (const char32_t character : code_points(text)) {
        if (ui::is_rare(character) && rare_characters_.size() < kMaxRare &&
            rare_characters_.insert(character).second) {
            themed_for_ = {};
        }
    }
}

void ImGuiHost::begin_frame() {
    if (std::exchange(language_, &current_language()) != language_) {
        std::ranges::for_each(languages(), [&](const Language& each) { prepare_glyphs(each.name); });
        std::ranges::for_each(language_->messages,
                              [&](const Language::Message& each) { prepare_glyphs(each.forms); });
    }
    if (const glm::vec2 wanted(window_->scale(), window_->density()); wanted != themed_for_) {
        themed_for_ = wanted;
        ui::apply_theme(wanted.x, wanted.y, rare_characters_);
#if !RELIEVO_IMGUI_LOADS_GLYPHS
        // Only the fonts: the back end of 1.86 cannot draw again once its buffers have been destroyed.
        ImGui_ImplOpenGL3_NewFrame();
        ImGui_ImplOpenGL3_DestroyFontsTexture();
        ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
    }
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();

    // The back end has just polled the mouse and the modifiers, which are ahead of the queue. Put back what
    // they were. The panels have no use for Alt or Super, which stick when the desktop keeps their release.
    ImGuiIO& io = ImGui::GetIO();
#if RELIEVO_IMGUI_EVENTS
    io.AddKeyEvent(ImGuiMod_Ctrl, control_);
    io.AddKeyEvent(ImGuiMod_Shift, shift_);
    io.AddKeyEvent(ImGuiMod_Alt, false);
    io.AddKeyEvent(ImGuiMod_Super, false);
    io.AddMousePosEvent(cursor_.x, cursor_.y);
    for (int button = 0; button < std::ssize(buttons_); ++button) {
        io.AddMouseButtonEvent(button, buttons_[button]);
    }
#else
    io.KeyCtrl = control_;
    io.KeyShift = shift_;
    io.KeyAlt = io.KeySuper = false;
    io.MousePos = {cursor_.x, cursor_.y};
    std::ranges::copy(buttons_, std::begin(io.MouseDown));
#endif
    ImGui::NewFrame();
}

void ImGuiHost::end_frame() {
    ImGui::Render();
}

} // namespace relievo
