#include "platform/offscreen_context.hpp"

#include "core/error.hpp"
#include "platform/windows/win32.hpp"

#include <GL/gl.h>
#include <GL/wglext.h>

#include <array>

namespace relievo {
namespace {

/// Makes it current. Null on failure.
HGLRC core_context(HDC device) {
    const PIXELFORMATDESCRIPTOR format{.nSize = sizeof(PIXELFORMATDESCRIPTOR),
                                       .nVersion = 1,
                                       .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
                                       .iPixelType = PFD_TYPE_RGBA,
                                       .cColorBits = 24};
    SetPixelFormat(device, ChoosePixelFormat(device, &format), &format);
    // Only a context of the old kind can tell where the function that makes the new kind is.
    HGLRC legacy = wglCreateContext(device);
    wglMakeCurrent(device, legacy);
    const auto create = reinterpret_cast<PFNWGLCREATECONTEXTATTRIBSARBPROC>(
        OffscreenContext::find_function("wglCreateContextAttribsARB"));
    constexpr std::array kWanted{
        WGL_CONTEXT_MAJOR_VERSION_ARB,    3, WGL_CONTEXT_MINOR_VERSION_ARB, 3, WGL_CONTEXT_PROFILE_MASK_ARB,
        WGL_CONTEXT_CORE_PROFILE_BIT_ARB, 0};
    HGLRC context = create != nullptr ? create(device, nullptr, kWanted.data()) : nullptr;
    wglMakeCurrent(device, context);
    wglDeleteContext(legacy);
    return context;
}

} // namespace

OffscreenContext::OffscreenContext() {
    const WNDCLASSW kind{
        .style = CS_OWNDC, .lpfnWndProc = DefWindowProcW, .lpszClassName = L"RelievoOffscreen"};
    RegisterClassW(&kind);
    HWND window =
        CreateWindowW(kind.lpszClassName, L"", WS_POPUP, 0, 0, 1, 1, nullptr, nullptr, nullptr, nullptr);
    display_ = window;
    context_ = core_context(GetDC(window));
    if (context_ == nullptr) {
        DestroyWindow(window);
        throw Error(no_opengl_message());
    }
}

OffscreenContext::~OffscreenContext() {
    wglMakeCurrent(nullptr, nullptr);
    wglDeleteContext(static_cast<HGLRC>(context_));
    DestroyWindow(static_cast<HWND>(display_));
}

OffscreenContext::Function OffscreenContext::find_function(const char* name) {
    const PROC extension = wglGetProcAddress(name); // It has none of the functions of OpenGL 1.1.
    return reinterpret_cast<Function>(
        extension != nullptr ? extension : GetProcAddress(GetModuleHandleW(L"opengl32"), name));
}

std::string no_opengl_message() {
    return tr(
        "Relievo needs OpenGL 3.3, which this computer's graphics driver does not offer. Install the "
        "latest "
        "driver from the maker of its graphics card: Intel, AMD or NVIDIA. With no card, as in a virtual "
        "machine, put the files of Mesa's software OpenGL for Windows beside relievo.exe.");
}

} // namespace relievo
