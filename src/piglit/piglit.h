/* Running a shader test: its commands are recorded as a frame, and its probes are left to be judged. */
#ifndef RG_PIGLIT_PIGLIT_H
#define RG_PIGLIT_PIGLIT_H

#include "piglit/probe.h"
#include "piglit/require.h"

enum {
    RG_PIGLIT_VERTICES = 1 << 20,      /* in one draw */
    RG_PIGLIT_VARIANTS = 256,          /* of the program, for different state */
    RG_PIGLIT_PROBED_PIXELS = 1 << 30, /* in all */
    RG_PIGLIT_SHEET_PIXELS = 1 << 26,
};

typedef struct {
    const char *path;
    size_t bytes; /* the limit of each frame */
    const rg_piglit_script *script;
    rg_piglit_context context;
} rg_piglit_request;

typedef struct {
    char *text; /* NULL for none */
    uint32_t line;
} rg_piglit_remark;

/* What a test asserts. */
typedef struct rg_piglit_checks {
    RG_ARRAY(rg_piglit_probe) probes;
    /* NULL if the probes can be judged on the window as it ends. Otherwise this frame does the same draws
       off the screen, and its picture is a sheet of the final window and of what each probe saw at its
       moment. */
    rg_frame *sheet;
    bool expects_link_success;
    rg_piglit_remark link_error; /* if the test expects one, and there was one */
    rg_piglit_remark warning;    /* the first */
    rg_piglit_fault_kind fault;  /* for the caller to note why there is no frame */
} rg_piglit_checks;

/* Returns the frame whose picture is the window, or NULL. Free `checks` whatever the result. */
rg_frame *rg_piglit_record(const rg_piglit_request *request, rg_piglit_checks *checks,
                           rg_piglit_fault *fault);
void rg_piglit_checks_free(rg_piglit_checks *checks);

#endif
