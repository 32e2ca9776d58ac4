#include "ps2/gif.h"

#include "ps2/chain.h"
#include "raster/bits.h"

#include <stdlib.h>

typedef struct {
    const uint8_t *bytes;
    uint32_t size;
    uint32_t offset; /* of what is being read */
    uint32_t q;      /* the latch between a PACKED ST and the next RGBAQ */
    rg_gif_visitor *visit;
    void *context;
    rg_error *error;
    const rg_gs_chain *chain; /* or NULL */
    size_t links_reached;
} reader;

static rg_gs_quadword load(const reader *r, size_t size)
{
    rg_gs_quadword quadword = {0};
    memcpy(&quadword, r->bytes + r->offset, size);
    return quadword;
}

/* Visits the DMA tags whose data starts no later than `offset`. */
static bool reach_links(reader *r, uint32_t offset)
{
    while (r->links_reached < r->chain->count && r->chain->items[r->links_reached].joined <= offset) {
        const rg_gs_link *link = &r->chain->items[r->links_reached++];
        rg_gif_event event = {RG_GIF_DMA_TAG, link->address, .sent = {{link->tag}}, .layout = RG_GS_DMA};
        if (!r->visit(r->context, &event, r->error))
            return false;
    }
    return true;
}

static uint32_t address_in_chain(const reader *r)
{
    const rg_gs_link *link = &r->chain->items[r->links_reached - 1];
    return link->data + r->offset - link->joined;
}

static bool emit(reader *r, rg_gif_event event)
{
    if (r->chain && !reach_links(r, r->offset))
        return false;
    event.offset = r->chain ? address_in_chain(r) : r->offset;
    return r->visit(r->context, &event, r->error);
}

static rg_gif_event plain_write(uint32_t address, uint64_t value)
{
    return (rg_gif_event){.kind = RG_GIF_WRITE,
                          .address = address,
                          .value = value,
                          .sent_address = address,
                          .sent = {{value}},
                          .layout = rg_gs_register_layout(address)};
}

static bool emit_write(reader *r, rg_gif_event write)
{
    if (!rg_gs_register_name(write.address))
        return rg_fail(r->error, RG_ERROR_INPUT, "no register has the address 0x%02x", write.address);
    return emit(r, write);
}

/* A PACKED layout lists its fields in the same order as its register. */
static uint64_t repack(rg_gs_quadword sent, rg_gs_field from, rg_gs_field to, uint32_t count)
{
    uint64_t value = 0;
    for (uint32_t i = 0; i < count; i++)
        value |= rg_gs_put(to + i, rg_gs_quadword_get(sent, from + i));
    return value;
}

static bool read_packed(reader *r, uint32_t descriptor)
{
    rg_gs_quadword sent = load(r, RG_GS_QUADWORD_BYTES);
    rg_gif_event write = plain_write(descriptor, sent.half[0]);
    write.sent = sent;
    write.layout = rg_gs_packed_layout(descriptor);
    switch (descriptor) {
    case RG_GS_RGBAQ:
        write.value = repack(sent, RG_GS_PACKED_RGBAQ_R, RG_GS_RGBAQ_R, 4) | rg_gs_put(RG_GS_RGBAQ_Q, r->q);
        break;
    case RG_GS_ST: r->q = rg_gs_quadword_get(sent, RG_GS_PACKED_ST_Q); break;
    case RG_GS_UV: write.value = repack(sent, RG_GS_PACKED_UV_U, RG_GS_UV_U, 2); break;
    case RG_GS_XYZF2:
        write.value = repack(sent, RG_GS_PACKED_XYZF2_X, RG_GS_XYZF2_X, 4);
        write.address = rg_gs_quadword_get(sent, RG_GS_PACKED_XYZF2_ADC) ? RG_GS_XYZF3 : RG_GS_XYZF2;
        break;
    case RG_GS_XYZ2:
        write.value = repack(sent, RG_GS_PACKED_XYZ2_X, RG_GS_XYZ2_X, 3);
        write.address = rg_gs_quadword_get(sent, RG_GS_PACKED_XYZ2_ADC) ? RG_GS_XYZ3 : RG_GS_XYZ2;
        break;
    case RG_GS_FOG: write.value = repack(sent, RG_GS_PACKED_FOG_F, RG_GS_FOG_F, 1); break;
    case RG_GS_XYZF3:
    case RG_GS_XYZ3:
        return rg_fail(r->error, RG_ERROR_INPUT,
                       "%s as a PACKED descriptor is not implemented: set the ADC bit, or use A+D",
                       rg_gs_register_name(descriptor));
    case RG_GS_AD:
        write = plain_write(rg_gs_quadword_get(sent, RG_GS_PACKED_AD_ADDRESS), sent.half[0]);
        break;
    default: break;
    }
    return emit_write(r, write);
}

static bool read_registers(reader *r, rg_gs_quadword tag, bool packed)
{
    uint32_t count = rg_gif_descriptor_count(tag);
    for (uint32_t loops = rg_gs_quadword_get(tag, RG_GS_TAG_NLOOP); loops; loops--) {
        for (uint32_t i = 0; i < count; i++) {
            uint32_t descriptor = rg_gif_descriptor(tag, i);
            if (!(packed ? read_packed(r, descriptor)
                         : emit_write(r, plain_write(descriptor, load(r, 8).half[0]))))
                return false;
            r->offset += packed ? RG_GS_QUADWORD_BYTES : 8;
        }
    }
    return true;
}

static uint32_t payload_quadwords(rg_gs_quadword tag, uint32_t mode)
{
    uint32_t loops = rg_gs_quadword_get(tag, RG_GS_TAG_NLOOP);
    uint32_t values = loops * rg_gif_descriptor_count(tag);
    return mode == RG_GS_FLG_PACKED ? values : mode == RG_GS_FLG_REGLIST ? (values + 1) / 2 : loops;
}

static bool read_tag(reader *r)
{
    rg_gs_quadword tag = load(r, RG_GS_QUADWORD_BYTES);
    uint32_t mode = rg_umin(rg_gs_quadword_get(tag, RG_GS_TAG_FLG), RG_GS_FLG_IMAGE);
    uint32_t promised = payload_quadwords(tag, mode);
    uint32_t left = (r->size - r->offset) / RG_GS_QUADWORD_BYTES - 1;
    if (!emit(r, (rg_gif_event){.kind = RG_GIF_TAG, .sent = tag, .layout = RG_GS_TAG}))
        return false;
    if (promised > left)
        return rg_fail(r->error, RG_ERROR_INPUT,
                       "the stream is truncated: this %s GIFtag promises %u quadwords, and %u follow",
                       rg_gs_value_name(RG_GS_TAG_FLG, mode), promised, left);
    if (promised && mode == RG_GS_FLG_PACKED && rg_gs_quadword_get(tag, RG_GS_TAG_PRE) &&
        !emit(r, plain_write(RG_GS_PRIM, rg_gs_quadword_get(tag, RG_GS_TAG_PRIM))))
        return false;

    r->q = rg_bits_of(1);
    r->offset += RG_GS_QUADWORD_BYTES;
    uint32_t end = r->offset + promised * RG_GS_QUADWORD_BYTES;
    rg_gif_event pixels = {
        .kind = RG_GIF_PIXELS, .pixels = r->bytes + r->offset, .pixel_bytes = end - r->offset};
    if (promised &&
        !(mode == RG_GS_FLG_IMAGE ? emit(r, pixels) : read_registers(r, tag, mode == RG_GS_FLG_PACKED)))
        return false;
    r->offset = end;
    return true;
}

static bool read_tags(reader *r)
{
    while (r->size - r->offset >= RG_GS_QUADWORD_BYTES)
        if (!read_tag(r))
            return false;
    return r->offset == r->size || rg_fail(r->error, RG_ERROR_INPUT,
                                           "the stream is truncated: it ends %u bytes into a GIFtag, so its "
                                           "length is not a multiple of 16",
                                           r->size - r->offset);
}

bool rg_gif_read(const uint8_t *bytes, size_t size, rg_gif_visitor *visit, void *context, rg_error *error)
{
    if (!rg_within_limit(size, RG_GIF_MAX_BYTES, "bytes in a GIF stream", error))
        return false;
    rg_error unread; /* a visitor may write to its error directly */
    reader r = {.bytes = bytes,
                .size = (uint32_t)size,
                .visit = visit,
                .context = context,
                .error = error ? error : &unread};
    return read_tags(&r) ||
           rg_fail_in(error, "byte %u (quadword %u)", r.offset, r.offset / RG_GS_QUADWORD_BYTES);
}

static bool read_joined(reader *r)
{
    if (read_tags(r))
        return reach_links(r, UINT32_MAX);
    /* The fault may be at a quadword that gave no event. */
    rg_error cause = *r->error;
    reach_links(r, r->offset);
    *r->error = cause;
    uint32_t address = address_in_chain(r);
    return rg_fail_in(r->error, "byte %u (quadword %u), sent by %s", address, address / RG_GS_QUADWORD_BYTES,
                      rg_gs_describe_link(&r->chain->items[r->links_reached - 1]).text);
}

bool rg_gif_read_chain(const uint8_t *memory, size_t size, uint32_t address, rg_gif_visitor *visit,
                       void *context, rg_error *error)
{
    rg_error unread, fault;
    rg_gs_chain chain = {0};
    reader r = {.visit = visit, .context = context, .error = error ? error : &unread, .chain = &chain};
    uint8_t *joined = NULL;
    bool ok;
    if (rg_gs_chain_walk(&chain, memory, size, address, &fault)) {
        r.bytes = joined = rg_gs_chain_join(&chain, memory, &r.size);
        ok = joined ? read_joined(&r) : rg_fail_memory(error);
    } else {
        ok = reach_links(&r, UINT32_MAX) && rg_fail_with(error, &fault);
    }
    free(joined);
    free(chain.items);
    return ok;
}
