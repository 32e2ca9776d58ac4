/* Another program as the renderer: the command of `check --renderer`. */
#ifndef RG_GATE_EXTERNAL_H
#define RG_GATE_EXTERNAL_H

#include "gate/judge.h"
#include "os/scratch.h"

enum { RG_UNSUPPORTED_STATUS = 77 };

typedef struct {
    char **words;
    rg_scratch scratch;
    double seconds;
} rg_external;

/* Close it whatever the result. */
bool rg_external_open(const char *command, double seconds, rg_external *renderer, rg_error *error);
void rg_external_close(rg_external *renderer);

/* Without a picture, `result` is failed or unsupported. Free the picture either way. */
bool rg_external_draw(const rg_external *renderer, const rg_frame *frame, rg_picture *picture,
                      rg_result *result);

#endif
