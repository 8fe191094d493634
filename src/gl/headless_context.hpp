#pragma once

namespace relievo {

/// An OpenGL context with no window or display, through EGL. Current on this thread for as long as it lives.
class HeadlessContext {
public:
    /// Prefers a GPU, and falls back on the CPU. Throws an Error if neither offers OpenGL 3.3.
    HeadlessContext();
    ~HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;

private:
    bool try_display(void* display);

    void* display_ = nullptr;
    void* context_ = nullptr;
};

} // namespace relievo
