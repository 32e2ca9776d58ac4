/* Dumps. Opening one runs it without drawing, and keeps for each frame what is needed to start there. */
#include "raster/bits.h"
#include "rdp/lineage.h"
#include "rdp/records.h"
#include "rdp/saved.h"

#include <stdlib.h>

enum { BANKS = 2 }; /* RDRAM, and the hidden memory */

/* Checking may take this much work for each byte of the file, beside what one picture may. */
enum { WORK_PER_BYTE = 256 };

typedef struct {
    uint32_t offset; /* these four are as the frame starts */
    size_t staged[BANKS];
    rg_rdp_state state;
    uint8_t tmem[RG_RDP_TMEM_SIZE];

    rg_rdp_image image;
    uint32_t rows;
    uint32_t since, since_if_taller; /* the first frame that can show: in those rows, or anywhere */
} dump_frame;

struct rg_rdp_dump {
    rg_rdp_reader reader;
    RG_ARRAY(dump_frame) frames;
    RG_ARRAY(rg_rdp_staged) staged[BANKS];

    uint32_t drawn; /* so many frames were rendered, and left `saved` */
    uint64_t drawn_work;
    rg_rdp_saved saved;
};

static bool is_staging(const rg_rdp_record *record)
{
    return record->kind == RG_RDP_RECORD_STAGE || record->kind >= RG_RDP_RECORD_COMMIT;
}

static bool is_hidden(const rg_rdp_record *record)
{
    return record->kind >= RG_RDP_RECORD_STAGE_HIDDEN;
}

static rg_rdp_staged step_of(const rg_rdp_record *record)
{
    bool commits = record->kind == RG_RDP_RECORD_COMMIT || record->kind == RG_RDP_RECORD_COMMIT_HIDDEN;
    return commits ? (rg_rdp_staged){0} : (rg_rdp_staged){record->bytes, record->place, record->amount};
}

static bool stage(rg_rdp_staging banks[BANKS], rg_rdp *rdp, const rg_rdp_record *record, rg_error *error)
{
    rdp->console.origin.stream_offset = record->offset + 1;
    return (rg_rdp_stage(&banks[is_hidden(record)], rdp, step_of(record), error) &&
            rg_rdp_check_limits(rdp, error)) ||
           rg_fail_in(error, "offset %u", record->offset);
}

/* ---- Opening ---- */

typedef struct {
    rg_rdp_dump *dump;
    rg_rdp *rdp;
    rg_rdp_staging banks[BANKS];
    rg_rdp_lineage *lineage;
    bool has_commands; /* in the last frame */
    /* The rows of the images that were drawn on last. */
    struct {
        int32_t address;
        uint32_t rows;
    } heights[8];
    uint32_t next_height;
} scan;

static uint32_t *rows_of(scan *self, int32_t address)
{
    enum { KEPT = sizeof self->heights / sizeof *self->heights };
    for (uint32_t i = 0; i < KEPT; i++)
        if (self->heights[i].address == address)
            return &self->heights[i].rows;
    uint32_t oldest = self->next_height++ % KEPT;
    self->heights[oldest].address = address;
    self->heights[oldest].rows = 0;
    return &self->heights[oldest].rows;
}

static bool scan_draw(scan *self, const rg_rdp_primitive *primitive, rg_error *error)
{
    const rg_rdp_state *state = &self->rdp->state;
    rg_rdp_cover cover = rg_rdp_cover_of(state, primitive);
    if (!cover.count)
        return true;
    if (!rg_rdp_check_modes(state, error))
        return false;
    uint32_t *rows = rows_of(self, state->color_image.address);
    *rows = rg_umax(*rows, (uint32_t)(state->scissor.y1 + 3) / 4);
    rg_rdp_note_draw(self->lineage, state, primitive, &cover, (uint32_t)self->dump->frames.count - 1);
    return true;
}

static bool scan_command(scan *self, const rg_rdp_record *record, rg_error *error)
{
    rg_rdp_action action;
    rg_rdp_sources sources;
    self->has_commands = true;
    if (!rg_rdp_decode_command(record->words, &self->rdp->state, &action, error))
        return false;
    if (action.kind != RG_RDP_DO_LOAD)
        return action.kind == RG_RDP_DO_NOTHING || scan_draw(self, &action.primitive, error);
    if (!rg_rdp_load_tmem(self->rdp, &action.load, NULL, 0, &sources, error))
        return false;
    rg_rdp_note_load(self->lineage, &action.load, &sources);
    return rg_rdp_check_limits(self->rdp, error);
}

static bool begin_frame(scan *self, uint32_t offset, rg_error *error)
{
    rg_rdp_dump *dump = self->dump;
    dump_frame frame = {offset, {dump->staged[0].count, dump->staged[1].count}, self->rdp->state, .rows = 0};
    memcpy(frame.tmem, self->rdp->tmem.bytes, sizeof frame.tmem);
    self->has_commands = false;
    return (rg_within_limit(dump->frames.count, RG_RDP_DUMP_FRAMES, "frames in a dump", error) ||
            rg_fail_in(error, "offset %u", offset)) &&
           (rg_array_push(&dump->frames, frame) || rg_fail_memory(error));
}

static void end_frame(scan *self)
{
    uint32_t number = (uint32_t)self->dump->frames.count - 1;
    dump_frame *frame = &self->dump->frames.items[number];
    rg_rdp_image image = frame->image = self->rdp->state.color_image;
    frame->since = frame->since_if_taller = number;
    if (image.size == RG_RDP_4_BITS)
        return;
    frame->rows = *rows_of(self, image.address);
    frame->rows = frame->rows ? frame->rows : (uint32_t)(3 * image.width + 3) / 4;
    rg_console_range cells = rg_rdp_layout.cells_of(rg_rdp_image_of(image.address, image.size, image.width),
                                                    (rg_rect){0, 0, image.width, (int32_t)frame->rows});
    frame->since = rg_umin(number, rg_rdp_lineage_of(self->lineage, cells));
    cells.count = RG_CONSOLE_MOST_CELLS;
    frame->since_if_taller = rg_umin(number, rg_rdp_lineage_of(self->lineage, cells));
}

static bool scan_record(scan *self, const rg_rdp_record *record, uint32_t next, rg_error *error)
{
    uint64_t allowance = (uint64_t)WORK_PER_BYTE * (next - record->offset);
    self->rdp->work -= allowance < self->rdp->work ? allowance : self->rdp->work;
    if (record->kind == RG_RDP_RECORD_COMMAND)
        return scan_command(self, record, error) || rg_rdp_fail_at(error, record->offset, record->words[0]);
    if (record->kind == RG_RDP_RECORD_END_OF_FRAME) {
        end_frame(self);
        return begin_frame(self, next, error);
    }
    if (!is_staging(record))
        return true;
    if (!step_of(record).bytes)
        rg_rdp_note_commit(self->lineage, is_hidden(record));
    return (rg_array_push(&self->dump->staged[is_hidden(record)], step_of(record)) ||
            rg_fail_memory(error)) &&
           stage(self->banks, self->rdp, record, error);
}

/* Some seconds' work, and more for a long file. A single frame needs none. */
static uint64_t lineage_budget(rg_rdp_reader reader)
{
    bool is_past_first = false;
    for (rg_rdp_record record = {0};
         record.kind != RG_RDP_RECORD_END_OF_FILE && rg_rdp_read_record(&reader, &record, NULL);) {
        if (is_past_first &&
            (record.kind == RG_RDP_RECORD_COMMAND || record.kind == RG_RDP_RECORD_END_OF_FRAME))
            return (UINT64_C(1) << 34) + ((uint64_t)reader.size << 12);
        is_past_first |= record.kind == RG_RDP_RECORD_END_OF_FRAME;
    }
    return 0;
}

static bool scan_file(scan *self, rg_error *error)
{
    rg_rdp_reader reader = self->dump->reader;
    self->rdp->memory_size = reader.memory_size;
    self->banks[1].is_hidden = true;
    if (!(self->lineage = rg_rdp_lineage_create(lineage_budget(reader))))
        return rg_fail_memory(error);
    if (!begin_frame(self, reader.offset, error))
        return false;
    for (rg_rdp_record record = {0}; record.kind != RG_RDP_RECORD_END_OF_FILE;)
        if (!rg_rdp_read_record(&reader, &record, error) || !scan_record(self, &record, reader.offset, error))
            return false;
    self->dump->frames.count -= self->dump->frames.count > 1 && !self->has_commands;
    end_frame(self);
    return rg_within_limit(self->dump->frames.count, RG_RDP_DUMP_FRAMES, "frames in a dump", error);
}

rg_rdp_dump *rg_rdp_dump_open(const void *bytes, size_t size, rg_error *error)
{
    scan self = {.dump = calloc(1, sizeof *self.dump)};
    rg_frame *unused = self.dump ? rg_frame_create(1, 1, error) : NULL;
    if (!self.dump)
        rg_fail_memory(error);
    bool ok = unused && rg_rdp_begin_records(bytes, size, &self.dump->reader, error) &&
              (self.rdp = rg_rdp_create(unused, (rg_target){0}, error)) && scan_file(&self, error);
    free(self.lineage);
    rg_rdp_destroy(self.rdp);
    rg_frame_destroy(unused);
    for (int i = 0; i < BANKS; i++)
        free(self.banks[i].bytes);
    if (ok)
        return self.dump;
    rg_rdp_dump_close(self.dump);
    return NULL;
}

void rg_rdp_dump_close(rg_rdp_dump *dump)
{
    if (!dump)
        return;
    free(dump->frames.items);
    free(dump->saved.words);
    for (int i = 0; i < BANKS; i++)
        free(dump->staged[i].items);
    free(dump);
}

uint32_t rg_rdp_dump_frame_count(const rg_rdp_dump *dump)
{
    return (uint32_t)dump->frames.count;
}

rg_size rg_rdp_dump_frame_size(const rg_rdp_dump *dump, uint32_t number)
{
    const dump_frame *frame = number < dump->frames.count ? &dump->frames.items[number] : NULL;
    return frame && frame->rows ? (rg_size){(uint32_t)frame->image.width, frame->rows} : (rg_size){320, 240};
}

/* ---- Replaying ---- */

static bool replay(const rg_rdp_dump *dump, uint32_t first, uint32_t last, rg_rdp_staging banks[BANKS],
                   rg_rdp *rdp, rg_error *error)
{
    const dump_frame *start = &dump->frames.items[first];
    rg_rdp_reader reader = dump->reader;
    reader.offset = start->offset;
    rdp->memory_size = reader.memory_size;
    rdp->state = start->state;
    memcpy(rdp->tmem.bytes, start->tmem, sizeof start->tmem);
    for (int i = 0; i < BANKS; i++)
        if (!rg_rdp_stage_all(&banks[i], rdp, dump->staged[i].items, start->staged[i], error))
            return false;
    if (first && first == dump->drawn) {
        rg_rdp_restore(rdp, &dump->saved);
        for (uint32_t i = 0; i < BANKS * RG_RDP_PAGES; i++)
            banks[i / RG_RDP_PAGES].changed[i % RG_RDP_PAGES] |= dump->saved.has_page[i % RG_RDP_PAGES];
    }
    uint32_t end = last + 1 < dump->frames.count ? dump->frames.items[last + 1].offset : reader.size;
    for (rg_rdp_record record; reader.offset < end;)
        if (!rg_rdp_read_record(&reader, &record, error) ||
            (is_staging(&record) && !stage(banks, rdp, &record, error)) ||
            (record.kind == RG_RDP_RECORD_COMMAND && !rg_rdp_run(rdp, record.words, record.offset, error)))
            return false;
    return true;
}

static uint32_t first_to_send(const rg_rdp_dump *dump, uint32_t number, bool is_taller)
{
    const dump_frame *frame = &dump->frames.items[number];
    uint32_t since = is_taller ? frame->since_if_taller : frame->since;
    return dump->drawn <= number ? rg_umax(since, dump->drawn) : since;
}

uint32_t rg_rdp_dump_reach(const rg_rdp_dump *dump, uint32_t number)
{
    return number < dump->frames.count ? number - first_to_send(dump, number, false) : 0;
}

bool rg_rdp_dump_replay(const rg_rdp_dump *dump, uint32_t number, rg_rdp *rdp, rg_error *error)
{
    if (number >= dump->frames.count)
        return rg_fail(error, RG_ERROR_INPUT, "there is no frame %d: the dump has %zu, counted from 0",
                       (int32_t)number, dump->frames.count);
    const dump_frame *frame = &dump->frames.items[number];
    if (!frame->image.width && dump->frames.items[dump->frames.count - 1].image.width)
        return true; /* the program has yet to draw anything */
    rg_size size = rdp->console.queue.frame->targets[rdp->console.picture.id];
    bool is_taller = size.height > frame->rows || size.width > (uint32_t)frame->image.width;
    rg_rdp_staging banks[BANKS] = {[1].is_hidden = true};
    bool ok = replay(dump, first_to_send(dump, number, is_taller), number, banks, rdp, error);
    for (int i = 0; i < BANKS; i++)
        free(banks[i].bytes);
    return ok && rg_rdp_show(rdp, error);
}

bool rg_rdp_dump_advance(rg_rdp_dump *dump, uint32_t number, rg_error *error)
{
    enum { STEP = 16, PICTURES_OF_WORK = 8 };
    uint32_t end = rg_umin(rg_umin(number, dump->drawn + STEP), (uint32_t)dump->frames.count - 1);
    if (end <= dump->drawn)
        return true;
    if (dump->drawn_work > (uint64_t)PICTURES_OF_WORK * RG_RDP_MOST_WORK)
        return rg_fail(error, RG_ERROR_LIMIT, "offset %u: the frames so far need too much work",
                       dump->frames.items[dump->drawn].offset);
    rg_rdp_staging banks[BANKS] = {[1].is_hidden = true};
    rg_rdp_saved saved = {0};
    rg_frame *frame = rg_frame_create(1, 1, error);
    rg_target aside = frame ? rg_frame_add_target(frame, 1, 1, error) : (rg_target){0};
    rg_rdp *rdp = aside.id ? rg_rdp_create(frame, aside, error) : NULL;
    bool ok = rdp && replay(dump, dump->drawn, end - 1, banks, rdp, error);
    for (uint32_t page = 0; page < RG_RDP_PAGES; page++)
        saved.has_page[page] = banks[0].changed[page] || banks[1].changed[page];
    ok = ok && rg_rdp_save(rdp, &saved, error);
    free(ok ? dump->saved.words : saved.words);
    if (ok) {
        dump->saved = saved;
        dump->drawn = end;
        dump->drawn_work += rdp->work + rdp->console.queue.pixels_ahead;
    }
    for (int i = 0; i < BANKS; i++)
        free(banks[i].bytes);
    rg_rdp_destroy(rdp);
    rg_frame_destroy(frame);
    return ok;
}
