/* A frame that stays prepared, here or in a player, so that the replays of several can be interleaved. */
#ifndef RG_RUNNER_SESSION_H
#define RG_RUNNER_SESSION_H

#include "runner/link.h"

typedef struct {
    rg_prepared prepared;
    double compile_seconds; /* that opening it spent on machine code */
    rg_link link;           /* in a player */
    rg_playback playback;   /* in this process */
} rg_session;

/* A runner for any program that serves the player's protocol. `words` ends with NULL. */
bool rg_runner_for_program(const char *const *words, rg_pipeline pipeline, rg_runner *runner,
                           rg_error *error);

/* A runner for the user's --runner, whatever this process could run itself, and what answers there. Where
   the command needs a player of ours, `pipeline` chooses between the Arm one and this machine's. */
bool rg_runner_for_command(const char *command, rg_pipeline pipeline, rg_runner *runner, rg_machine *machine,
                           rg_error *error);

/* The runner and the frame must outlive the session. Close it afterwards, whatever the result. */
bool rg_session_open(rg_session *session, const rg_runner *runner, const rg_frame *frame, uint32_t threads,
                     rg_error *error);
/* For a frame file that only the player needs to understand. */
bool rg_session_open_file(rg_session *session, const rg_runner *runner, const void *bytes, size_t size,
                          uint32_t threads, rg_error *error);
/* For something other than our rasterizer, in this process. */
bool rg_session_open_backend(rg_session *session, const rg_backend *backend, const rg_frame *frame,
                             rg_error *error);
/* A zeroed session may be closed too. */
void rg_session_close(rg_session *session);

/* See the rg_playback functions of the same names. */
bool rg_session_time(rg_session *session, uint32_t count, rg_measurement *measured, rg_error *error);
bool rg_session_count(rg_session *session, rg_measurement *measured, rg_error *error);
bool rg_session_pixels(rg_session *session, uint8_t *pixels, rg_error *error);

#endif
