#include "ps2/copy.h"

#include "ps2/paste.h"
#include "ps2/transfer.h"

typedef struct {
    rg_gs_local *local;
    rg_gs_picture *picture;
    rg_gs_buffer from, to;
    rg_rect box;       /* in the destination */
    int32_t offset[2]; /* from there to the source */
    bool backwards[2];
} copy;

static rg_rect source_of(const copy *self, rg_rect box)
{
    return (rg_rect){box.x + self->offset[0], box.y + self->offset[1], box.width, box.height};
}

static int32_t nth_line(int32_t first, int32_t count, int32_t n, bool backwards)
{
    return first + (backwards ? count - 1 - n : n);
}

static bool copy_known(const copy *self, rg_error *error)
{
    rg_console *console = &self->local->storage.console;
    rg_rect box = self->box;
    if (!rg_console_begin_write(console, rg_gs_cells_of(self->to, box), error))
        return false;
    self->local->work += (uint64_t)box.width * (uint64_t)box.height * RG_GS_WORK_OF_A_HOST_PIXEL;
    rg_gs_map from, to;
    rg_gs_map_init(&from, self->from);
    rg_gs_map_init(&to, self->to);
    for (int32_t row = 0; row < box.height; row++) {
        int32_t y = nth_line(box.y, box.height, row, self->backwards[1]);
        for (int32_t column = 0; column < box.width; column++) {
            int32_t x = nth_line(box.x, box.width, column, self->backwards[0]);
            uint32_t pixel = rg_gs_get_pixel(&console->pages, &from, (uint32_t)(x + self->offset[0]),
                                             (uint32_t)(y + self->offset[1]));
            rg_gs_put_pixel(&console->pages, &to, (uint32_t)x, (uint32_t)y, pixel);
        }
    }
    return true;
}

static bool draw_box(const copy *self, rg_rect box, rg_error *error)
{
    rg_console *console = &self->local->storage.console;
    rg_gs_pasting pasting = {RG_CONSOLE_COPYING, console->origin,
                             .offset = {self->offset[0], self->offset[1]}, .to = self->to};
    return rg_gs_open_reader(console, self->from, source_of(self, box), &pasting.reader, error) &&
           rg_gs_paste(self->local, self->picture, &pasting, box, error);
}

/* A draw reads all of its source first. A copy that runs into its own output repeats it instead, so it goes
   in strips no thicker than the distance. */
static bool copy_drawn(const copy *self, rg_error *error)
{
    rg_rect box = self->box;
    int axis = self->offset[1] != 0;
    int32_t distance = self->backwards[axis] ? self->offset[axis] : -self->offset[axis];
    if (distance <= 0 || !rg_gs_same_buffer(self->from, self->to) ||
        rg_rect_is_empty(rg_rect_within(box, source_of(self, box))))
        return draw_box(self, box, error);
    int32_t length = axis ? box.height : box.width;
    for (int32_t done = 0; done < length; done += distance) {
        int32_t first = self->backwards[axis] ? length - done - distance : done;
        rg_rect strip = axis ? (rg_rect){box.x, box.y + first, box.width, distance}
                             : (rg_rect){box.x + first, box.y, distance, box.height};
        if (!draw_box(self, rg_rect_within(box, strip), error))
            return false;
    }
    return true;
}

bool rg_gs_copy(rg_gs_local *local, rg_gs_picture *picture, const rg_gs_state *state, rg_error *error)
{
    uint32_t direction = rg_gs_state_get(state, RG_GS_TRXPOS_DIR);
    copy self = {
        .local = local,
        .picture = picture,
        .from = {rg_gs_state_get(state, RG_GS_BITBLTBUF_SBP), rg_gs_state_get(state, RG_GS_BITBLTBUF_SBW),
                 rg_gs_state_get(state, RG_GS_BITBLTBUF_SPSM)},
        .backwards = {direction >> 1, direction & 1},
    };
    if (!rg_gs_destination_of(state, &self.to, &self.box, error))
        return false;
    if (rg_gs_pixel_bits(self.from.format) != rg_gs_pixel_bits(self.to.format))
        return rg_gs_state_refuse(state, RG_GS_BITBLTBUF_SPSM, "a copy between formats of different depths",
                                  error);
    if (rg_rect_is_empty(self.box))
        return true;
    self.offset[0] = (int32_t)rg_gs_state_get(state, RG_GS_TRXPOS_SSAX) - self.box.x;
    self.offset[1] = (int32_t)rg_gs_state_get(state, RG_GS_TRXPOS_SSAY) - self.box.y;

    rg_gs_storage *storage = &local->storage;
    rg_console_range source = rg_gs_cells_of(self.from, source_of(&self, self.box));
    bool is_patch =
        rg_gs_is_patch(local, self.to, self.box) &&
        !rg_console_ranges_meet(&storage->console.pages, source, rg_gs_cells_of(self.to, self.box));
    bool known =
        !is_patch && rg_console_is_known(&storage->console, source, rg_gs_word_mask(self.from.format));
    rg_gs_writer writer = {{RG_CONSOLE_COPIED, storage->console.origin}, self.to, self.box};
    rg_gs_note_change(local, self.to, self.box);
    return (known ? copy_known(&self, error) : copy_drawn(&self, error)) &&
           rg_gs_writers_add_transfer(&storage->writers, writer, error);
}
