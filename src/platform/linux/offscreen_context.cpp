#include "platform/offscreen_context.hpp"

#include "core/error.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <span>

namespace relievo {
namespace {

/// Makes it current. EGL_NO_CONTEXT on failure.
EGLContext context_on(EGLDisplay display) {
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) {
        return EGL_NO_CONTEXT;
    }
    constexpr std::array<EGLint, 5> kConfig{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                            EGL_OPENGL_BIT, EGL_NONE};
    constexpr std::array<EGLint, 7> kContext{EGL_CONTEXT_MAJOR_VERSION,
                                             3,
                                             EGL_CONTEXT_MINOR_VERSION,
                                             3,
                                             EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                             EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                             EGL_NONE};
    EGLConfig config = nullptr;
    EGLint configs = 0;
    eglBindAPI(EGL_OPENGL_API);
    eglChooseConfig(display, kConfig.data(), &config, 1, &configs);
    EGLContext context =
        configs > 0 ? eglCreateContext(display, config, EGL_NO_CONTEXT, kContext.data()) : EGL_NO_CONTEXT;
    if (context == EGL_NO_CONTEXT ||
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE) {
        eglTerminate(display);
        return EGL_NO_CONTEXT;
    }
    return context;
}

} // namespace

OffscreenContext::OffscreenContext() {
    const auto try_display = [this](EGLDisplay display) {
        display_ = display;
        context_ = context_on(display);
        return context_ != EGL_NO_CONTEXT;
    };
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (const auto query =
            reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"))) {
        query(static_cast<EGLint>(devices.size()), devices.data(), &count);
    }
    // Mesa lists its software device last.
    for (EGLDeviceEXT device : std::span(devices).first(count)) {
        if (try_display(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr))) {
            return;
        }
    }
    if (!try_display(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr))) {
        throw Error(tr("Relievo needs OpenGL 3.3, which no EGL driver on this machine offers."));
    }
}

OffscreenContext::~OffscreenContext() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
    eglTerminate(display_);
}

OffscreenContext::Function OffscreenContext::find_function(const char* name) {
    return eglGetProcAddress(name);
}

std::string no_opengl_message() {
    return tr("Relievo needs OpenGL 3.3, which this display's graphics driver does not offer.");
}

} // namespace relievo
