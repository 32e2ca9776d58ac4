/* Taking a primitive to the queue: its images, its program and the words that the program reads. */
#include "console/rects.h"
#include "console/sources.h"
#include "rdp/engine.h"

rg_rdp_primitive rg_rdp_rectangle_of(const rg_rdp_modes *modes, const rg_rdp_rectangle *rectangle,
                                     bool is_textured, bool is_flipped)
{
    int32_t bottom = rectangle->y1 | (rg_rdp_writes_spans(modes) ? 3 : 0);
    rg_rdp_edge left = {rectangle->x0 * (1 << 14), 0}, right = {rectangle->x1 * (1 << 14), 0};
    rg_rdp_primitive primitive = {
        1, 0, rectangle->tile, bottom, bottom, rectangle->y0, {right, left, right}, .is_rectangle = true};
    if (!is_textured)
        return primitive;
    primitive.given = 1 << RG_RDP_S | 1 << RG_RDP_T;
    for (int axis = 0; axis < RG_RDP_AXES; axis++) {
        rg_rdp_attribute *attribute = &primitive.attributes[RG_RDP_S + axis];
        int32_t step = (int32_t)((uint32_t)(axis ? rectangle->dt : rectangle->ds) << 11);
        attribute->start = (int32_t)((uint32_t)(axis ? rectangle->t : rectangle->s) << 16);
        if (axis == is_flipped)
            attribute->dx = step;
        else
            attribute->de = attribute->dy = step;
    }
    return primitive;
}

/* ---- Words ---- */

static void write_attributes(const rg_rdp_drawing *drawing, uint32_t *words)
{
    const rg_rdp_primitive *primitive = drawing->primitive;
    rg_rdp_edge edge = primitive->edges[RG_RDP_LONG];
    bool is_late = primitive->left == primitive->leans_left;
    words[RG_RDP_WORD_LATE] = is_late ? 3 * words[RG_RDP_LONG * RG_RDP_EDGE_WORDS + RG_RDP_EDGE_STEP] : 0;
    for (uint32_t i = 0; i < RG_RDP_ATTRIBUTES; i++) {
        const rg_rdp_attribute *attribute = &primitive->attributes[i];
        uint32_t *own = words + RG_RDP_WORD_ATTRIBUTES + i * RG_RDP_ATTRIBUTE_WORDS;
        own[RG_RDP_START] =
            (uint32_t)attribute->start - (uint32_t)(primitive->yh >> 2) * (uint32_t)attribute->de;
        own[RG_RDP_DX] = (uint32_t)attribute->dx;
        own[RG_RDP_DE] = (uint32_t)attribute->de;
        own[RG_RDP_DY] = (uint32_t)attribute->dy;
        own[RG_RDP_LATE] =
            is_late ? (uint32_t)(3 * ((int64_t)(attribute->de & ~511) - (attribute->dy & ~511)) / 4) : 0;
        /* A rectangle's steps have no low bits to lose, so its columns can count from 0 too. */
        if (primitive->is_rectangle && drawing->key.modes.cycle_type != RG_RDP_COPY)
            own[RG_RDP_START] -= (uint32_t)(edge.x >> 14) * (uint32_t)(attribute->dx >> 2);
    }
}

static int32_t log2_or_0(int32_t x)
{
    return 31 - __builtin_clz((uint32_t)x | 1);
}

static int32_t magnitude(int32_t slope)
{
    return (slope < 0 ? ~slope : slope) >> 16;
}

static void write_steepness(const rg_rdp_state *state, const rg_rdp_attribute *z, uint32_t *words)
{
    int32_t sum = magnitude(z->dx) + magnitude(z->dy), dz = sum ? rg_min(2 << log2_or_0(sum), 32768) : 1;
    dz = state->modes.z_prim ? state->prim_dz : dz;
    words[RG_RDP_WORD_DZ_LOG] = (uint32_t)log2_or_0(dz);
    for (; dz; dz &= dz - 1)
        words[RG_RDP_WORD_DZ_CODE] |= (uint32_t)__builtin_ctz((uint32_t)dz);
}

static void write_state(const rg_rdp_state *state, rg_rdp_drawing *drawing)
{
    uint32_t *words = drawing->words;
    rg_rdp_image image = state->color_image;
    bool has_halves = state->has_target ? state->fills_depth : image.size == RG_RDP_16_BITS;
    words[RG_RDP_WORD_FIRST_COLUMN] = (uint32_t)drawing->box.x;
    words[RG_RDP_WORD_PRIM] = state->prim;
    words[RG_RDP_WORD_PRIM_Z] = 8 * (uint32_t)state->prim_z;
    words[RG_RDP_WORD_FILL] = has_halves ? state->fill : __builtin_bswap32(state->fill);
    words[RG_RDP_WORD_FIRST_PIXEL] = (uint32_t)image.address >> has_halves;
    words[RG_RDP_WORD_WIDTH] = (uint32_t)image.width;
    words[RG_RDP_WORD_ENV] = state->env;
    words[RG_RDP_WORD_FOG] = state->fog;
    words[RG_RDP_WORD_BLEND] = state->blend;
    words[RG_RDP_WORD_KEY_CENTER] = state->key_center;
    words[RG_RDP_WORD_KEY_SCALE] = state->key_scale;
    words[RG_RDP_WORD_TILE] = (uint32_t)drawing->primitive->tile;
    words[RG_RDP_WORD_LEVELS] = (uint32_t)drawing->primitive->levels;
    words[RG_RDP_WORD_MIN_LOD] = (uint32_t)state->min_lod;
    words[RG_RDP_WORD_PRIM_LOD_FRACTION] = (uint32_t)state->prim_lod_fraction;
    memcpy(words + RG_RDP_WORD_KEY_WIDTH, state->key_width, sizeof state->key_width);
    memcpy(words + RG_RDP_WORD_CONVERT, state->convert, sizeof state->convert);
    write_steepness(state, &drawing->primitive->attributes[RG_RDP_Z], words);
}

/* ---- Images ---- */

/* A pixel past the image's width lands in a later row. This is the part of a box that goes `rows` down. */
static rg_rect part_of(rg_rect box, int32_t width, int32_t rows)
{
    rg_rect part = rg_rect_within(box, (rg_rect){rows * width, box.y, width, box.height});
    return (rg_rect){part.x - rows * width, part.y + rows, part.width, part.height};
}

static int32_t most_rows_down(rg_rect box, int32_t width)
{
    return (box.x + box.width - 1) / width;
}

static rg_size size_to_suit(const rg_rdp *rdp)
{
    rg_size picture = rdp->console.queue.frame->targets[rdp->console.picture.id];
    uint32_t width = (uint32_t)rdp->state.color_image.width;
    return width == picture.width ? picture : (rg_size){width, (uint32_t)rdp->state.scissor.y1 / 4 + 2};
}

static bool bind_images(rg_rdp *rdp, rg_rdp_drawing *drawing, rg_target *target, rg_error *error)
{
    static const uint8_t formats[] = {
        [RG_RDP_8_BITS] = RG_RDP_PIXEL_BYTE, RG_RDP_PIXEL_CELL, RG_RDP_PIXEL_PACKED};
    const rg_rdp_state *state = &rdp->state;
    rg_rdp_key *key = &drawing->key;
    bool has_depth = key->modes.z_test || key->modes.z_write;
    if (state->has_target) {
        *target = state->target;
        key->format = state->fills_depth ? RG_RDP_PIXEL_CELL : RG_RDP_PIXEL_TARGET;
        key->color_plane = state->fills_depth ? RG_RDP_TARGET_DEPTH : RG_PLANE_COLOR;
        key->depth_plane = has_depth ? RG_RDP_TARGET_DEPTH : 0;
        return true;
    }
    rg_rdp_image image = state->color_image;
    bool is_grey =
        image.size == RG_RDP_16_BITS && image.format != RG_RDP_RGBA && !rg_rdp_writes_spans(&key->modes);
    key->format = is_grey ? RG_RDP_PIXEL_GREY_CELL : formats[image.size];
    key->overhangs = most_rows_down(drawing->box, image.width) > 0;
    bool replaces = key->modes.cycle_type == RG_RDP_FILL && key->is_whole && !key->field && !key->overhangs;
    rg_console_use uses[] = {
        {rg_rdp_image_of(image.address, image.size, image.width),
         replaces ? RG_CONSOLE_OVERWRITE : RG_CONSOLE_WRITE, 0},
        {rg_rdp_image_of(state->depth_address, RG_RDP_16_BITS, image.width),
         key->modes.z_write ? RG_CONSOLE_WRITE : RG_CONSOLE_READ, 0},
    };
    rg_rect box =
        rg_rect_around(part_of(drawing->box, image.width, drawing->box.x / image.width),
                       part_of(drawing->box, image.width, most_rows_down(drawing->box, image.width)));
    if (!rg_console_bind(&rdp->console, uses, 1 + has_depth, box, size_to_suit(rdp), target, error))
        return false;
    key->color_plane = (uint8_t)uses[0].plane;
    key->depth_plane = (uint8_t)uses[1].plane;
    return true;
}

/* ---- The queue ---- */

/* For `explain`, in which every primitive is a rectangle that holds its pixels. */
static const char *name_of(const rg_rdp_key *key)
{
    static const char *const names[][2] = {
        [RG_RDP_ONE_CYCLE] = {RG_CONSOLE_RDP "triangle in one cycle",
                              RG_CONSOLE_RDP "rectangle in one cycle"},
        [RG_RDP_TWO_CYCLES] = {RG_CONSOLE_RDP "triangle in two cycles",
                               RG_CONSOLE_RDP "rectangle in two cycles"},
        [RG_RDP_COPY] = {RG_CONSOLE_RDP "triangle in copy mode", RG_CONSOLE_RDP "rectangle in copy mode"},
        [RG_RDP_FILL] = {RG_CONSOLE_RDP "triangle in fill mode", RG_CONSOLE_RDP "rectangle in fill mode"},
    };
    return names[key->modes.cycle_type][key->is_rectangle];
}

static const rg_rdp_word_lists *find_program(rg_rdp *rdp, rg_rdp_key *key, rg_program *program,
                                             rg_error *error)
{
    enum { WORK_OF_A_PROGRAM = 1 << 20 };
    rg_console_queue *queue = &rdp->console.queue;
    uint32_t count = queue->frame->program_count;
    key->lists = &rdp->newest_lists;
    key->lists->uniforms.count = key->lists->primitive_words.count = 0;
    if (!rg_array_reserve(&rdp->lists.items, &rdp->lists.capacity, count + 1, sizeof *rdp->lists.items)) {
        rg_fail_memory(error);
        return NULL;
    }
    *program = rg_console_program(queue, name_of(key), rg_rdp_emit_program, key, sizeof *key, error);
    if (program->id > count) {
        rdp->lists.items[count] = rdp->newest_lists;
        rdp->work += WORK_OF_A_PROGRAM;
    }
    return program->id ? &rdp->lists.items[program->id - 1] : NULL;
}

static void pick_words(const rg_rdp_word_list *list, const uint32_t *all, uint32_t *picked)
{
    for (uint32_t i = 0; i < list->count; i++)
        picked[i] = all[list->numbers[i]];
}

static bool queue_bands(rg_rdp *rdp, rg_rdp_drawing *drawing, const rg_rdp_cover *cover, rg_target target,
                        rg_error *error)
{
    enum { WORK_OF_A_BAND = 256 };
    rg_console_state state = {
        .target = target, .topology = RG_TOPOLOGY_RECTANGLES, .textures = {drawing->views}};
    if (rg_rdp_leaves_alpha_test(&drawing->key)) {
        state.alpha_test = RG_COMPARE_GREATER_EQUAL;
        state.alpha_reference = rdp->state.blend >> 24;
    }
    const rg_rdp_word_lists *lists = find_program(rdp, &drawing->key, &state.program, error);
    if (!lists)
        return false;
    uint32_t first_uniform = drawing->key.picks_tiles ? RG_RDP_TILE_TABLE : 0, words[RG_RDP_WORDS];
    pick_words(&lists->uniforms, drawing->words, drawing->uniforms + first_uniform);
    state.uniform_count = first_uniform + lists->uniforms.count;
    state.word_count = lists->primitive_words.count;

    /* Of two pixels that land in one place, the one from the higher row is drawn first. */
    int32_t width = drawing->key.overhangs ? rdp->state.color_image.width : RG_MAX_SIZE;
    for (int32_t rows = most_rows_down(drawing->box, width); rows >= drawing->box.x / width; rows--) {
        drawing->words[RG_RDP_WORD_SHIFT_X] = (uint32_t)(rows * width);
        drawing->words[RG_RDP_WORD_SHIFT_Y] = (uint32_t)rows;
        pick_words(&lists->primitive_words, drawing->words, words);
        for (uint32_t i = 0; i < cover->count; i++) {
            rg_rect part = part_of(cover->bands[i], width, rows);
            if (rg_rect_is_empty(part))
                continue;
            rdp->work += WORK_OF_A_BAND + (uint64_t)(part.width + 3) * (uint64_t)(part.height + 3);
            if (!rg_console_queue_add_rect(&rdp->console.queue, &state, drawing->uniforms, part, words,
                                           rdp->console.origin, error))
                return false;
        }
    }
    return true;
}

static void warn_of_quirks(rg_rdp *rdp, const rg_rdp_key *key)
{
    uint32_t quirks = rg_rdp_quirks_of(key) & ~rdp->warned;
    rdp->warned |= quirks;
    for (rg_rdp_quirk quirk = 0; rdp->warn && quirk < RG_RDP_QUIRKS; quirk++) {
        if (!(quirks >> quirk & 1))
            continue;
        rg_error warning;
        rg_fail(&warning, RG_ERROR_INPUT, "%s", rg_rdp_quirk_text(quirk));
        if (rdp->command_name)
            rg_fail_in(&warning, "offset %u: %s", rdp->console.origin.stream_offset - 1, rdp->command_name);
        rdp->warn(rdp->warn_context, rdp->console.origin, warning.message);
    }
}

bool rg_rdp_draw(rg_rdp *rdp, const rg_rdp_primitive *primitive, rg_error *error)
{
    const rg_rdp_state *state = &rdp->state;
    rg_rdp_cover cover = rg_rdp_cover_of(state, primitive);
    if (!cover.count)
        return true;
    rg_rdp_drawing drawing;
    drawing.primitive = primitive;
    drawing.key = rg_rdp_key_of_modes(state, primitive, cover.is_whole);
    drawing.key.wraps = cover.wraps;
    drawing.box = cover.box;
    drawing.views.id = 0;
    memset(drawing.words, 0, sizeof drawing.words);
    rg_rdp_write_edges(state, primitive, drawing.words);
    write_attributes(&drawing, drawing.words);
    write_state(state, &drawing);

    rg_target target;
    if (!rg_rdp_check_modes(state, error) ||
        (rg_console_queue_is_full(&rdp->console.queue) && !rg_console_flush(&rdp->console, error)) ||
        !bind_images(rdp, &drawing, &target, error) ||
        (drawing.key.samples && !rg_rdp_bind_tiles(rdp, &drawing, error)))
        return false;
    warn_of_quirks(rdp, &drawing.key);
    return queue_bands(rdp, &drawing, &cover, target, error);
}
