/* Building GIF packets. */
#ifndef RG_PS2_PACKET_H
#define RG_PS2_PACKET_H

#include "image/image.h"
#include "ps2/memory.h"
#include "ps2/registers.h"

#ifdef __cplusplus
extern "C" {
#endif

/* rg_gs_packet_setup puts this coordinate, on both axes, at the middle of the picture. */
enum { RG_GS_CENTER = 2048 };

/* Starts zeroed. A failed allocation is remembered, and rg_gs_packet_check reports it. */
typedef struct {
    uint8_t *bytes;
    size_t size, capacity;
    bool out_of_memory;
} rg_gs_packet;

typedef struct {
    uint32_t address;
    uint64_t value;
} rg_gs_write;

typedef struct {
    uint32_t loops, mode;
    bool continues; /* leaves EOP clear */
    bool has_prim;
    uint32_t prim;
    uint32_t descriptor_count; /* up to 16 */
    uint64_t descriptors;
} rg_gs_tag;

rg_gs_quadword rg_gs_make_tag(rg_gs_tag tag);

bool rg_gs_packet_check(const rg_gs_packet *packet, rg_error *error);
void rg_gs_packet_free(rg_gs_packet *packet);

void rg_gs_packet_add(rg_gs_packet *packet, const void *bytes, size_t size);
void rg_gs_packet_tag(rg_gs_packet *packet, rg_gs_tag tag);
/* A+D tags and their writes. */
void rg_gs_packet_set(rg_gs_packet *packet, const rg_gs_write *writes, size_t count);
/* A whole transfer: registers, IMAGE tags and TEXFLUSH. */
void rg_gs_packet_upload(rg_gs_packet *packet, rg_gs_buffer buffer, rg_rect box, const void *pixels);

/* Frame and Z buffers for a picture at the start of memory, cleared to a packed colour and Z 0; then GEQUAL,
   the usual blend, nearest filtering and repeating textures. Sets `*end` to the first free block. */
bool rg_gs_packet_setup(rg_gs_packet *packet, rg_size picture, uint32_t color, uint32_t *end,
                        rg_error *error);

typedef struct {
    uint64_t tex0; /* selects it, with MODULATE and its own alpha */
    uint32_t end;  /* the first block after it */
} rg_gs_uploaded;

/* Uploads a picture at block `base` and selects it: as PSMT8 followed by its palette if it has indices,
   otherwise as PSMCT32. With `halve_alpha`, 255 becomes the GS's opaque, 0x80. */
bool rg_gs_packet_texture(rg_gs_packet *packet, const rg_image *image, uint32_t base, bool halve_alpha,
                          rg_gs_uploaded *uploaded, rg_error *error);

#ifdef __cplusplus
}
#endif

#endif
