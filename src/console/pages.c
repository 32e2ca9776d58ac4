#include "console/pages.h"

#include "console/sources.h"
#include "raster/bits.h"
#include "raster/shorthand.h"

#include <stdlib.h>

/* A view has rows of this many cells, so that the largest memory fits a texture. */
enum { ROW_BITS = 8, ROW = 1 << ROW_BITS };

bool rg_console_pages_init(rg_console_pages *pages, uint32_t cell_count, rg_error *error)
{
    /* One block, because the C library maps the largest ones afresh, and need not clear them. */
    uint32_t *cells = calloc(cell_count, 2 * sizeof *cells);
    *pages = (rg_console_pages){cell_count, cells, cells ? cells + cell_count : NULL,
                                calloc(cell_count / RG_CONSOLE_PAGE, sizeof(rg_console_page))};
    return (cells && pages->pages) || rg_fail_memory(error);
}

void rg_console_pages_free(rg_console_pages *pages)
{
    free(pages->cells);
    free(pages->pages);
}

static uint32_t wrapped(const rg_console_pages *pages, uint32_t cell)
{
    return cell & (pages->cell_count - 1);
}

static rg_console_page *page_of(const rg_console_pages *pages, uint32_t cell)
{
    return &pages->pages[wrapped(pages, cell) / RG_CONSOLE_PAGE];
}

static rg_console_range whole_pages(const rg_console_pages *pages, rg_console_range range)
{
    uint32_t before = range.first % RG_CONSOLE_PAGE, count = before + rg_umin(range.count, pages->cell_count);
    return (rg_console_range){
        wrapped(pages, range.first - before),
        rg_umin((count + RG_CONSOLE_PAGE - 1) / RG_CONSOLE_PAGE * RG_CONSOLE_PAGE, pages->cell_count)};
}

bool rg_console_ranges_meet(const rg_console_pages *pages, rg_console_range a, rg_console_range b)
{
    return a.count && b.count &&
           (wrapped(pages, b.first - a.first) < a.count || wrapped(pages, a.first - b.first) < b.count);
}

bool rg_console_pages_are_blank(const rg_console_pages *pages, rg_console_range range)
{
    range = whole_pages(pages, range);
    for (uint32_t at = 0; at < range.count; at += RG_CONSOLE_PAGE)
        if (page_of(pages, range.first + at)->written)
            return false;
    return true;
}

bool rg_console_pages_are_known(const rg_console_pages *pages, rg_console_range range, uint32_t mask)
{
    for (uint32_t at = 0; at < rg_umin(range.count, pages->cell_count); at++) {
        uint32_t cell = wrapped(pages, range.first + at);
        if (!page_of(pages, cell)->drawn)
            at += RG_CONSOLE_PAGE - 1 - cell % RG_CONSOLE_PAGE;
        else if (pages->unknown[cell] & mask)
            return false;
    }
    return true;
}

/* ---- Programs ---- */

rg_value rg_console_fetch(rg_builder *b, uint32_t texture, rg_value x, rg_value y)
{
    return rg_emit(
        b, (rg_instruction){.op = RG_OP_FETCH, .operands = {x, y, rg_int(b, 0)}, .immediate = texture});
}

rg_value rg_console_read_cell(rg_builder *b, uint32_t cell_count, uint32_t texture, rg_value first,
                              rg_value cell)
{
    rg_value index = rg_op2(b, RG_OP_SUB, cell, first);
    rg_value column = rg_with_bits(b, RG_OP_AND, index, ROW - 1);
    return rg_console_fetch(b, texture, column, rg_field(b, index, ROW_BITS, cell_count / ROW - 1));
}

static rg_value counted_from(rg_builder *b, uint32_t uniform)
{
    rg_value row = rg_with_bits(b, RG_OP_SHL, rg_op0(b, RG_OP_PIXEL_Y, 0), ROW_BITS);
    rg_value index = rg_op2(b, RG_OP_ADD, row, rg_op0(b, RG_OP_PIXEL_X, 0));
    return rg_op2(b, RG_OP_ADD, index, rg_uniform_word(b, uniform));
}

rg_value rg_console_own_cell(rg_builder *b, uint32_t cell_count)
{
    return rg_with_bits(b, RG_OP_AND, counted_from(b, 0), cell_count - 1);
}

/* Where some pages come from. The buffer has the host's cells, and then their unknown bits. */
typedef struct {
    uint32_t cell_count, from_copy, from_host;
} source;

enum { TARGET_FIRST, COPY_FIRST, HOST_CELLS, HOST_UNKNOWN, SOURCE_UNIFORMS };

static void emit_source(rg_builder *b, const void *key)
{
    const source *from = key;
    rg_value word = 0;
    if (from->from_copy) {
        rg_value cell = rg_console_own_cell(b, from->cell_count);
        word = rg_console_read_cell(b, from->cell_count, 0, rg_uniform_word(b, COPY_FIRST), cell);
    }
    if (from->from_copy && from->from_host) {
        word = rg_op2(b, RG_OP_AND, word, rg_opn(b, RG_OP_READ, 0, counted_from(b, HOST_UNKNOWN)));
        rg_label_as(b, word, RG_TYPE_UINT, RG_CONSOLE_BITS_KEPT);
    }
    if (from->from_host) {
        rg_value known = rg_opn(b, RG_OP_READ, 0, counted_from(b, HOST_CELLS));
        word = word ? rg_op2(b, RG_OP_OR, word, known) : known;
    }
    rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_PLANE + RG_CONSOLE_CELL_PLANE, word);
}

/* ---- Gathering pages ---- */

typedef struct {
    rg_console_pages *pages;
    rg_console_queue *queue;
    rg_console_range range; /* whole pages */
    rg_origin origin;
    rg_target target;
    rg_error *error;
} gathering;

static source source_of(const rg_console_pages *pages, const rg_console_page *page)
{
    return (source){pages->cell_count, page->drawn || (page->written && !page->stale), page->stale};
}

static bool are_alike(const rg_console_page *a, const rg_console_page *b)
{
    return a->written == b->written && a->stale == b->stale && (!a->stale || a->drawn == b->drawn) &&
           a->copy.texture.id == b->copy.texture.id;
}

/* Free the result. */
static uint32_t *host_words(const rg_console_pages *pages, rg_console_range range, bool with_unknown)
{
    uint32_t *words = malloc((size_t)range.count * (1 + with_unknown) * sizeof *words);
    for (uint32_t at = 0; words && at < range.count; at += RG_CONSOLE_PAGE) {
        uint32_t cell = wrapped(pages, range.first + at);
        memcpy(words + at, pages->cells + cell, RG_CONSOLE_PAGE * sizeof *words);
        if (with_unknown)
            memcpy(words + range.count + at, pages->unknown + cell, RG_CONSOLE_PAGE * sizeof *words);
    }
    return words;
}

static bool copy_pages(const gathering *self, uint32_t at, uint32_t count)
{
    const rg_console_page *page = page_of(self->pages, self->range.first + at);
    source from = source_of(self->pages, page);
    rg_buffer buffer = {0};
    if (from.from_host) {
        uint32_t *words =
            host_words(self->pages, (rg_console_range){self->range.first + at, count}, page->drawn);
        if (!words)
            return rg_fail_memory(self->error);
        buffer = rg_frame_add_buffer(self->queue->frame, &(rg_buffer_desc){words, count << page->drawn},
                                     self->error);
        free(words);
        if (!buffer.id)
            return false;
    }
    const uint32_t uniforms[SOURCE_UNIFORMS] = {self->range.first, page->copy.first, 0 - at, count - at};
    rg_console_state state = {
        .target = self->target,
        .program = rg_console_program(self->queue, RG_CONSOLE_GATHERING, emit_source, &from, sizeof from,
                                      self->error),
        .uniform_count = SOURCE_UNIFORMS,
        .textures = {{from.from_copy ? page->copy.texture.id : 0}},
    };
    return rg_console_draw_now(self->queue, &state, uniforms, buffer,
                               (rg_rect){0, (int32_t)(at / ROW), ROW, (int32_t)(count / ROW)}, self->origin,
                               self->error);
}

static bool gather(gathering *self)
{
    self->target = rg_frame_add_target(self->queue->frame, ROW, self->range.count / ROW, self->error);
    if (!self->target.id)
        return false;
    for (uint32_t at = 0, end = 0; at < self->range.count; at = end) {
        const rg_console_page *page = page_of(self->pages, self->range.first + at);
        while (end < self->range.count && are_alike(page, page_of(self->pages, self->range.first + end)))
            end += RG_CONSOLE_PAGE;
        if (page->written && !copy_pages(self, at, end - at))
            return false;
    }
    return true;
}

static bool keep_copy(const gathering *self, rg_texture texture)
{
    for (uint32_t at = 0; texture.id && at < self->range.count; at += RG_CONSOLE_PAGE) {
        rg_console_page *page = page_of(self->pages, self->range.first + at);
        page->copy = (rg_console_view){texture, self->range.first};
        page->stale = false;
    }
    return texture.id;
}

static bool keep_target(const gathering *self)
{
    rg_snapshot_desc plane = {.source = RG_SNAPSHOT_PLANE, .number = RG_CONSOLE_CELL_PLANE};
    return keep_copy(
        self, rg_frame_snapshot_of(self->queue->frame, self->target, self->origin, &plane, self->error));
}

static bool keep_host_cells(const gathering *self)
{
    uint32_t *words = host_words(self->pages, self->range, false);
    if (!words)
        return rg_fail_memory(self->error);
    rg_texture_desc desc = {
        .width = ROW, .height = self->range.count / ROW, .texels = (const uint8_t *)words};
    rg_texture texture = rg_frame_add_texture(self->queue->frame, &desc, self->error);
    free(words);
    return keep_copy(self, texture);
}

bool rg_console_pages_view(rg_console_pages *pages, rg_console_queue *queue, rg_console_range range,
                           rg_origin origin, rg_console_view *view, rg_error *error)
{
    gathering self = {pages, queue, whole_pages(pages, range), origin, .error = error};
    const rg_console_page *first = page_of(pages, range.first);
    bool together = first->copy.texture.id != 0;
    for (uint32_t at = 0; together && at < self.range.count; at += RG_CONSOLE_PAGE) {
        const rg_console_page *page = page_of(pages, self.range.first + at);
        together = !page->stale && page->copy.texture.id == first->copy.texture.id;
    }
    bool ok = together || (rg_console_pages_are_known(pages, self.range, UINT32_MAX)
                               ? keep_host_cells(&self)
                               : gather(&self) && keep_target(&self));
    *view = first->copy;
    return ok;
}

bool rg_console_pages_draw(rg_console_pages *pages, rg_console_queue *queue, rg_console_range range,
                           rg_console_state state, uint32_t *uniforms, rg_origin origin, rg_error *error)
{
    gathering self = {pages, queue, whole_pages(pages, range), origin, .error = error};
    if (!state.program.id || !gather(&self))
        return false;
    state.target = self.target;
    uniforms[0] = self.range.first;
    rg_rect all = {0, 0, ROW, (int32_t)(self.range.count / ROW)};
    if (!rg_console_draw_now(queue, &state, uniforms, (rg_buffer){0}, all, origin, error) ||
        !keep_target(&self))
        return false;
    for (uint32_t at = 0; at < rg_umin(range.count, pages->cell_count); at++) {
        uint32_t cell = wrapped(pages, range.first + at);
        pages->cells[cell] = 0;
        pages->unknown[cell] = UINT32_MAX;
        page_of(pages, cell)->written = page_of(pages, cell)->drawn = true;
    }
    return true;
}
