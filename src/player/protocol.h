/* What passes over a player's standard input and output. Each request gets one reply: a message of the
   same kind, or RG_MESSAGE_FAILED. Payloads are the structs themselves, which x86-64 and AArch64 Linux lay
   out alike. `bench --against` and `--peer` talk to programs of other releases, so a payload never changes:
   give the new one a kind of its own, at the end. */
#ifndef RG_PLAYER_PROTOCOL_H
#define RG_PLAYER_PROTOCOL_H

#include "player/machine.h"
#include "player/playback.h"
#include "raster/inspect.h"

enum { RG_PROTOCOL_VERSION = 1 };

typedef enum {
    RG_MESSAGE_FAILED,       /*                       -> rg_error */
    RG_MESSAGE_DESCRIBE,     /* nothing               -> rg_machine */
    RG_MESSAGE_LOAD,         /* a frame file          -> nothing */
    RG_MESSAGE_PREPARE,      /* rg_prepare_request    -> rg_prepared */
    RG_MESSAGE_TIME,         /* uint32_t replays      -> rg_measurement */
    RG_MESSAGE_COUNT,        /* nothing               -> rg_measurement */
    RG_MESSAGE_PIXELS,       /* nothing               -> RGBA rows */
    RG_MESSAGE_RETIRED,      /* a trace whose steps have no types; refused */
    RG_MESSAGE_RETIRED_TOO,  /* a trace without planes or float texels; refused */
    RG_MESSAGE_TRACE,        /* rg_trace_request      -> the events; a second reply holds the steps */
    RG_MESSAGE_ENGINE,       /* rg_engine_request     -> rg_engine_choice, which later requests then use */
    RG_MESSAGE_COMPILE_TIME, /* nothing               -> double: the seconds within the last PREPARE */
} rg_message_kind;

typedef struct {
    uint32_t pipeline, engine;
} rg_engine_request;

typedef struct {
    uint32_t pipeline, threads;
} rg_prepare_request;

typedef struct {
    rg_size size;
    char name[128]; /* of a peer; empty for our rasterizer */
} rg_prepared;

typedef struct {
    uint32_t pipeline, target, x, y;
} rg_trace_request;

typedef struct {
    uint32_t kind;
    size_t size;
    void *payload; /* free it */
} rg_message;

/* Never raises SIGPIPE on a socket. */
bool rg_message_send(int descriptor, rg_message_kind kind, const void *payload, size_t size, rg_error *error);
/* The other side's going away is RG_ERROR_SYSTEM; anything but a message is RG_ERROR_INPUT. */
bool rg_message_receive(int descriptor, rg_message *message, rg_error *error);

#endif
