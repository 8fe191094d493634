#pragma once

#include "gl/context.hpp"
#include "platform/offscreen_context.hpp"

namespace relievo {

/// OpenGL, ready to use on this thread with no window on show.
class HeadlessContext {
public:
    HeadlessContext() { gl::load(OffscreenContext::find_function); }

private:
    OffscreenContext context_;
};

} // namespace relievo
