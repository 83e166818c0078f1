#include "render/headless_context.h"

#include "core/fail.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <vector>

namespace scree {
namespace {

/// ./run installs a Mesa of its own only where the system has no driver. EGL lists its drivers once, so
/// this must come before its first call.
void offer_spare_mesa() {
    const std::filesystem::path prefix = SCREE_SPARE_MESA;
    const auto manifest = prefix / "share/glvnd/egl_vendor.d/50_mesa.json";
    std::error_code ignored;
    if (!std::filesystem::exists(manifest, ignored) || std::getenv("__EGL_VENDOR_LIBRARY_DIRS"))
        return;
    // The manifest names the library without its folder, which finds it only if it is already loaded.
    if (dlopen((prefix / "lib/libEGL_mesa.so.0").c_str(), RTLD_LAZY) != nullptr)
        setenv("__EGL_VENDOR_LIBRARY_FILENAMES", manifest.c_str(), 0);
}

/// Mesa's surfaceless platform, then each device, which is how NVIDIA's driver works without a display.
std::vector<EGLDisplay> candidate_displays() {
    std::vector displays{eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr)};
    const auto query = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (query && query(devices.size(), devices.data(), &count) == EGL_TRUE)
        for (EGLint i = 0; i < count; ++i)
            displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
    return displays;
}

} // namespace

Result<HeadlessContext> HeadlessContext::create() {
    offer_spare_mesa();
    for (EGLDisplay display : candidate_displays()) {
        if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE)
            continue;
        // The core profile is the default.
        constexpr std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 1,
                                                EGL_NONE};
        eglBindAPI(EGL_OPENGL_API);
        HeadlessContext context(display,
                                eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data()));
        if (context.context_ &&
            eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context.context_) == EGL_TRUE)
            return context;
    }
    return fail(ErrorCode::system, "cannot draw: no EGL driver offers OpenGL 4.1. Install Mesa (on Debian "
                                   "and Ubuntu, libegl-mesa0 and libgl1-mesa-dri) or your GPU's driver");
}

HeadlessContext::~HeadlessContext() {
    if (!context_)
        return;
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

} // namespace scree
