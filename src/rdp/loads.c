/* Running a load. Bytes that were drawn are not known yet, so a lane program takes them to a copy of TMEM. */
#include "raster/shorthand.h"
#include "rdp/engine.h"

enum { SIDE = RG_RDP_COPY_SIDE, DATA = 0xffff };

/* What the buffer says of a byte of TMEM: one of these, with the byte itself or its address. */
enum { KEPT = 1 << 29, FETCHED = 1 << 30 };

typedef struct {
    uint32_t keeps, fetches;
} copy_key;

static void emit_copy(rg_builder *b, const void *data)
{
    const copy_key *key = data;
    rg_value x = rg_op0(b, RG_OP_PIXEL_X, 0), y = rg_op0(b, RG_OP_PIXEL_Y, 0);
    rg_value order = rg_opn(b, RG_OP_READ, 0, rg_op2(b, RG_OP_ADD, rg_with_int(b, RG_OP_MUL, y, SIDE), x));
    rg_value byte = order;
    if (key->fetches) {
        rg_value number = rg_field(b, order, 1, RG_CONSOLE_MOST_CELLS - 1);
        rg_value cell = rg_console_read_cell(b, RG_CONSOLE_MOST_CELLS, 0, rg_uniform_word(b, 0), number);
        rg_value high = rg_color_byte(b, cell, 1), low = rg_color_byte(b, cell, 0);
        rg_value fetched = rg_select(b, rg_with_int(b, RG_OP_SHL, order, 31), low, high);
        byte = rg_select(b, rg_with_int(b, RG_OP_SHL, order, 1), fetched, byte);
    }
    if (key->keeps) {
        rg_value kept = rg_console_fetch(b, key->fetches, x, y);
        byte = rg_select(b, rg_with_int(b, RG_OP_SHL, order, 2), kept, byte);
    }
    rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_PLANE + RG_PLANE_EXTRA, byte);
}

/* `sources` is NULL, or says which bytes come from the view. */
static bool make_copy(rg_rdp *rdp, const rg_rdp_sources *sources, rg_console_view view, rg_error *error)
{
    rg_rdp_tmem *tmem = &rdp->tmem;
    rg_console_queue *queue = &rdp->console.queue;
    uint32_t orders[RG_RDP_TMEM_SIZE];
    copy_key key = {.fetches = sources != NULL};
    for (uint32_t i = 0; i < RG_RDP_TMEM_SIZE; i++) {
        uint32_t source = sources ? rg_rdp_source_of(sources, i) : 0;
        orders[i] = !tmem->drawn[i] ? tmem->bytes[i] : source ? FETCHED | (source - 1) : KEPT;
        key.keeps |= orders[i] == KEPT;
    }
    rg_console_state state = {.target = rg_frame_add_target(queue->frame, SIDE, SIDE, error),
                              .uniform_count = 1,
                              .textures = {view.texture}};
    state.program = rg_console_program(queue, "load", emit_copy, &key, sizeof key, error);
    state.textures[key.fetches].id = key.keeps ? tmem->copy.id : 0;
    rg_buffer buffer = rg_frame_add_buffer(queue->frame, &(rg_buffer_desc){orders, RG_RDP_TMEM_SIZE}, error);
    if (!state.target.id || !buffer.id ||
        !rg_console_draw_now(queue, &state, &view.first, buffer, (rg_rect){0, 0, SIDE, SIDE},
                             rdp->console.origin, error))
        return false;
    rg_snapshot_desc plane = {.source = RG_SNAPSHOT_PLANE, .number = RG_PLANE_EXTRA};
    tmem->copy = rg_frame_snapshot_of(queue->frame, state.target, rdp->console.origin, &plane, error);
    tmem->copy_version = tmem->version;
    return tmem->copy.id;
}

bool rg_rdp_copy_tmem(rg_rdp *rdp, rg_error *error)
{
    return (rdp->tmem.copy.id && rdp->tmem.copy_version == rdp->tmem.version) ||
           make_copy(rdp, NULL, (rg_console_view){0}, error);
}

bool rg_rdp_load_tmem(rg_rdp *rdp, const rg_rdp_load *load, const uint8_t *bytes, size_t size,
                      rg_rdp_sources *sources, rg_error *error)
{
    size = bytes ? size : rdp->memory_size;
    uint32_t end = rg_rdp_load_end(load) < size ? rg_rdp_load_end(load) : (uint32_t)size;
    rg_console_range range = {load->first / 2, end > load->first ? (end + 1) / 2 - load->first / 2 : 0};
    bool is_drawn = !bytes && !rg_console_is_known(&rdp->console, range, DATA);
    rg_console_view view = {0};
    rdp->work += RG_RDP_TMEM_SIZE + 2 * (uint64_t)rg_rdp_load_size(load) + range.count / 8;
    if (is_drawn && !rg_console_view_of(&rdp->console, range, &view, error))
        return false;

    rg_rdp_trace_load(load, sources);
    rg_rdp_tmem *tmem = &rdp->tmem;
    const uint32_t *cells = rdp->console.pages.cells;
    for (uint32_t i = sources->first, last = sources->end; i < last; i++) {
        if (!sources->addresses[i])
            continue;
        uint32_t address = sources->addresses[i] - 1;
        tmem->drawn[i] = is_drawn && address < size;
        tmem->bytes[i] = address >= size ? 0
                         : bytes         ? bytes[address]
                                         : (uint8_t)(cells[address / 2] >> (address % 2 ? 0 : 8));
    }
    tmem->version++;
    return !is_drawn || make_copy(rdp, sources, view, error);
}
