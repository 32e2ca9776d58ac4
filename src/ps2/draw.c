#include "ps2/draw.h"

#include "ps2/swizzle.h"

_Static_assert((int)RG_GS_MOST_TAPS <= (int)RG_CONSOLE_TEXTURES,
               "each tap has a buffer and may have a texture");

typedef struct {
    rg_gs_drawing with;
    const rg_gs_primitive *primitive;
    const rg_gs_taps *taps;
    rg_gs_shading shading;
    rg_console_state state;
    uint32_t uniforms[RG_GS_UNIFORM_SAMPLING + RG_GS_MOST_SAMPLING_UNIFORMS];
} job;

/* ---- Textures ---- */

static rg_gs_range indices_read(const rg_gs_primitive *primitive, rg_gs_tap tap, int axis)
{
    rg_gs_range sixteenths = primitive->sixteenths[axis];
    if (primitive->stray < 0)
        return (rg_gs_range){INT32_MIN / 16, INT32_MAX / 16};
    return rg_gs_tap_indices(
        tap, (rg_gs_range){sixteenths.first - primitive->stray, sixteenths.last + primitive->stray});
}

static bool find_window(job *self, uint32_t number, rg_gs_window *window, rg_error *error)
{
    rg_gs_tap tap = self->taps->items[number];
    rg_gs_texture texture = rg_gs_texture_of(&self->with.mode->sampler, tap.level, tap.bilinear);
    rg_gs_range read[2], reduced[2];
    for (int axis = 0; axis < 2; axis++) {
        read[axis] = indices_read(self->primitive, tap, axis);
        reduced[axis] = rg_gs_reduce_range(texture.wrap[axis], read[axis]);
    }
    rg_gs_local *local = self->with.local;
    if (!rg_gs_windows_get(&local->windows, &local->storage, &texture, reduced, window, error))
        return false;
    rg_gs_tap_rules *rules = &self->shading.sampling.taps[number];
    *rules = (rg_gs_tap_rules){tap.bilinear, window->drawn.id != 0,
                               .is_shifted = window->indices[0].first || window->indices[1].first};
    for (int axis = 0; axis < 2; axis++)
        if (!rg_gs_range_contains(window->indices[axis], read[axis]))
            rules->indexing[axis] = texture.wrap[axis].repeats ? RG_GS_INDEX_MASKED : RG_GS_INDEX_CLAMPED;
    return true;
}

static bool prepare_sampling(job *self, rg_error *error)
{
    const rg_gs_taps *taps = self->taps;
    const rg_gs_sampler *sampler = &self->with.mode->sampler;
    self->shading.sampling = (rg_gs_sampling){
        .perspective = self->primitive->perspective,
        .has_levels = taps->count > 1 || taps->items[0].level,
        .varies = taps->varies,
        .has_magnifier = taps->has_magnifier,
        .mixes = taps->varies && sampler->mipmapping == RG_GS_MIXED_LEVELS,
        .tap_count = (uint8_t)taps->count,
    };
    rg_gs_window windows[RG_GS_MOST_TAPS];
    for (uint32_t i = 0, drawn = 0; i < taps->count; i++) {
        if (!find_window(self, i, &windows[i], error))
            return false;
        self->state.buffers[i] = windows[i].buffer;
        if (windows[i].drawn.id)
            self->state.textures[drawn++] = windows[i].drawn;
    }
    self->state.uniform_count +=
        rg_gs_write_sampling_uniforms(sampler, taps, windows, self->uniforms + RG_GS_UNIFORM_SAMPLING);
    return true;
}

/* ---- The program ---- */

static uint8_t variation_of(const uint32_t values[3])
{
    return values[0] == values[1] && values[0] == values[2] ? RG_GS_VALUE_FLAT : RG_GS_VALUE_SLOPED;
}

static bool is_overbright(uint32_t color)
{
    return color & 0x80808080 & ((color & 0x7f7f7f7f) + 0x7f7f7f7f);
}

static uint8_t larger(uint8_t a, uint8_t b)
{
    return a > b ? a : b;
}

static void widen(rg_gs_shading *shading, const rg_gs_shading *last)
{
    shading->depth = larger(shading->depth, last->depth);
    shading->color = larger(shading->color, last->color);
    shading->fog = larger(shading->fog, last->fog);
    shading->overbright |= last->overbright;
    for (uint32_t i = 0; i < shading->sampling.tap_count; i++)
        for (int axis = 0; axis < 2; axis++)
            shading->sampling.taps[i].indexing[axis] =
                larger(shading->sampling.taps[i].indexing[axis], last->sampling.taps[i].indexing[axis]);
}

/* The cheapest that draws this primitive and those before it, so that they go on sharing a draw. The choice
   never shows in the picture. */
static bool choose_program(job *self, rg_error *error)
{
    const rg_gs_primitive *primitive = self->primitive;
    const uint32_t *color = primitive->color;
    rg_gs_shading *shading = &self->shading;
    rg_gs_last_draw *last = self->with.last;
    if (self->with.mode->depth_test != RG_COMPARE_OFF)
        shading->depth = variation_of(primitive->z);
    if (variation_of(color) == RG_GS_VALUE_SLOPED || color[0] != 0x80808080)
        shading->color = variation_of(color);
    if (shading->rules.fogged)
        shading->fog = variation_of(primitive->fog);
    shading->overbright = shading->rules.textured &&
                          (is_overbright(color[0]) || is_overbright(color[1]) || is_overbright(color[2]));
    if (memcmp(last->buffers, self->state.buffers, sizeof last->buffers) == 0)
        widen(shading, &last->shading);
    memcpy(last->buffers, self->state.buffers, sizeof last->buffers);
    if (!last->program.id || memcmp(&last->shading, shading, sizeof *shading) != 0) {
        last->shading = *shading;
        last->program = rg_console_program(&self->with.local->storage.console.queue, "GS pixel pipeline",
                                           rg_gs_emit_pixel, shading, sizeof *shading, error);
    }
    self->state.program = last->program;
    self->state.word_count = rg_gs_lay_out_words(shading).count;
    return last->program.id;
}

/* ---- Words and corners ---- */

static rg_gs_plane moved(rg_gs_plane plane, const int32_t shift[2])
{
    plane.c -= plane.dx * (uint64_t)shift[0] + plane.dy * (uint64_t)shift[1];
    return plane;
}

static void write_plane(rg_gs_plane plane, const int32_t shift[2], uint32_t *words)
{
    plane = moved(plane, shift);
    memcpy(words, &plane, sizeof plane);
}

static void write_value(const job *self, uint32_t variation, const uint32_t values[3], const int32_t shift[2],
                        uint32_t *words)
{
    if (variation == RG_GS_VALUE_FLAT)
        *words = values[0];
    if (variation == RG_GS_VALUE_SLOPED)
        write_plane(rg_gs_primitive_plane(self->primitive, values), shift, words);
}

static void write_words(const job *self, const int32_t shift[2], uint32_t *words)
{
    const rg_gs_primitive *primitive = self->primitive;
    const rg_gs_shading *shading = &self->shading;
    rg_gs_word_layout layout = rg_gs_lay_out_words(shading);
    write_value(self, shading->depth, primitive->z, shift, words + layout.depth);
    write_value(self, shading->fog, primitive->fog, shift, words + layout.fog);
    if (shading->color == RG_GS_VALUE_FLAT)
        words[layout.color] = primitive->color[0];
    for (uint32_t channel = 0; shading->color == RG_GS_VALUE_SLOPED && channel < 4; channel++) {
        uint32_t values[3];
        for (int i = 0; i < 3; i++)
            values[i] = primitive->color[i] >> 8 * channel & 0xff;
        write_value(self, RG_GS_VALUE_SLOPED, values, shift,
                    words + layout.color + (size_t)channel * RG_GS_PLANE_WORDS);
    }
    if (shading->rules.is_line)
        write_plane(primitive->off_line, shift, words + layout.off_line);
    if (!shading->rules.textured)
        return;
    rg_gs_plane planes[3];
    for (int i = 0; i < 3; i++)
        planes[i] = moved(primitive->texture[i], shift);
    rg_gs_write_sampling_words(&shading->sampling, self->taps, primitive, planes, words + layout.texture);
}

static bool add_to_queue(const job *self, const int32_t shift[2], rg_error *error)
{
    rg_console *console = &self->with.local->storage.console;
    uint32_t words[RG_GS_MOST_WORDS];
    write_words(self, shift, words);
    /* The GS samples a pixel's corner and the rasterizer its centre, so everything moves by half a pixel. */
    float corners[8];
    for (int i = 0; i < 4; i++)
        for (int axis = 0; axis < 2; axis++)
            corners[2 * i + axis] = (float)(self->primitive->outline[i][axis] + 16 * shift[axis] + 8) / 16;
    for (size_t i = 0; i < (self->primitive->shape == RG_GS_LINE ? 2 : 1); i++)
        if (!rg_console_queue_add(&console->queue, &self->state, self->uniforms, corners + 2 * i, words,
                                  console->origin, error))
            return false;
    return true;
}

/* ---- Buffers ---- */

static void choose_access(const job *self, rg_console_access access[2])
{
    const rg_gs_mode *mode = self->with.mode;
    const rg_gs_pixel_rules *rules = &mode->rules;
    bool fills = self->primitive->shape == RG_GS_BOX && rules->alpha_test == RG_COMPARE_OFF &&
                 !rules->row_mask && rules->frame_test == RG_GS_ANY_ALPHA &&
                 (mode->depth_test == RG_COMPARE_OFF || mode->depth_test == RG_COMPARE_ALWAYS);
    access[0] = fills && !rules->blended && !mode->keep_color ? RG_CONSOLE_OVERWRITE : RG_CONSOLE_WRITE;
    access[1] = fills ? RG_CONSOLE_OVERWRITE : RG_CONSOLE_WRITE;
    if (mode->keep_color == UINT32_MAX)
        access[0] = RG_CONSOLE_READ;
    if (mode->keep_depth || mode->depth_test == RG_COMPARE_OFF)
        access[1] = RG_CONSOLE_READ;
}

static uint32_t buffer_count(const rg_gs_mode *mode)
{
    return mode->depth_test == RG_COMPARE_OFF ? 1 : 2;
}

static bool draw_piece(void *context, const rg_gs_piece *piece, rg_error *error)
{
    job *self = context;
    const rg_gs_mode *mode = self->with.mode;
    rg_gs_local *local = self->with.local;
    rg_console_access access[2];
    choose_access(self, access);
    self->state.scissor = piece->is_whole ? mode->scissor : piece->box;
    if (!rg_gs_picture_bind(self->with.picture, local, piece, access, buffer_count(mode), self->state.scissor,
                            &self->state.target, error))
        return false;
    const uint32_t masks[2] = {mode->rules.has_16_bits ? UINT32_MAX : ~mode->keep_color,
                               rg_gs_word_mask(mode->depth.format)};
    for (int i = 0; i < 2; i++)
        if (access[i] != RG_CONSOLE_READ &&
            !rg_gs_note_draw(local, i, piece->buffers[i], piece->box, masks[i], error))
            return false;
    return add_to_queue(self, piece->shift, error);
}

bool rg_gs_draw(const rg_gs_drawing *drawing, const rg_gs_primitive *primitive, const rg_gs_taps *taps,
                rg_error *error)
{
    const rg_gs_mode *mode = drawing->mode;
    rg_console *console = &drawing->local->storage.console;
    job self = {
        *drawing,
        primitive,
        taps,
        .shading = {.rules = mode->rules},
        .state =
            {
                .topology = primitive->shape == RG_GS_BOX ? RG_TOPOLOGY_RECTANGLES : RG_TOPOLOGY_TRIANGLES,
                .uniform_count = RG_GS_UNIFORM_SAMPLING,
                .alpha_test = rg_gs_draw_tests_alpha(&mode->rules) ? mode->rules.alpha_test : RG_COMPARE_OFF,
                .alpha_reference = mode->alpha_reference,
                .depth_test = mode->depth_test,
                .keep_depth = mode->keep_depth,
                .keep_color = mode->keep_color,
            },
        .uniforms = {[RG_GS_UNIFORM_ALPHA_REFERENCE] = mode->alpha_reference,
                     [RG_GS_UNIFORM_FIXED_ALPHA] = mode->fixed_alpha,
                     [RG_GS_UNIFORM_FOG_COLOR] = mode->fog_color,
                     [RG_GS_UNIFORM_DITHER] = mode->dither[0],
                     mode->dither[1]},
    };
    const rg_gs_buffer buffers[2] = {rg_gs_in_whole_words(mode->frame), mode->depth};
    return (!rg_console_queue_is_full(&console->queue) || rg_console_flush(console, error)) &&
           (!taps->count || prepare_sampling(&self, error)) && choose_program(&self, error) &&
           rg_gs_visit_pieces(&console->pages, buffers, buffer_count(mode), primitive->box, draw_piece, &self,
                              error);
}
