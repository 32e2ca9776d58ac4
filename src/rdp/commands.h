/* The RDP's commands as 64-bit words: their lengths, their fields, and the state that they set. */
#ifndef RG_RDP_COMMANDS_H
#define RG_RDP_COMMANDS_H

#include "rdp/tmem.h"

#include <stdio.h>

enum { RG_RDP_LONGEST_COMMAND = 22 };

enum {
    RG_RDP_TRIANGLE = 0x08, /* plus 4 with shade, 2 with texture and 1 with depth */
    RG_RDP_TEXTURE_RECTANGLE = 0x24,
    RG_RDP_FLIPPED_RECTANGLE,
    RG_RDP_SYNC_LOAD,
    RG_RDP_SYNC_PIPE,
    RG_RDP_SYNC_TILE,
    RG_RDP_SYNC_FULL,
    RG_RDP_SET_KEY_GB,
    RG_RDP_SET_KEY_R,
    RG_RDP_SET_CONVERT,
    RG_RDP_SET_SCISSOR,
    RG_RDP_SET_PRIM_DEPTH,
    RG_RDP_SET_OTHER_MODES,
    RG_RDP_TLUT_LOAD,
    RG_RDP_SET_TILE_SIZE = 0x32,
    RG_RDP_BLOCK_LOAD,
    RG_RDP_TILE_LOAD,
    RG_RDP_SET_TILE,
    RG_RDP_FILL_RECTANGLE,
    RG_RDP_SET_FILL_COLOR,
    RG_RDP_SET_FOG_COLOR,
    RG_RDP_SET_BLEND_COLOR,
    RG_RDP_SET_PRIM_COLOR,
    RG_RDP_SET_ENV_COLOR,
    RG_RDP_SET_COMBINE,
    RG_RDP_SET_TEXTURE_IMAGE,
    RG_RDP_SET_DEPTH_IMAGE,
    RG_RDP_SET_COLOR_IMAGE,
    RG_RDP_COMMAND_IDS
};

static inline uint32_t rg_rdp_id_of(uint64_t first_word)
{
    return first_word >> 56 & 63;
}

/* In words. */
uint32_t rg_rdp_command_length(uint32_t id);
/* NULL for an id that the RDP ignores. */
const char *rg_rdp_command_name(uint32_t id);

/* What is left to do once a command has changed the state. */
typedef struct {
    enum { RG_RDP_DO_NOTHING, RG_RDP_DO_LOAD, RG_RDP_DO_DRAW } kind;
    rg_rdp_load load;
    rg_rdp_primitive primitive;
} rg_rdp_action;

/* Fails, and changes nothing, for a load that would hang a console. */
bool rg_rdp_decode_command(const uint64_t *words, rg_rdp_state *state, rg_rdp_action *action,
                           rg_error *error);

/* The command's name and fields, and a newline. */
void rg_rdp_print_command(const uint64_t *words, FILE *out);

/* The names of the combiner's inputs, as libdragon has them, and then NULL. */
extern const char *const rg_rdp_input_names[RG_RDP_INPUTS + 1];
/* Whether the hardware can select that input in place 0 to 3 of the colour's formula, or of alpha's. */
bool rg_rdp_can_select(bool is_alpha, uint32_t place, uint32_t input);

#endif
