/* No expression draws two random numbers, since compilers order them differently. */
#include "random/n64_draws.h"

#include <string.h>

static uint32_t next(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*state ^ *state >> 29) >> 24);
}

/* From `least` to `most`, both included. */
static int32_t between(uint64_t *state, int32_t least, int32_t most)
{
    return least + (int32_t)(next(state) % (uint32_t)(most - least + 1));
}

static bool one_in(uint64_t *state, int32_t n)
{
    return between(state, 1, n) == 1;
}

/* Half of these are whole numbers. */
static float number(uint64_t *state, int32_t least, int32_t most)
{
    int32_t parts = one_in(state, 2) ? 1 : 60;
    return (float)between(state, least * parts, most * parts) / (float)parts;
}

static int32_t random_side(uint64_t *state)
{
    return one_in(state, 2) ? 1 << between(state, 0, 4) : between(state, 1, 30);
}

static rg_n64_sprite *random_sprite(uint64_t *state, rg_error *error)
{
    rg_n64_format format = (rg_n64_format)between(state, 0, RG_N64_FORMAT_COUNT - 1);
    uint8_t pixels[4 * 30 * 30], indices[30 * 30];
    rg_image image = {.pixels = pixels, .indices = indices, .palette_size = format == RG_N64_CI4 ? 16 : 256};
    image.width = (uint32_t)random_side(state);
    image.height = (uint32_t)random_side(state);
    for (uint32_t entry = 0; entry < image.palette_size; entry++) {
        for (int channel = 0; channel < 4; channel++)
            image.palette[entry][channel] = (uint8_t)next(state);
        if (one_in(state, 3))
            image.palette[entry][3] = one_in(state, 2) ? 0 : 255;
    }
    for (uint32_t pixel = 0; pixel < image.width * image.height; pixel++) {
        indices[pixel] = (uint8_t)(next(state) % image.palette_size);
        memcpy(pixels + 4 * pixel, image.palette[indices[pixel]], 4);
    }
    return rg_n64_sprite_create(&image, format, error);
}

static void random_range(uint64_t *state, int32_t size, int32_t *start, int32_t *end)
{
    bool whole = one_in(state, 2);
    *start = whole ? 0 : between(state, 0, size - 1);
    *end = whole ? size : between(state, *start + 1, size);
}

static rg_rdpq_axis_parms random_axis(uint64_t *state, int32_t size)
{
    rg_rdpq_axis_parms axis = {0};
    if (one_in(state, 3))
        axis.translate = number(state, 0, 9);
    if (one_in(state, 4))
        axis.scale_log = one_in(state, 4) ? between(state, -5, 10) : between(state, -2, 2);
    /* libdragon refuses an endless T of under 8 texels beside a finite S. */
    if ((size & (size - 1)) == 0 && !one_in(state, 4))
        axis.repeats = size >= 8 && one_in(state, 2) ? RG_RDPQ_REPEAT_INFINITE : number(state, 1, 5);
    else if (one_in(state, 5))
        axis.repeats = number(state, 0, 1);
    axis.mirror = one_in(state, 2);
    return axis;
}

static bool random_upload(uint64_t *state, n64_step *step, rg_error *error)
{
    step->sprite = random_sprite(state, error);
    if (!step->sprite)
        return false;
    rg_rdpq_slice *slice = &step->slice;
    random_range(state, step->sprite->width, &slice->s0, &slice->s1);
    random_range(state, step->sprite->height, &slice->t0, &slice->t1);
    int32_t odd = rg_n64_texel_bits(step->sprite->format) == 4;
    step->parms.s = random_axis(state, ((slice->s1 + odd) & ~odd) - (slice->s0 & ~odd));
    step->parms.t = random_axis(state, slice->t1 - slice->t0);
    step->parms.tmem_addr = one_in(state, 2) ? 0 : 8 * between(state, 0, 511);
    step->parms.palette = between(state, 0, 15);
    step->upload_tile = one_in(state, 2) ? 0 : (uint32_t)between(state, 0, 5);
    if (rg_n64_is_indexed(step->sprite->format)) {
        step->first_color = odd ? 16 * step->parms.palette : 0;
        step->color_count = one_in(state, 4) ? between(state, 1, 16) : odd ? 16 : 256;
    }
    return true;
}

static rg_rdpq_box random_box(uint64_t *state, rg_size size)
{
    rg_rdpq_box box;
    box.x0 = number(state, -8, (int32_t)size.width);
    box.y0 = number(state, -8, (int32_t)size.height);
    box.x1 = box.x0 + number(state, -20, 60);
    box.y1 = box.y0 + number(state, -20, 60);
    return box;
}

static n64_mode random_mode(uint64_t *state, rg_size size, bool indexed)
{
    n64_mode mode = {.scissor = {0, 0, (float)size.width, (float)size.height}};
    if (one_in(state, 5))
        mode.kind = one_in(state, 2) ? N64_FILL : N64_COPY;
    if (indexed != one_in(state, 8))
        mode.tlut = one_in(state, 4) ? RG_RDPQ_TLUT_IA16 : RG_RDPQ_TLUT_RGBA16;
    mode.filter = (rg_rdpq_filter)between(state, 0, 1);
    mode.combiner = one_in(state, 3) ? RG_RDPQ_COMBINER_TEX : (rg_rdpq_combiner)between(state, 0, 4);
    mode.blender = (rg_rdpq_blender)between(state, 0, 1);
    mode.threshold = one_in(state, 3) ? (uint8_t)next(state) : 0;
    mode.persp = one_in(state, 2);
    if (one_in(state, 4)) {
        mode.scissor.x0 = number(state, 0, (int32_t)size.width / 2);
        mode.scissor.y0 = number(state, 0, (int32_t)size.height / 2);
        mode.scissor.x1 = mode.scissor.x0 + number(state, 0, (int32_t)size.width);
        mode.scissor.y1 = mode.scissor.y0 + number(state, 0, (int32_t)size.height);
    }
    return mode;
}

static void random_triangle(uint64_t *state, rg_size size, n64_step *step)
{
    step->format = one_in(state, 2) ? RG_RDPQ_TRIFMT_SHADE_TEX : (rg_rdpq_trifmt)between(state, 0, 3);
    int32_t reach = one_in(state, 8) ? 4000 : 12;
    int32_t right = (int32_t)size.width + reach, bottom = (int32_t)size.height + reach;
    for (int i = 0; i < 3; i++) {
        rg_rdpq_vertex *vertex = &step->vertices[i];
        vertex->x = number(state, -reach, right < 4095 ? right : 4095);
        vertex->y = number(state, -reach, bottom < 4095 ? bottom : 4095);
        for (int channel = 0; channel < 4; channel++)
            vertex->color[channel] = number(state, 0, 1);
        vertex->s = number(state, -20, 50);
        vertex->t = number(state, -20, 50);
        vertex->inv_w = one_in(state, 2) ? 1 : (float)between(state, 1, 3000) / 1000;
    }
    if (one_in(state, 8)) { /* a sliver, or a line */
        step->vertices[2].x = (step->vertices[0].x + step->vertices[1].x) / 2;
        step->vertices[2].y = (step->vertices[0].y + step->vertices[1].y) / 2;
    }
}

static void random_blit(uint64_t *state, n64_step *step)
{
    rg_rdpq_slice slice = step->slice;
    rg_rdpq_blitparms *blit = &step->blit;
    *blit = (rg_rdpq_blitparms){.tile = step->tile, .s0 = slice.s0, .t0 = slice.t0};
    blit->width = slice.s1 - slice.s0;
    blit->height = slice.t1 - slice.t0;
    blit->flip_x = one_in(state, 3);
    blit->flip_y = one_in(state, 3);
    blit->cx = (float)between(state, -4, 12);
    blit->cy = (float)between(state, -4, 12);
    blit->scale_x = one_in(state, 2) ? 0 : number(state, -3, 3);
    blit->scale_y = one_in(state, 2) ? 0 : number(state, -3, 3);
    blit->filtering = one_in(state, 2);
}

static void random_draw(uint64_t *state, rg_size size, const n64_step *upload, n64_step *step)
{
    step->color = next(state);
    step->shape = between(state, N64_FILL_RECTANGLE, step->mode.kind == N64_COPY ? N64_BLIT : N64_TRIANGLE);
    if (step->shape == N64_BLIT && !step->sprite)
        step->shape = step->mode.kind == N64_COPY ? N64_RECTANGLE : N64_TRIANGLE;
    step->tile = upload->upload_tile + one_in(state, 10);
    step->box = random_box(state, size);
    int32_t reach = one_in(state, 10) ? 1100 : 8;
    step->texels.x0 = (float)upload->slice.s0 + number(state, -reach, reach);
    step->texels.y0 = (float)upload->slice.t0 + number(state, -reach, reach);
    step->texels.x1 = step->texels.x0 + number(state, -20, 40);
    step->texels.y1 = step->texels.y0 + number(state, -20, 40);
    if (step->shape == N64_BLIT)
        random_blit(state, step);
    if (step->shape == N64_TRIANGLE)
        random_triangle(state, size, step);
}

bool n64_random_steps(n64_step steps[N64_STEPS], rg_size size, uint64_t seed, rg_error *error)
{
    uint64_t *state = &seed;
    memset(steps, 0, N64_STEPS * sizeof *steps);
    const n64_step *upload = steps;
    for (int i = 0; i < N64_STEPS; i++) {
        if (i == 0 || one_in(state, 2)) {
            upload = &steps[i];
            if (!random_upload(state, &steps[i], error))
                return false;
        }
        /* Keeping a mode lets primitives share a draw. */
        steps[i].mode = i > 0 && one_in(state, 2) ? steps[i - 1].mode
                                                  : random_mode(state, size, upload->color_count != 0);
        random_draw(state, size, upload, &steps[i]);
    }
    return true;
}

static bool record_mode(rg_rdpq *rdpq, const n64_step *step, rg_error *error)
{
    const n64_mode *mode = &step->mode;
    switch (mode->kind) {
    case N64_STANDARD: rg_rdpq_set_mode_standard(rdpq); break;
    case N64_FILL: rg_rdpq_set_mode_fill(rdpq, step->color); break;
    case N64_COPY: rg_rdpq_set_mode_copy(rdpq, false); break;
    }
    rg_rdpq_mode_tlut(rdpq, mode->tlut);
    rg_rdpq_mode_filter(rdpq, mode->filter);
    rg_rdpq_mode_combiner(rdpq, mode->combiner);
    rg_rdpq_mode_blender(rdpq, mode->blender);
    rg_rdpq_mode_alphacompare(rdpq, mode->threshold);
    rg_rdpq_mode_persp(rdpq, mode->persp);
    rg_rdpq_set_prim_color(rdpq, step->color);
    return rg_rdpq_set_scissor(rdpq, mode->scissor, error);
}

static bool record_step(rg_rdpq *rdpq, const n64_step *step, rg_error *error)
{
    if ((step->sprite && !rg_rdpq_tex_upload_sub(rdpq, step->upload_tile, step->sprite, &step->parms,
                                                 step->slice, NULL, error)) ||
        (step->color_count &&
         !rg_rdpq_tex_upload_tlut(rdpq, step->sprite, step->first_color, step->color_count, error)) ||
        !record_mode(rdpq, step, error))
        return false;
    switch (step->shape) {
    case N64_FILL_RECTANGLE: return rg_rdpq_fill_rectangle(rdpq, step->box, error);
    case N64_RECTANGLE:
        return rg_rdpq_texture_rectangle(rdpq, step->tile, step->box, step->texels.x0, step->texels.y0,
                                         error);
    case N64_SCALED_RECTANGLE:
        return rg_rdpq_texture_rectangle_scaled(rdpq, step->tile, step->box, step->texels, error);
    case N64_BLIT:
        return rg_rdpq_tex_blit(rdpq, step->sprite, step->box.x0, step->box.y0, &step->blit, error);
    default: return rg_rdpq_triangle(rdpq, step->format, step->vertices, error);
    }
}

bool n64_record_steps(const n64_step steps[N64_STEPS], rg_frame *frame, rg_error *error)
{
    rg_rdpq *rdpq = rg_rdpq_create(frame, error);
    bool recorded = rdpq != NULL;
    for (int i = 0; i < N64_STEPS && recorded; i++)
        recorded = record_step(rdpq, &steps[i], error);
    recorded = recorded && rg_rdpq_flush(rdpq, error);
    rg_rdpq_destroy(rdpq);
    return recorded;
}

void n64_free_steps(n64_step steps[N64_STEPS])
{
    for (int i = 0; i < N64_STEPS; i++)
        rg_n64_sprite_destroy(steps[i].sprite);
}

bool n64_random_draws(rg_frame *frame, uint64_t seed, rg_error *error)
{
    n64_step steps[N64_STEPS];
    bool recorded =
        n64_random_steps(steps, frame->targets[0], seed, error) && n64_record_steps(steps, frame, error);
    n64_free_steps(steps);
    return recorded;
}
