/* Another program as the renderer: the command of `check --renderer`. */
#ifndef RG_GATE_OUTSIDER_H
#define RG_GATE_OUTSIDER_H

#include "gate/judge.h"

enum { RG_UNSUPPORTED_STATUS = 77 };

typedef struct {
    char **words;
    char *scratch;
    double seconds;
} rg_outsider;

/* Close it whatever the result. */
bool rg_outsider_open(const char *command, double seconds, rg_outsider *outsider, rg_error *error);
void rg_outsider_close(rg_outsider *outsider);

/* Without a picture, `result` is failed or unsupported. Free the picture either way. */
bool rg_outsider_draw(const rg_outsider *outsider, const rg_frame *frame, rg_picture *picture,
                      json_t *result);

#endif
