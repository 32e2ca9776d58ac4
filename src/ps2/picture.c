#include "ps2/picture.h"

#include "ps2/swizzle.h"

enum { USUAL_SIDE = 640 }; /* a scissor that is larger says little about the buffer */

static rg_rect box_of(const rg_console *console, rg_target target)
{
    rg_size size = console->queue.frame->targets[target.id];
    return (rg_rect){0, 0, (int32_t)size.width, (int32_t)size.height};
}

static rg_rect shown_box(const rg_gs_picture *picture, const rg_console *console)
{
    return rg_rect_within(box_of(console, picture->target),
                          (rg_rect){0, 0, (int32_t)picture->frame.width * 64, RG_MAX_SIZE});
}

static rg_console_use color_use(rg_gs_buffer buffer, rg_console_access access)
{
    return (rg_console_use){rg_gs_image(buffer), access, RG_PLANE_COLOR};
}

static rg_console_use depth_use(rg_gs_buffer buffer, rg_console_access access)
{
    return (rg_console_use){rg_gs_depth_image(buffer), access, RG_PLANE_DEPTH};
}

static bool is_drawn_on(const rg_frame *frame, rg_target target, uint32_t first_command)
{
    for (uint32_t i = first_command; i < frame->command_count; i++)
        if (frame->commands[i].target.id == target.id && frame->commands[i].kind != RG_COMMAND_SNAPSHOT)
            return true;
    return false;
}

/* ---- What the picture holds already ---- */

/* As far down as one round of memory reaches. */
static rg_rect box_to_adopt(const rg_gs_picture *picture, const rg_console *console, rg_gs_buffer buffer)
{
    rg_rect box = shown_box(picture, console);
    uint32_t rows_of_pages = RG_GS_PAGES / rg_umax(buffer.width, 1);
    box.height =
        rg_min(box.height, (int32_t)(rows_of_pages << rg_gs_format_of(buffer.format)->layout->page_log2[1]));
    return box;
}

/* The plane holds zeros, as memory does, or else what others drew. */
static bool adopt(rg_gs_picture *picture, rg_gs_local *local, bool is_depth, bool is_foreign, rg_error *error)
{
    rg_console *console = &local->storage.console;
    rg_gs_buffer buffer = is_depth ? picture->depth : picture->frame;
    rg_rect box = box_to_adopt(picture, console, buffer);
    rg_console_access access = is_foreign ? RG_CONSOLE_OVERWRITE : RG_CONSOLE_ASSUME;
    rg_console_use use = is_depth ? depth_use(buffer, access) : color_use(buffer, access);
    return rg_rect_is_empty(box) || (rg_console_bind_to(console, &use, 1, box, picture->target, error) &&
                                     (!is_foreign || rg_gs_note_draw(local, is_depth, buffer, box,
                                                                     rg_gs_word_mask(buffer.format), error)));
}

static bool adopt_if_unwritten(rg_gs_picture *picture, rg_gs_local *local, bool is_depth, bool is_foreign,
                               rg_error *error)
{
    rg_gs_buffer buffer = is_depth ? picture->depth : picture->frame;
    rg_rect box = box_to_adopt(picture, &local->storage.console, buffer);
    return rg_rect_is_empty(box) || !rg_gs_is_unwritten(&local->storage.writers, buffer, box) ||
           adopt(picture, local, is_depth, is_foreign, error);
}

bool rg_gs_picture_open(rg_gs_picture *picture, rg_gs_local *local, rg_gs_buffer frame, rg_error *error)
{
    if (picture->is_open)
        return true;
    rg_console *console = &local->storage.console;
    picture->is_open = true;
    picture->frame = rg_gs_in_whole_words(frame);
    bool has_background = is_drawn_on(console->queue.frame, picture->target, 0);
    const rg_clear_desc zeros = {.has_color = !has_background, .has_depth = true};
    return rg_frame_clear(console->queue.frame, picture->target, console->origin, &zeros, error) &&
           adopt_if_unwritten(picture, local, false, has_background, error);
}

bool rg_gs_picture_resume(rg_gs_picture *picture, rg_gs_local *local, rg_error *error)
{
    bool was_paused = picture->is_paused;
    picture->is_paused = false;
    if (!was_paused ||
        !is_drawn_on(local->storage.console.queue.frame, picture->target, picture->commands_seen))
        return true;
    picture->depth_is_foreign = true;
    return adopt(picture, local, false, true, error) &&
           (!picture->has_depth || adopt(picture, local, true, true, error));
}

/* ---- Drawing ---- */

/* It doubles, so that a frame moves only a few times as it grows. */
static uint32_t side_for(int32_t had, int32_t needed, int32_t likely)
{
    return (uint32_t)(needed <= had ? had : rg_min(rg_max(rg_max(needed, 2 * had), likely), RG_MAX_SIZE));
}

static rg_gs_canvas *canvas_of(rg_gs_picture *picture, rg_gs_buffer buffer)
{
    for (uint32_t i = 0; i < rg_umin(picture->canvas_count, RG_CONSOLE_RESIDENTS); i++)
        if (rg_gs_same_buffer(picture->canvases[i].buffer, buffer))
            return &picture->canvases[i];
    rg_gs_canvas *canvas = &picture->canvases[picture->canvas_count++ % RG_CONSOLE_RESIDENTS];
    *canvas = (rg_gs_canvas){.buffer = buffer};
    return canvas;
}

static bool choose_target(rg_gs_picture *picture, const rg_console *console, rg_gs_buffer frame, rg_rect box,
                          rg_rect bounds, rg_target *target, rg_error *error)
{
    const rg_console_resident *resident = rg_console_find(console, rg_gs_image(frame));
    bool belongs_in_picture = picture->is_open && rg_gs_same_buffer(frame, picture->frame);
    *target = resident && resident->plane == RG_PLANE_COLOR ? resident->target : picture->target;
    if ((belongs_in_picture || target->id != picture->target.id) &&
        rg_rect_holds(box_of(console, *target), box))
        return true;
    rg_gs_canvas *canvas = canvas_of(picture, frame);
    rg_rect had = canvas->target.id ? box_of(console, canvas->target) : (rg_rect){0};
    if (!rg_rect_holds(had, box)) {
        int32_t likely_width = rg_min(bounds.x + bounds.width, rg_max((int32_t)frame.width * 64, 64));
        canvas->target = rg_frame_add_target(
            console->queue.frame, side_for(had.width, box.x + box.width, likely_width),
            side_for(had.height, box.y + box.height, rg_min(bounds.y + bounds.height, USUAL_SIDE)), error);
    }
    *target = canvas->target;
    return target->id;
}

bool rg_gs_picture_bind(rg_gs_picture *picture, rg_gs_local *local, const rg_gs_piece *piece,
                        const rg_console_access *access, uint32_t count, rg_rect bounds, rg_target *target,
                        rg_error *error)
{
    rg_console *console = &local->storage.console;
    rg_gs_buffer frame = piece->buffers[0], depth = piece->buffers[1];
    if (count == 2 && rg_gs_same_buffer(frame, picture->frame)) {
        bool is_first = !picture->depth_was_used;
        picture->has_depth = picture->depth_was_used = true;
        picture->depth = depth;
        if (is_first && !adopt_if_unwritten(picture, local, true, picture->depth_is_foreign, error))
            return false;
    }
    const rg_console_use uses[2] = {color_use(frame, access[0]), depth_use(depth, access[count - 1])};
    return choose_target(picture, console, frame, piece->box, bounds, target, error) &&
           rg_console_bind_to(console, uses, count, piece->box, *target, error);
}

/* ---- Showing ---- */

static bool leave_picture(const rg_gs_picture *picture, rg_console *console, rg_error *error)
{
    rg_rect box = shown_box(picture, console);
    return rg_rect_is_empty(box) ||
           rg_console_begin_write(console, rg_gs_cells_of(picture->frame, box), error);
}

/* Columns beyond the buffer's width are black. */
static bool replace_frame(rg_gs_picture *picture, rg_console *console, rg_gs_buffer frame, rg_error *error)
{
    if (!leave_picture(picture, console, error) || !rg_console_flush(console, error))
        return false;
    picture->frame = frame;
    picture->has_depth = false;
    return rg_frame_clear(console->queue.frame, picture->target, console->origin,
                          &(rg_clear_desc){.has_color = true}, error);
}

bool rg_gs_picture_show(rg_gs_picture *picture, rg_gs_local *local, rg_gs_buffer frame, rg_error *error)
{
    rg_console *console = &local->storage.console;
    frame = rg_gs_in_whole_words(frame);
    if (!rg_gs_picture_open(picture, local, frame, error) ||
        (!rg_gs_same_buffer(frame, picture->frame) && !replace_frame(picture, console, frame, error)))
        return false;
    rg_rect box = shown_box(picture, console);
    if (!rg_rect_is_empty(box)) {
        /* A picture that wraps round memory shows some pixels twice, and only memory has both. */
        const rg_console_use uses[2] = {color_use(frame, RG_CONSOLE_READ),
                                        depth_use(picture->depth, RG_CONSOLE_READ)};
        if ((!rg_gs_is_plain(frame, box) && !leave_picture(picture, console, error)) ||
            !rg_console_bind_to(console, uses, 1u + picture->has_depth, box, picture->target, error))
            return false;
    }
    if (!rg_console_flush(console, error))
        return false;
    picture->is_paused = true;
    picture->commands_seen = console->queue.frame->command_count;
    return true;
}
