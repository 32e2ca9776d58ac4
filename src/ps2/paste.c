#include "ps2/paste.h"

#include "raster/shorthand.h"

enum { OFFSET_X, OFFSET_Y, READER, UNIFORMS = READER + RG_GS_READER_UNIFORMS };

typedef struct {
    rg_gs_reading reading;
    char name[32];
} paste_key;

typedef struct {
    rg_gs_local *local;
    rg_gs_picture *picture;
    const rg_gs_pasting *pasting;
    rg_program program;
} job;

static void emit_paste(rg_builder *b, const void *data)
{
    const paste_key *key = data;
    rg_value at[2];
    for (uint32_t axis = 0; axis < 2; axis++) {
        at[axis] = rg_op0(b, axis ? RG_OP_PIXEL_Y : RG_OP_PIXEL_X, 0);
        at[axis] = rg_op2(b, RG_OP_ADD, at[axis], rg_uniform_word(b, OFFSET_X + axis));
        rg_label_as(b, at[axis], RG_TYPE_INT, axis ? "source y" : "source x");
    }
    rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_COLOR, rg_gs_emit_read(b, key->reading, READER, at[0], at[1]));
}

static bool draw_piece(void *context, const rg_gs_piece *piece, rg_error *error)
{
    const job *self = context;
    const rg_gs_pasting *pasting = self->pasting;
    self->local->work += RG_GS_WORK_OF_A_MOVE + (uint64_t)piece->box.width * (uint64_t)piece->box.height;
    bool keeps_top_byte = rg_gs_pixel_bits(pasting->to.format) == 24;
    rg_console_state state = {.program = self->program,
                              .topology = RG_TOPOLOGY_RECTANGLES,
                              .uniform_count = UNIFORMS,
                              .textures = {pasting->reader.texture},
                              .keep_color = keeps_top_byte ? 0xff000000 : 0};
    rg_console_access access = keeps_top_byte ? RG_CONSOLE_WRITE : RG_CONSOLE_OVERWRITE;
    uint32_t uniforms[UNIFORMS] = {(uint32_t)(pasting->offset[0] - piece->shift[0]),
                                   (uint32_t)(pasting->offset[1] - piece->shift[1])};
    memcpy(uniforms + READER, pasting->reader.uniforms, sizeof pasting->reader.uniforms);
    return rg_gs_picture_bind(self->picture, self->local, piece, &access, 1, piece->box, &state.target,
                              error) &&
           rg_console_queue_add_rect(&self->local->storage.console.queue, &state, uniforms, piece->box, NULL,
                                     pasting->origin, error);
}

bool rg_gs_paste(rg_gs_local *local, rg_gs_picture *picture, const rg_gs_pasting *pasting, rg_rect box,
                 rg_error *error)
{
    rg_console *console = &local->storage.console;
    paste_key key = {.reading = pasting->reader.reading};
    memcpy(key.name, pasting->name, strnlen(pasting->name, sizeof key.name));
    job self = {local, picture, pasting,
                rg_console_program(&console->queue, pasting->name, emit_paste, &key, sizeof key, error)};
    rg_gs_buffer to = rg_gs_in_whole_words(pasting->to);
    return self.program.id && rg_gs_visit_pieces(&console->pages, &to, 1, box, draw_piece, &self, error);
}

bool rg_gs_is_patch(const rg_gs_local *local, rg_gs_buffer buffer, rg_rect box)
{
    enum { SMALL_SHARE = 4 };
    const rg_console *console = &local->storage.console;
    const rg_console_resident *frame = rg_console_find(console, rg_gs_image(rg_gs_in_whole_words(buffer)));
    return frame && frame->plane == RG_PLANE_COLOR && rg_gs_is_frame_format(buffer.format) &&
           rg_gs_is_plain(buffer, box) && rg_rect_holds(frame->needed, box) &&
           SMALL_SHARE * box.width * box.height <= frame->drawn.width * frame->drawn.height;
}
