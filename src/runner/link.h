/* A running player, and requests to it. */
#ifndef RG_RUNNER_LINK_H
#define RG_RUNNER_LINK_H

#include "os/process.h"
#include "player/protocol.h"
#include "runner/runner.h"

typedef struct {
    rg_coprocess player;
    const char *program;
    rg_machine machine;
} rg_link;

/* Starts the runner's command and waits for it to describe itself. The runner must outlive the link.
   Close the link afterwards, whatever the result. */
bool rg_link_open(rg_link *link, const rg_runner *runner, rg_error *error);
/* A zeroed link may be closed too. */
void rg_link_close(rg_link *link);

bool rg_link_send(rg_link *link, rg_message_kind kind, const void *payload, size_t size, rg_error *error);
/* A reply of any whole number of elements. The player's own failure comes back as `error`. */
bool rg_link_receive(rg_link *link, rg_message_kind kind, size_t element_size, rg_message *reply,
                     rg_error *error);
/* Sends a request and copies a reply of exactly `reply_size` bytes. */
bool rg_link_ask(rg_link *link, rg_message_kind kind, const void *payload, size_t size, void *reply,
                 size_t reply_size, rg_error *error);

#endif
