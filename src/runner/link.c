#include "runner/link.h"

#include "os/path.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

enum { START_SECONDS = 60, EXIT_SECONDS = 2 };

static bool start(rg_link *link, const rg_runner *runner, rg_error *error)
{
    char *path = rg_find_program(runner->words);
    if (!path)
        return rg_fail(error, RG_ERROR_UNAVAILABLE, "cannot start %s: no such program", runner->words);
    free(path);
    const char **arguments = calloc(runner->word_count + 1, sizeof *arguments);
    const char *word = runner->words;
    for (uint32_t i = 0; arguments && i < runner->word_count; i++, word += strlen(word) + 1)
        arguments[i] = word;
    bool started = arguments ? rg_coprocess_start(&link->player, arguments, error) : rg_fail_memory(error);
    free(arguments);
    return started;
}

static bool becomes_readable(int socket, int milliseconds)
{
    struct pollfd wanted = {.fd = socket, .events = POLLIN};
    int ready;
    do
        ready = poll(&wanted, 1, milliseconds);
    while (ready < 0 && errno == EINTR);
    return ready > 0;
}

/* Turns a failure of the stream into what became of the player. */
static bool lose(rg_link *link, rg_error *error)
{
    if (error->code == RG_ERROR_MEMORY)
        return false;
    if (error->code != RG_ERROR_SYSTEM)
        return rg_fail(error, RG_ERROR_SYSTEM, "%s: %s", link->program, error->message);
    rg_process_result ending = rg_coprocess_stop(&link->player, EXIT_SECONDS);
    if (ending.signal)
        return rg_fail(error, RG_ERROR_SYSTEM, "%s was ended by signal %d (%s)", link->program, ending.signal,
                       strsignal(ending.signal));
    return rg_fail(error, RG_ERROR_SYSTEM, "%s exited with status %d before it answered", link->program,
                   ending.status);
}

static bool refuse_reply(const rg_link *link, rg_error *error)
{
    return rg_fail(error, RG_ERROR_SYSTEM, "%s gave a reply that does not fit the request", link->program);
}

bool rg_link_send(rg_link *link, rg_message_kind kind, const void *payload, size_t size, rg_error *error)
{
    if (!rg_coprocess_is_open(&link->player))
        return rg_fail(error, RG_ERROR_SYSTEM, "%s has ended", link->program);
    return rg_message_send(link->player.socket, kind, payload, size, error) || lose(link, error);
}

bool rg_link_receive(rg_link *link, rg_message_kind kind, size_t element_size, rg_message *reply,
                     rg_error *error)
{
    if (!rg_message_receive(link->player.socket, reply, error))
        return lose(link, error);
    if (reply->kind == kind && reply->size % element_size == 0)
        return true;
    if (reply->kind == RG_MESSAGE_FAILED && reply->size == sizeof *error) {
        memcpy(error, reply->payload, sizeof *error);
        error->message[sizeof error->message - 1] = '\0';
    } else {
        refuse_reply(link, error);
    }
    free(reply->payload);
    *reply = (rg_message){0};
    return false;
}

static bool receive_exactly(rg_link *link, rg_message_kind kind, void *reply, size_t size, rg_error *error)
{
    rg_message message;
    if (!rg_link_receive(link, kind, 1, &message, error))
        return false;
    bool fits = message.size == size;
    if (fits && size)
        memcpy(reply, message.payload, size);
    free(message.payload);
    return fits || refuse_reply(link, error);
}

bool rg_link_ask(rg_link *link, rg_message_kind kind, const void *payload, size_t size, void *reply,
                 size_t reply_size, rg_error *error)
{
    return rg_link_send(link, kind, payload, size, error) &&
           receive_exactly(link, kind, reply, reply_size, error);
}

bool rg_link_open(rg_link *link, const rg_runner *runner, rg_error *error)
{
    *link = (rg_link){.program = runner->words};
    if (!start(link, runner, error) || !rg_link_send(link, RG_MESSAGE_DESCRIBE, NULL, 0, error))
        return false;
    if (!becomes_readable(link->player.socket, START_SECONDS * 1000))
        return rg_fail(error, RG_ERROR_LIMIT, "%s did not answer within the limit of %d seconds",
                       link->program, START_SECONDS);
    rg_machine *machine = &link->machine;
    if (!receive_exactly(link, RG_MESSAGE_DESCRIBE, machine, sizeof *machine, error))
        return false;
    machine->cpu[sizeof machine->cpu - 1] = '\0';
    machine->compiler[sizeof machine->compiler - 1] = '\0';
    return true;
}

void rg_link_close(rg_link *link)
{
    if (rg_coprocess_is_open(&link->player))
        rg_coprocess_stop(&link->player, EXIT_SECONDS);
}
