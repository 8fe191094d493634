#pragma once

#include <string>

namespace relievo {

/// An OpenGL context that is current on this thread for as long as it lives. On Linux it comes from EGL and
/// needs no display. On Windows it is a hidden window's.
class OffscreenContext {
public:
    /// Prefers a GPU. Throws an Error if nothing offers OpenGL 3.3.
    OffscreenContext();
    ~OffscreenContext();
    OffscreenContext(const OffscreenContext&) = delete;
    OffscreenContext& operator=(const OffscreenContext&) = delete;

    using Function = void (*)();
    [[nodiscard]] static Function find_function(const char* name);

private:
    void* display_ = nullptr; ///< Or the window.
    void* context_ = nullptr;
};

/// What to tell a user whose window cannot have OpenGL 3.3.
[[nodiscard]] std::string no_opengl_message();

} // namespace relievo
