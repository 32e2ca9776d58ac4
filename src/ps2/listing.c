/* A GIF stream as text. */
#include "ps2/gif.h"

#include <inttypes.h>

static bool print_fields(FILE *out, const rg_gif_event *event)
{
    bool any = false;
    for (rg_gs_field field = 0; field < RG_GS_FIELD_COUNT; field++) {
        if (rg_gs_fields[field].layout == event->layout) {
            fprintf(out, " %s", rg_gs_describe_field(field, rg_gs_quadword_get(event->sent, field)).text);
            any = true;
        }
    }
    return any;
}

static void print_tag(FILE *out, const rg_gif_event *event)
{
    fprintf(out, "%-12s", "GIFtag");
    print_fields(out, event);
    if (rg_gs_quadword_get(event->sent, RG_GS_TAG_FLG) >= RG_GS_FLG_IMAGE)
        return;
    for (uint32_t i = 0; i < rg_gif_descriptor_count(event->sent); i++) {
        const char *name = rg_gs_register_name(rg_gif_descriptor(event->sent, i));
        fprintf(out, "%s%s", i ? "," : " REGS=", name ? name : "reserved");
    }
}

static bool print_event(void *out, const rg_gif_event *event, rg_error *error)
{
    (void)error;
    fprintf(out, "%8u  ", event->offset);
    switch (event->kind) {
    case RG_GIF_TAG: print_tag(out, event); break;
    case RG_GIF_DMA_TAG:
        fprintf(out, "%-12s", "DMAtag");
        print_fields(out, event);
        break;
    case RG_GIF_PIXELS: fprintf(out, "  %-10s %u bytes", "pixels", event->pixel_bytes); break;
    case RG_GIF_WRITE:
        fprintf(out, "  %-10s", rg_gs_register_name(event->sent_address));
        if (!print_fields(out, event))
            fprintf(out, " 0x%016" PRIx64, event->value);
        break;
    }
    fputc('\n', out);
    return true;
}

bool rg_gif_list(const uint8_t *bytes, size_t size, FILE *out, rg_error *error)
{
    return rg_gif_read(bytes, size, print_event, out, error);
}

bool rg_gif_list_chain(const uint8_t *memory, size_t size, uint32_t address, FILE *out, rg_error *error)
{
    return rg_gif_read_chain(memory, size, address, print_event, out, error);
}
