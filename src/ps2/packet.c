#include "ps2/packet.h"

#include "raster/array.h"
#include "raster/bits.h"

#include <stdlib.h>

enum { MAX_LOOPS = 0x7fff };

rg_gs_quadword rg_gs_make_tag(rg_gs_tag tag)
{
    return (rg_gs_quadword){
        {rg_gs_put(RG_GS_TAG_NLOOP, tag.loops) | rg_gs_put(RG_GS_TAG_EOP, !tag.continues) |
             rg_gs_put(RG_GS_TAG_PRE, tag.has_prim) | rg_gs_put(RG_GS_TAG_PRIM, tag.prim) |
             rg_gs_put(RG_GS_TAG_FLG, tag.mode) | rg_gs_put(RG_GS_TAG_NREG, tag.descriptor_count),
         tag.descriptors}};
}

bool rg_gs_packet_check(const rg_gs_packet *packet, rg_error *error)
{
    return !packet->out_of_memory || rg_fail_memory(error);
}

void rg_gs_packet_free(rg_gs_packet *packet)
{
    free(packet->bytes);
    *packet = (rg_gs_packet){0};
}

/* Makes room for `size` more bytes, and returns where `source` then lies: it may be part of the packet. */
static const void *make_room(rg_gs_packet *packet, size_t size, const void *source)
{
    uintptr_t offset = (uintptr_t)source - (uintptr_t)packet->bytes;
    packet->out_of_memory |= !rg_array_reserve(&packet->bytes, &packet->capacity, packet->size + size, 1);
    return offset < packet->size ? packet->bytes + offset : source;
}

/* At most what these quadwords take with their tags. */
static size_t tagged_size(size_t quadwords)
{
    return (quadwords + quadwords / MAX_LOOPS + 1) * RG_GS_QUADWORD_BYTES;
}

void rg_gs_packet_add(rg_gs_packet *packet, const void *bytes, size_t size)
{
    bytes = make_room(packet, size, bytes);
    if (packet->out_of_memory || !size)
        return;
    memcpy(packet->bytes + packet->size, bytes, size);
    packet->size += size;
}

void rg_gs_packet_tag(rg_gs_packet *packet, rg_gs_tag tag)
{
    rg_gs_quadword quadword = rg_gs_make_tag(tag);
    rg_gs_packet_add(packet, &quadword, sizeof quadword);
}

static uint32_t loops_for(size_t quadwords)
{
    return quadwords < MAX_LOOPS ? (uint32_t)quadwords : MAX_LOOPS;
}

void rg_gs_packet_set(rg_gs_packet *packet, const rg_gs_write *writes, size_t count)
{
    writes = make_room(packet, tagged_size(count), writes);
    for (size_t i = 0; i < count; i++) {
        if (i % MAX_LOOPS == 0)
            rg_gs_packet_tag(
                packet,
                (rg_gs_tag){.loops = loops_for(count - i), .descriptor_count = 1, .descriptors = RG_GS_AD});
        rg_gs_packet_add(packet, &(rg_gs_quadword){{writes[i].value, writes[i].address}},
                         RG_GS_QUADWORD_BYTES);
    }
}

void rg_gs_packet_upload(rg_gs_packet *packet, rg_gs_buffer buffer, rg_rect box, const void *pixels)
{
    const rg_gs_write opening[] = {
        {RG_GS_BITBLTBUF, rg_gs_put(RG_GS_BITBLTBUF_DBP, buffer.base) |
                              rg_gs_put(RG_GS_BITBLTBUF_DBW, buffer.width) |
                              rg_gs_put(RG_GS_BITBLTBUF_DPSM, buffer.format)},
        {RG_GS_TRXPOS,
         rg_gs_put(RG_GS_TRXPOS_DSAX, (uint32_t)box.x) | rg_gs_put(RG_GS_TRXPOS_DSAY, (uint32_t)box.y)},
        {RG_GS_TRXREG, rg_gs_put(RG_GS_TRXREG_RRW, (uint32_t)box.width) |
                           rg_gs_put(RG_GS_TRXREG_RRH, (uint32_t)box.height)},
        {RG_GS_TRXDIR, 0},
    };
    size_t count = sizeof opening / sizeof *opening;
    size_t size = ((size_t)box.width * (size_t)box.height * rg_gs_pixel_bits(buffer.format) + 7) / 8;
    pixels = make_room(packet, tagged_size(count) + tagged_size(size / RG_GS_QUADWORD_BYTES + 1), pixels);
    rg_gs_packet_set(packet, opening, count);

    for (size_t done = 0; done < size;) {
        uint32_t loops = loops_for((size - done + RG_GS_QUADWORD_BYTES - 1) / RG_GS_QUADWORD_BYTES);
        size_t room = (size_t)loops * RG_GS_QUADWORD_BYTES, part = size - done < room ? size - done : room;
        rg_gs_packet_tag(packet, (rg_gs_tag){.loops = loops, .mode = RG_GS_FLG_IMAGE});
        rg_gs_packet_add(packet, (const uint8_t *)pixels + done, part);
        rg_gs_packet_add(packet, &(rg_gs_quadword){0}, room - part);
        done += part;
    }
    rg_gs_packet_set(packet, &(rg_gs_write){RG_GS_TEXFLUSH, 0}, 1);
}

static uint64_t corner(uint32_t x, uint32_t y)
{
    return rg_gs_put(RG_GS_XYZ2_X, x * 16) | rg_gs_put(RG_GS_XYZ2_Y, y * 16);
}

static uint64_t depth_test(uint32_t test)
{
    return rg_gs_put(RG_GS_TEST_ZTE, 1) | rg_gs_put(RG_GS_TEST_ZTST, test);
}

bool rg_gs_packet_setup(rg_gs_packet *packet, rg_size picture, uint32_t color, uint32_t *end, rg_error *error)
{
    uint32_t width = (picture.width + 63) / 64, pages = width * ((picture.height + 31) / 32);
    *end = 2 * pages * RG_GS_PAGE_BLOCKS;
    if (picture.width - 1 >= RG_GS_MAX_BUFFER_SIZE || picture.height - 1 >= RG_GS_MAX_BUFFER_SIZE ||
        *end > RG_GS_MEMORY_BLOCKS)
        return rg_fail(
            error, RG_ERROR_LIMIT,
            "frame and Z buffers of %ux%u do not fit the GS's limits of %d pixels a side and 4 MiB",
            picture.width, picture.height, RG_GS_MAX_BUFFER_SIZE);
    uint32_t left = RG_GS_CENTER - picture.width / 2, top = RG_GS_CENTER - picture.height / 2;
    const rg_gs_write writes[] = {
        {RG_GS_FRAME, rg_gs_put(RG_GS_FRAME_FBW, width)},
        {RG_GS_ZBUF, rg_gs_put(RG_GS_ZBUF_ZBP, pages)},
        {RG_GS_XYOFFSET, rg_gs_put(RG_GS_XYOFFSET_OFX, left * 16) | rg_gs_put(RG_GS_XYOFFSET_OFY, top * 16)},
        {RG_GS_SCISSOR,
         rg_gs_put(RG_GS_SCISSOR_X1, picture.width - 1) | rg_gs_put(RG_GS_SCISSOR_Y1, picture.height - 1)},
        {RG_GS_PRMODECONT, 1},
        {RG_GS_COLCLAMP, 1},
        {RG_GS_TEX1, 0},
        {RG_GS_CLAMP, 0},
        {RG_GS_ALPHA,
         rg_gs_put(RG_GS_ALPHA_B, RG_GS_BLEND_FRAME) | rg_gs_put(RG_GS_ALPHA_D, RG_GS_BLEND_FRAME)},
        {RG_GS_TEST, depth_test(RG_GS_Z_ALWAYS)},
        {RG_GS_PRIM, RG_GS_SPRITES},
        {RG_GS_RGBAQ, color | rg_gs_put(RG_GS_RGBAQ_Q, rg_bits_of(1))},
        {RG_GS_XYZ2, corner(left, top)},
        {RG_GS_XYZ2, corner(left + picture.width, top + picture.height)},
        {RG_GS_TEST, depth_test(RG_GS_Z_GEQUAL)},
    };
    rg_gs_packet_set(packet, writes, sizeof writes / sizeof *writes);
    return rg_gs_packet_check(packet, error);
}

static uint32_t log2_up(uint32_t size)
{
    uint32_t log = 0;
    while (1u << log < size)
        log++;
    return log;
}

static void copy_color(uint8_t *to, const uint8_t *from, bool halve_alpha)
{
    memcpy(to, from, 3);
    to[3] = halve_alpha ? (uint8_t)((from[3] + 1) / 2) : from[3];
}

static void add_palette(rg_gs_packet *packet, const rg_image *image, uint32_t base, bool halve_alpha)
{
    uint8_t colors[RG_GS_PALETTE_SIZE][4] = {0};
    for (uint32_t i = 0; i < image->palette_size; i++)
        copy_color(colors[rg_gs_palette_place(i)], image->palette[i], halve_alpha);
    rg_gs_packet_upload(packet, (rg_gs_buffer){base, 1, RG_GS_PSMCT32}, (rg_rect){0, 0, 16, 16}, colors);
}

static void add_colors(rg_gs_packet *packet, const rg_image *image, rg_gs_buffer buffer, rg_rect box,
                       bool halve_alpha)
{
    uint8_t *colors = malloc(rg_image_bytes(image));
    if (!colors) {
        packet->out_of_memory = true;
        return;
    }
    for (size_t i = 0; i < rg_image_bytes(image); i += 4)
        copy_color(colors + i, image->pixels + i, halve_alpha);
    rg_gs_packet_upload(packet, buffer, box, colors);
    free(colors);
}

bool rg_gs_packet_texture(rg_gs_packet *packet, const rg_image *image, uint32_t base, bool halve_alpha,
                          rg_gs_uploaded *uploaded, rg_error *error)
{
    enum { PALETTE_BLOCKS = RG_GS_PALETTE_SIZE * 4 / RG_GS_BLOCK_BYTES };
    if (image->width - 1 >= RG_GS_MAX_TEXTURE_SIZE || image->height - 1 >= RG_GS_MAX_TEXTURE_SIZE)
        return rg_fail(error, RG_ERROR_LIMIT,
                       "a texture of %ux%u is outside the GS's limit of 1 to %d a side", image->width,
                       image->height, RG_GS_MAX_TEXTURE_SIZE);
    /* It gets room for whole powers of two, since wrapping reads that far. PSMT8 pages are 128 wide. */
    uint32_t width_log2 = log2_up(image->width), height_log2 = log2_up(image->height);
    rg_size room = {1u << width_log2, 1u << height_log2};
    rg_gs_buffer buffer = {base, rg_umax(room.width / 64, image->indices ? 2 : 1),
                           image->indices ? RG_GS_PSMT8 : RG_GS_PSMCT32};
    uint32_t texels_end = rg_gs_buffer_end(buffer, room);
    uploaded->end = texels_end + (image->indices ? PALETTE_BLOCKS : 0);
    if (base >= RG_GS_MEMORY_BLOCKS || uploaded->end > RG_GS_MEMORY_BLOCKS)
        return rg_fail(error, RG_ERROR_LIMIT,
                       "a texture of %ux%u at block %u runs past the GS's limit of %d blocks", room.width,
                       room.height, base, RG_GS_MEMORY_BLOCKS);

    uploaded->tex0 = rg_gs_put(RG_GS_TEX0_TBP0, base) | rg_gs_put(RG_GS_TEX0_TBW, buffer.width) |
                     rg_gs_put(RG_GS_TEX0_PSM, buffer.format) | rg_gs_put(RG_GS_TEX0_TW, width_log2) |
                     rg_gs_put(RG_GS_TEX0_TH, height_log2) | rg_gs_put(RG_GS_TEX0_TCC, 1);
    rg_rect box = {0, 0, (int32_t)image->width, (int32_t)image->height};
    if (image->indices) {
        rg_gs_packet_upload(packet, buffer, box, image->indices);
        add_palette(packet, image, texels_end, halve_alpha);
        uploaded->tex0 |= rg_gs_put(RG_GS_TEX0_CBP, texels_end) | rg_gs_put(RG_GS_TEX0_CLD, 1);
    } else {
        add_colors(packet, image, buffer, box, halve_alpha);
    }
    rg_gs_packet_set(packet, &(rg_gs_write){RG_GS_TEX0, uploaded->tex0}, 1);
    return rg_gs_packet_check(packet, error);
}
