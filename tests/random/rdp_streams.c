#include "random/rdp_streams.h"

#include "random/dice.h"
#include "rdp/rdp.h"

#include <stdlib.h>

static void put(rdp_stream *stream, uint32_t word)
{
    if (!rg_array_push(stream, word))
        abort();
}

rdp_stream rdp_begin(void)
{
    uint32_t header[] = {0, 0, 4 << 20, 4 << 20};
    memcpy(header, "RDPDUMP2", 2 * sizeof *header); /* NOLINT(bugprone-not-null-terminated-result) */
    rdp_stream stream = {0};
    for (size_t i = 0; i < COUNT(header); i++)
        put(&stream, header[i]);
    return stream;
}

void rdp_record(rdp_stream *stream, rg_rdp_record_kind kind)
{
    put(stream, kind);
}

void rdp_stage(rdp_stream *stream, rg_rdp_record_kind kind, uint32_t address, const uint32_t *words,
               uint32_t count)
{
    put(stream, kind);
    put(stream, address);
    put(stream, 4 * count);
    for (uint32_t i = 0; i < count; i++)
        put(stream, words[i]);
}

void rdp_command_of(rdp_stream *stream, uint32_t id, const uint64_t *words)
{
    uint32_t length = rg_rdp_command_length(id);
    put(stream, RG_RDP_RECORD_COMMAND);
    put(stream, id);
    put(stream, 2 * length);
    for (uint32_t i = 0; i < length; i++) {
        uint32_t high =
            (uint32_t)(words[i] >> 32); /* NOLINT(clang-analyzer-core.UndefinedBinaryOperatorResult) */
        put(stream, i ? high : (high & 0xffffff) | id << 24);
        put(stream, (uint32_t)words[i]);
    }
}

void rdp_command(rdp_stream *stream, uint32_t id, uint64_t word)
{
    rdp_command_of(stream, id, (uint64_t[RG_RDP_LONGEST_COMMAND]){word});
}

/* ---- Random streams ---- */

/* Colour images lie in the first two areas, depth in the third, and textures anywhere. */
enum { AREA = RDP_RANDOM_MEMORY / 4, TEXTURES = 3 * AREA, TEXTURE_WORDS = 1024 };

typedef struct {
    dice d;
    rdp_stream stream;
    int32_t width, height; /* of the picture */
    uint32_t image_size;
    bool copies;
} writer;

static uint64_t any_word(writer *w)
{
    uint64_t high = roll(&w->d);
    return high << 32 | roll(&w->d);
}

/* Rolls them in order. */
static void roll_all(writer *w, int32_t *values, int count, int32_t low, int32_t high)
{
    for (int i = 0; i < count; i++)
        values[i] = roll_between(&w->d, low, high);
}

static void write_memory(writer *w, bool is_hidden)
{
    uint32_t words[TEXTURE_WORDS],
        address = one_in(&w->d, 3) ? 4 * roll_below(&w->d, TEXTURES / 4) : TEXTURES;
    for (uint32_t i = 0; i < TEXTURE_WORDS; i++)
        words[i] = roll(&w->d) & (is_hidden ? 0x03030303 : UINT32_MAX);
    rdp_stage(&w->stream, is_hidden ? RG_RDP_RECORD_STAGE_HIDDEN : RG_RDP_RECORD_STAGE, address >> is_hidden,
              words, TEXTURE_WORDS);
    if (!one_in(&w->d, 8))
        rdp_record(&w->stream, is_hidden ? RG_RDP_RECORD_COMMIT_HIDDEN : RG_RDP_RECORD_COMMIT);
}

static void set_scissor(writer *w)
{
    int32_t inset[4] = {0};
    if (one_in(&w->d, 3))
        roll_all(w, inset, 4, 0, 23);
    int32_t beyond = one_in(&w->d, 8) ? 30 : 0;
    uint64_t field = one_in(&w->d, 10) ? roll_below(&w->d, 4) : 0;
    rdp_command(
        &w->stream, RG_RDP_SET_SCISSOR,
        rdp_corners(inset[0], inset[1], field, 4 * w->width - inset[2] + beyond, 4 * w->height - inset[3]));
}

static void set_image(writer *w)
{
    static const uint32_t sizes[] = {RG_RDP_16_BITS, RG_RDP_16_BITS, RG_RDP_16_BITS,
                                     RG_RDP_32_BITS, RG_RDP_32_BITS, RG_RDP_8_BITS};
    w->image_size = ONE_OF(&w->d, sizes);
    uint32_t format = one_in(&w->d, 8) ? RG_RDP_IA : RG_RDP_RGBA, address = one_in(&w->d, 3) ? AREA : 0;
    address += one_in(&w->d, 6) ? 4 * roll_below(&w->d, 200) : 0;
    int32_t width = one_in(&w->d, 8) ? roll_between(&w->d, 8, w->width) : w->width;
    rdp_command(&w->stream, RG_RDP_SET_COLOR_IMAGE, rdp_image(format, w->image_size, width, address));
}

static void set_modes(writer *w)
{
    static const uint64_t cycles[] = {0, 0, 0, 1, 1, 1, RG_RDP_COPY, RG_RDP_FILL};
    const uint64_t rare = 0x0047030000003003, lerps = 3ULL << 42, hang_a_fill = 0x70;
    uint64_t cycle = ONE_OF(&w->d, cycles), word = any_word(w) & ~(3ULL << 52);
    cycle = cycle == RG_RDP_COPY && w->image_size == RG_RDP_32_BITS ? RG_RDP_ONE_CYCLE : cycle;
    word &= ~rare | any_word(w);
    word &= one_in(&w->d, 2) ? ~(1ULL << 51 | 1ULL << 47 | 0x10) : UINT64_MAX;
    word |= one_in(&w->d, 4) ? 0 : lerps;
    word &= one_in(&w->d, 2) ? 0xffffffff0f0fffff : UINT64_MAX;
    w->copies = cycle == RG_RDP_COPY;
    rdp_command(&w->stream, RG_RDP_SET_OTHER_MODES,
                (cycle == RG_RDP_FILL ? word & ~hang_a_fill : word) | cycle << 52);
    const uint64_t texel_alone = 0xfffffffffcf279, texel_times_shade = 0x121824ff33ffff;
    uint32_t kind = roll_below(&w->d, 5);
    word = any_word(w) & (kind == 2 ? 0x73fee77fffffff : UINT64_MAX);
    rdp_command(&w->stream, RG_RDP_SET_COMBINE,
                kind == 0   ? texel_alone
                : kind == 1 ? texel_times_shade
                            : word);
}

static void set_tile(writer *w, uint64_t tile)
{
    const uint64_t shifts = 0x3c0f, masks = 0x3c0f0, top_mask_bits = 0x20080;
    uint64_t word = roll(&w->d) & 0xffffff;
    word &= one_in(&w->d, 3) ? UINT64_MAX : ~shifts;
    word &= one_in(&w->d, 8) ? UINT64_MAX : ~top_mask_bits;
    word &= one_in(&w->d, 3) ? ~masks : UINT64_MAX;
    uint64_t format = roll_below(&w->d, 5),
             size = format == RG_RDP_YUV ? RG_RDP_16_BITS : roll_below(&w->d, 4);
    uint64_t line = roll_below(&w->d, 10), address = one_in(&w->d, 2) ? roll_below(&w->d, 512) : 0;
    rdp_command(&w->stream, RG_RDP_SET_TILE,
                word | format << 53 | size << 51 | line << 41 | address << 32 | tile << 24);
}

static void load(writer *w)
{
    uint64_t tile = roll_below(&w->d, 3), size = 1 + roll_below(&w->d, 3);
    uint32_t address = one_in(&w->d, 3) ? AREA * roll_below(&w->d, 3) : TEXTURES;
    address += roll_below(&w->d, 16);
    rdp_command(&w->stream, RG_RDP_SET_TEXTURE_IMAGE, rdp_image(0, size, 1 + roll_below(&w->d, 40), address));
    if (one_in(&w->d, 3)) {
        rdp_command(&w->stream, RG_RDP_SET_TILE, 256ULL << 32 | 7 << 24);
        rdp_command(&w->stream, RG_RDP_TLUT_LOAD, rdp_corners(0, 0, 7, 4 * 255, 0));
    }
    set_tile(w, tile);
    int32_t low[2], high[2];
    roll_all(w, low, 2, 0, one_in(&w->d, 2) ? 20 : 0);
    roll_all(w, high, 2, 16, 160);
    if (one_in(&w->d, 3))
        rdp_command(&w->stream, RG_RDP_BLOCK_LOAD,
                    rdp_corners(low[0], low[1], tile, 8 * high[0], 6 * high[1]));
    else
        rdp_command(&w->stream, RG_RDP_TILE_LOAD, rdp_corners(low[0], low[1], tile, high[0], high[1]));
    if (one_in(&w->d, 4))
        rdp_command(&w->stream, RG_RDP_SET_TILE_SIZE, (any_word(w) & 0xff0ff007ff7ff) | tile << 24);
    if (one_in(&w->d, 2))
        set_tile(w, tile + 1);
}

static void draw_rectangle(writer *w)
{
    int32_t x[2], y[2], start[2], step[2] = {w->copies ? 4096 : 1024, 1024};
    roll_all(w, x, 2, 0, 2 * w->width + 16);
    roll_all(w, y, 2, 0, 2 * w->height + 16);
    int32_t whole = one_in(&w->d, 2) ? ~3 : ~0;
    roll_all(w, start, 2, 0, 200);
    if (one_in(&w->d, 2))
        roll_all(w, step, 2, -3000, 5000);
    else if (one_in(&w->d, 2))
        x[1] %= 40, y[1] %= 40;
    uint64_t words[] = {rdp_corners((x[0] + x[1]) & whole, (y[0] + y[1]) & whole, roll_below(&w->d, 3),
                                    x[0] & whole, y[0] & whole),
                        0};
    for (int i = 0; i < 4; i++)
        words[1] = words[1] << 16 | (uint16_t)(i < 2 ? start[i] & (whole == ~3 ? ~31 : ~0) : step[i - 2]);
    static const uint32_t ids[] = {RG_RDP_TEXTURE_RECTANGLE, RG_RDP_TEXTURE_RECTANGLE,
                                   RG_RDP_FLIPPED_RECTANGLE, RG_RDP_FILL_RECTANGLE};
    rdp_command_of(&w->stream, ONE_OF(&w->d, ids), words);
}

static uint64_t edge(int32_t x, int32_t across, int32_t down)
{
    return (uint64_t)(uint32_t)(x * 16384) << 32 | (uint32_t)(down ? (int64_t)across * 65536 / down : 0);
}

/* A block of shade or texture; slopes have up to `bits` bits. */
static void fill_block(writer *w, uint64_t *words, int bits)
{
    static const int whole_words[] = {0, 1, 4, 5};
    for (int lane = 0; lane < 4; lane++) {
        for (int i = 0; i < 4; i++) {
            uint32_t value = (uint32_t)((int32_t)roll(&w->d) >> (i ? 32 - bits : 5));
            value += i || lane != 2 ? 0 : 0x30000000; /* so that W is mostly positive */
            words[whole_words[i]] |= (uint64_t)(value >> 16) << (48 - 16 * lane);
            words[whole_words[i] + 2] |= (uint64_t)(value & 0xffff) << (48 - 16 * lane);
        }
    }
}

static void draw_triangle(writer *w)
{
    int32_t x[3], y[3];
    roll_all(w, x, 3, -40, 4 * w->width + 40);
    roll_all(w, y, 3, 0, 2 * w->height + 10);
    y[0] -= w->height;
    y[1] += y[0];
    y[2] += y[1];
    uint64_t left = (x[2] - x[0]) * (y[1] - y[0]) < (y[2] - y[0]) * (x[1] - x[0]);
    uint64_t levels = one_in(&w->d, 2) ? roll_below(&w->d, 8) : 0, tile = roll_below(&w->d, 3);
    uint64_t words[RG_RDP_LONGEST_COMMAND] = {
        left << 55 | levels << 51 | tile << 48 | (y[2] & 0x3fffULL) << 32 | (y[1] & 0x3fffULL) << 16 |
            (y[0] & 0x3fffULL),
        edge(x[1], x[2] - x[1], y[2] - y[1]), edge(x[0], x[2] - x[0], y[2] - y[0]),
        edge(x[0], x[1] - x[0], y[1] - y[0])};
    if (one_in(&w->d, 8)) {
        uint32_t spoilt = roll_below(&w->d, 4);
        words[spoilt] ^= any_word(w) & (spoilt ? UINT64_MAX : 0x80000000ff0000);
    }
    uint32_t id = RG_RDP_TRIANGLE + (one_in(&w->d, 2) ? 7 : roll_below(&w->d, 8));
    uint64_t *next = words + 4;
    for (uint32_t block = 4; block > 1; block /= 2) {
        if (id & block)
            fill_block(w, next, roll_between(&w->d, 18, block == 4 ? 22 : 27));
        next += id & block ? 8 : 0;
    }
    next[0] = any_word(w) & (one_in(&w->d, 2) ? 0x7fffffff00ffffff : UINT64_MAX);
    next[1] = any_word(w) & 0x00ffffff00ffffff;
    rdp_command_of(&w->stream, id, words);
}

static void clear(writer *w, uint32_t address, uint32_t bits)
{
    rdp_command(&w->stream, RG_RDP_SET_COLOR_IMAGE,
                rdp_image(0, w->image_size = RG_RDP_16_BITS, w->width, address));
    rdp_command(&w->stream, RG_RDP_SET_OTHER_MODES, (uint64_t)RG_RDP_FILL << 52);
    rdp_command(&w->stream, RG_RDP_SET_FILL_COLOR, bits);
    rdp_command(&w->stream, RG_RDP_FILL_RECTANGLE, rdp_corners(4 * w->width - 4, 4 * w->height - 4, 0, 0, 0));
}

static void write_frame(writer *w)
{
    static const uint32_t settings[] = {RG_RDP_SET_KEY_GB,      RG_RDP_SET_KEY_R,     RG_RDP_SET_CONVERT,
                                        RG_RDP_SET_PRIM_DEPTH,  RG_RDP_SET_FOG_COLOR, RG_RDP_SET_FILL_COLOR,
                                        RG_RDP_SET_BLEND_COLOR, RG_RDP_SET_ENV_COLOR, RG_RDP_SET_PRIM_COLOR};
    set_scissor(w);
    for (uint32_t area = 3; area-- > 0;)
        if (!one_in(&w->d, 3))
            clear(w, area * AREA, area == 2 ? 0xfffcfffc : roll(&w->d));
    for (uint32_t i = 0; i < COUNT(settings); i++)
        rdp_command(&w->stream, settings[i], any_word(w));
    for (uint32_t step = 0; step < 4; step++) {
        if (one_in(&w->d, 12))
            write_memory(w, one_in(&w->d, 2));
        if (!step || one_in(&w->d, 4))
            set_image(w);
        if (one_in(&w->d, 4))
            set_scissor(w);
        if (!one_in(&w->d, 4))
            load(w);
        set_modes(w);
        for (uint32_t i = roll_below(&w->d, 3); i < 3; i++)
            (one_in(&w->d, 2) ? draw_triangle : draw_rectangle)(w);
    }
    rdp_record(&w->stream, RG_RDP_RECORD_END_OF_FRAME);
}

rdp_stream rdp_random_stream(uint64_t seed, rg_size size, uint32_t frames)
{
    writer w = {{seed},
                rdp_begin(),
                (int32_t)rg_umax(size.width, 8),
                (int32_t)rg_umax(size.height, 8),
                .copies = false};
    write_memory(&w, false);
    rdp_command(&w.stream, RG_RDP_SET_DEPTH_IMAGE, 2 * AREA);
    for (uint32_t i = 0; i < frames; i++)
        write_frame(&w);
    rdp_record(&w.stream, RG_RDP_RECORD_END_OF_FILE);
    return w.stream;
}

bool rdp_random_draws(rg_frame *frame, uint64_t seed, rg_error *error)
{
    rdp_stream stream = rdp_random_stream(seed, frame->targets[0], 1);
    rg_rdp_dump *dump = rg_rdp_dump_open(stream.items, 4 * stream.count, error);
    rg_rdp *rdp = dump ? rg_rdp_create(frame, (rg_target){0}, error) : NULL;
    bool ok = rdp && rg_rdp_dump_replay(dump, 0, rdp, error);
    rg_rdp_destroy(rdp);
    rg_rdp_dump_close(dump);
    free(stream.items);
    return ok;
}
