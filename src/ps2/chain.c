#include "ps2/chain.h"

#include "ps2/gif.h"

#include <stdlib.h>
#include <string.h>

enum { STACK_SIZE = 2 };

/* All that decides how a chain goes on. Free places of the stack are 0. */
typedef struct {
    uint32_t address, depth, stack[STACK_SIZE];
} position;

typedef struct {
    size_t size; /* of memory */
    position at;
    bool ended;
    rg_error *error;
} walk;

static uint32_t data_size(const rg_gs_link *link)
{
    return rg_gs_get(link->tag, RG_GS_DMA_QWC) * RG_GS_QUADWORD_BYTES;
}

rg_gs_link_text rg_gs_describe_link(const rg_gs_link *link)
{
    rg_gs_link_text out;
    snprintf(out.text, sizeof out.text, "the %s tag at byte %u",
             rg_gs_value_name(RG_GS_DMA_ID, rg_gs_get(link->tag, RG_GS_DMA_ID)), link->address);
    return out;
}

static bool check_place(const walk *self, const char *what, uint32_t address, uint32_t size)
{
    if (address % RG_GS_QUADWORD_BYTES)
        return rg_fail(self->error, RG_ERROR_INPUT, "%s is at byte %u, which is not a multiple of 16", what,
                       address);
    return (uint64_t)address + size <= self->size ||
           rg_fail(self->error, RG_ERROR_INPUT,
                   "%s, %u bytes from byte %u, lies outside the %zu bytes of memory", what, size, address,
                   self->size);
}

/* Finds the link's data, and moves on to the next tag. */
static bool follow(walk *self, rg_gs_link *link)
{
    uint32_t id = rg_gs_get(link->tag, RG_GS_DMA_ID), named = rg_gs_get(link->tag, RG_GS_DMA_ADDR);
    uint32_t after_tag = link->address + RG_GS_QUADWORD_BYTES, size = data_size(link);
    bool refers = id == RG_GS_REFE || id == RG_GS_REF || id == RG_GS_REFS;
    bool jumps = id == RG_GS_NEXT || id == RG_GS_CALL;
    if ((jumps || (refers && size)) && rg_gs_get(link->tag, RG_GS_DMA_SPR))
        return rg_fail(self->error, RG_ERROR_INPUT, "SPR=1: an address in the scratchpad is not implemented");
    link->data = refers ? named : after_tag;
    if (size && !check_place(self, "its data", link->data, size))
        return false;

    position *at = &self->at;
    at->address = jumps ? named : refers ? after_tag : after_tag + size;
    self->ended = id == RG_GS_REFE || id == RG_GS_END || (id == RG_GS_RET && !at->depth);
    if (id == RG_GS_CALL) {
        if (at->depth == STACK_SIZE)
            return rg_fail(self->error, RG_ERROR_INPUT, "CALLs nest too deep: the stack holds only %d",
                           STACK_SIZE);
        at->stack[at->depth++] = after_tag + size;
    }
    if (id == RG_GS_RET && at->depth) {
        at->address = at->stack[--at->depth];
        at->stack[at->depth] = 0;
    }
    return self->ended || check_place(self, "the next tag", at->address, RG_GS_QUADWORD_BYTES);
}

static bool goes_elsewhere(const walk *self, const position *marked)
{
    return self->ended || memcmp(&self->at, marked, sizeof *marked) != 0 ||
           rg_fail(self->error, RG_ERROR_INPUT, "the chain never ends: it loops back to byte %u",
                   marked->address);
}

bool rg_gs_chain_walk(rg_gs_chain *chain, const uint8_t *memory, size_t size, uint32_t address,
                      rg_error *error)
{
    walk self = {.size = size, .at = {.address = address}, .error = error};
    if (!rg_within_limit(size, RG_GIF_MAX_BYTES, "bytes in the memory of a DMA chain", error) ||
        !check_place(&self, "the chain's first tag", address, RG_GS_QUADWORD_BYTES))
        return false;
    position marked = self.at;
    for (uint32_t joined = 0; !self.ended;) {
        if (!rg_array_push(chain, (rg_gs_link){.address = self.at.address, .joined = joined}))
            return rg_fail_memory(error);
        rg_gs_link *link = &chain->items[chain->count - 1];
        memcpy(&link->tag, memory + link->address, sizeof link->tag);
        joined += data_size(link);
        if (!follow(&self, link) || !goes_elsewhere(&self, &marked) ||
            !rg_within_limit(chain->count, RG_GIF_MAX_DMA_TAGS, "tags in a DMA chain", error) ||
            !rg_within_limit(joined, RG_GIF_MAX_BYTES, "bytes that a DMA chain sends", error))
            return rg_fail_in(error, "%s", rg_gs_describe_link(link).text);
        /* Brent's method: the mark moves at each power of two, so a loop is found within three rounds. */
        if ((chain->count & (chain->count - 1)) == 0)
            marked = self.at;
    }
    return true;
}

uint8_t *rg_gs_chain_join(const rg_gs_chain *chain, const uint8_t *memory, uint32_t *size)
{
    const rg_gs_link *last = &chain->items[chain->count - 1];
    *size = last->joined + data_size(last);
    uint8_t *joined = malloc(*size + (size_t)1);
    for (const rg_gs_link *link = chain->items; joined && link <= last; link++)
        if (data_size(link))
            memcpy(joined + link->joined, memory + link->data, data_size(link));
    return joined;
}
