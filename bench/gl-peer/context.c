#include "peer.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdio.h>
#include <stdlib.h>

/* Mesa reads these when it starts. With no worker, llvmpipe draws on the calling thread. */
static void choose_llvmpipe(uint32_t threads)
{
    char workers[16];
    snprintf(workers, sizeof workers, "%u", threads > 1 ? threads : 0);
    setenv("LP_NUM_THREADS", workers, true);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", false);
    setenv("GALLIUM_DRIVER", "llvmpipe", false);
}

bool rg_gl_start(uint32_t threads, rg_error *error)
{
    if (eglGetCurrentContext() != EGL_NO_CONTEXT)
        return rg_fail(error, RG_ERROR_INPUT, "the GL peer prepares one frame in each process");
    choose_llvmpipe(threads);
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API))
        return rg_fail(error, RG_ERROR_SYSTEM, "cannot open a surfaceless EGL display (error 0x%x)",
                       (unsigned)eglGetError());
    const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
    if (context == EGL_NO_CONTEXT || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        return rg_fail(error, RG_ERROR_SYSTEM, "cannot create an OpenGL 4.5 context (error 0x%x)",
                       (unsigned)eglGetError());
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glFrontFace(GL_CW);
    glDisable(GL_DITHER);
    glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, GL_LOWER_LEFT);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    return true;
}

GLuint rg_gl_create_buffer(const void *bytes, size_t size)
{
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    glNamedBufferData(buffer, (GLsizeiptr)size, bytes, GL_STATIC_DRAW);
    return buffer;
}
