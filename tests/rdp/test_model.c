/* The engine makes a program for each mode. These tests hold it to a model that has one path for all. */
#include "image/image.h"
#include "os/listing.h"
#include "random/dice.h"
#include "rdp/model.h"
#include "rdp/pictures.h"

#include <stdlib.h>

static rg_error error;

static void add_record(rdp_stream *stream, const rdp_stream *from, uint32_t offset, uint32_t end)
{
    for (; offset < end; offset += 4)
        cr_assert(rg_array_push(stream, from->items[offset / 4]));
}

/* ---- Changes to a random stream: no noise, and more of the values for which the engine has short cuts ----
 */

static uint64_t with_field(uint64_t word, int high, int low, uint64_t value)
{
    return word ^ (bits(word, high, low) ^ value) << low;
}

static uint64_t varied_modes(dice *d, uint64_t word)
{
    for (int i = one_in(d, 2) ? 30 : 0; i > 0; i--)
        word &= ~(1ULL << roll_below(d, LERP1));
    static const int rare[] = {ALPHA_TEST, CVG_TIMES_ALPHA, ALPHA_FROM_CVG, CONVERT_ONE,
                               LOD,        SHARPEN,         DETAIL};
    word |= one_in(d, 2) ? 1ULL << ONE_OF(d, rare) : 0;
    for (int low = ALPHA_DITHER; low <= COLOR_DITHER; low += 2)
        word |= (word >> (low + 1) & 1) << low;
    return word & ~2ULL;
}

static uint64_t varied_combiner(dice *d, uint64_t word)
{
    static const int fields[][2] = {{55, 52}, {31, 28}, {51, 47}, {17, 15}, {46, 44}, {14, 12},
                                    {43, 41}, {11, 9},  {40, 37}, {27, 24}, {36, 32}, {8, 6},
                                    {23, 21}, {5, 3},   {20, 18}, {2, 0}};
    for (uint32_t i = one_in(d, 3) ? COUNT(fields) : 0; i < COUNT(fields); i++) {
        uint32_t zero = (2 << (fields[i][0] - fields[i][1])) - 1;
        word = with_field(word, fields[i][0], fields[i][1], one_in(d, 3) ? zero : roll(d) & zero & 7);
        if (i % 8 == 2 && one_in(d, 2))
            word = with_field(word, fields[i][0], fields[i][1], 7 + roll_below(d, 9));
    }
    for (int low = 37; low <= 52; low += 15)
        word = bits(word, low + 3, low) == 7 ? word ^ 1ULL << low : word;
    return word;
}

typedef struct {
    dice d;
    uint32_t first_tile;
    uint64_t triangle[RG_RDP_LONGEST_COMMAND]; /* the last that had every block */
} variation;

static void vary_primitive(variation *v, uint64_t *words)
{
    static const uint16_t steps[] = {0, 512, 1024, 2048, 4096, 0xfc00, 0xf800};
    static const uint16_t starts[] = {0, 16, 31 * 32, 250 * 32, 1020 * 32, 0xffe0, 0x8000};
    dice *d = &v->d;
    uint32_t id = rg_rdp_id_of(*words);
    for (int low = 0; id >= RG_RDP_TEXTURE_RECTANGLE && low < 64; low += 16)
        if (one_in(d, 6))
            words[1] = with_field(words[1], low + 15, low, low < 32 ? ONE_OF(d, steps) : ONE_OF(d, starts));
    for (uint32_t i = 4; i < rg_rdp_command_length(id); i++)
        words[i] = one_in(d, 12) ? 0 : words[i];
    if (id != RG_RDP_TRIANGLE + 7)
        return;
    /* Nearly the same depth again, as decals have. */
    if (*v->triangle && one_in(d, 2)) {
        memcpy(words, v->triangle, 4 * sizeof *words);
        words[20] = v->triangle[20] ^ 1ULL << roll_between(d, 16, 58);
        words[21] = v->triangle[21];
    }
    memcpy(v->triangle, words, sizeof v->triangle);
}

static void vary(variation *v, uint64_t *words)
{
    dice *d = &v->d;
    uint32_t id = rg_rdp_id_of(*words);
    bool is_triangle = id < RG_RDP_TEXTURE_RECTANGLE, draws = id <= RG_RDP_FLIPPED_RECTANGLE;
    int tile = is_triangle ? 48 : 24;
    if (draws || (id >= RG_RDP_TLUT_LOAD && id <= RG_RDP_SET_TILE))
        *words = with_field(*words, tile + 2, tile, (bits(*words, tile + 2, tile) + v->first_tile) % 8);
    if (draws)
        vary_primitive(v, words);
    if (id == RG_RDP_SET_OTHER_MODES)
        *words = varied_modes(d, *words);
    if (id == RG_RDP_SET_COMBINE)
        *words = varied_combiner(d, *words);
    for (int low = 0; id >= RG_RDP_SET_FOG_COLOR && id <= RG_RDP_SET_ENV_COLOR && low < 32; low += 8)
        *words = one_in(d, 3) ? with_field(*words, low + 7, low, one_in(d, 2) ? 255 : 0) : *words;
    /* Apart from other images, which could tell that a rewritten 32-bit pixel kept its hidden bits. */
    if (id == RG_RDP_SET_COLOR_IMAGE && bits(*words, 52, 51) == RG_RDP_32_BITS)
        *words += 0x8000;
    if (id == RG_RDP_SET_PRIM_DEPTH && one_in(d, 2))
        *words = with_field(*words, 15, 0, 1 << roll_below(d, 17) >> 1);
    if (id == RG_RDP_SET_TILE && one_in(d, 6))
        *words = with_field(*words, 49, 41, roll_below(d, 512));
}

/* Runs a dump on the model, and returns the records that it settles. `v` may be NULL. */
static rdp_stream run_model(rdp_model *model, const rdp_stream *stream, variation *v)
{
    rdp_stream kept = rdp_begin();
    rdp_model *staged = calloc(1, sizeof *staged);
    rg_rdp_reader reader;
    rg_rdp_record record;
    uint32_t used = v ? RDP_RANDOM_MEMORY : MODEL_MEMORY;
    cr_assert(staged && rg_rdp_begin_records(stream->items, 4 * stream->count, &reader, NULL));
    while (rg_rdp_read_record(&reader, &record, NULL) && record.kind != RG_RDP_RECORD_END_OF_FILE) {
        for (uint32_t i = 0; record.kind == RG_RDP_RECORD_STAGE && i < record.amount; i++)
            staged->ram[(record.place + i) ^ 3] = record.bytes[i];
        if (record.kind == RG_RDP_RECORD_STAGE_HIDDEN)
            memcpy(staged->hidden + record.place, record.bytes, record.amount);
        if (record.kind == RG_RDP_RECORD_COMMIT)
            memcpy(model->ram, staged->ram, used);
        if (record.kind == RG_RDP_RECORD_COMMIT_HIDDEN)
            memcpy(model->hidden, staged->hidden, used / 2);
        if (record.kind == RG_RDP_RECORD_COMMAND && v)
            vary(v, record.words);
        if (record.kind == RG_RDP_RECORD_COMMAND && model_run(model, record.words))
            rdp_command_of(&kept, rg_rdp_id_of(*record.words), record.words);
        if (record.kind != RG_RDP_RECORD_COMMAND && record.kind != RG_RDP_RECORD_END_OF_FRAME)
            add_record(&kept, stream, record.offset, reader.offset);
    }
    free(staged);
    return kept;
}

static void assert_picture(const rdp_model *model, const void *pixels, rg_size size, const char *name)
{
    for (uint32_t i = 0; i < size.width * size.height; i++) {
        int x = (int)(i % size.width), y = (int)(i / size.width);
        uint32_t own = model_pixel(model, x, y), other = ((const uint32_t *)pixels)[i];
        if (own != other)
            cr_assert_fail("%s: pixel %d,%d is %08x, but %08x in the model", name, x, y, other, own);
    }
}

/* Every fourth, or in a longer run all of them. */
Test(model, draws_the_reference_pictures)
{
    rg_listing dumps = {0};
    cr_assert(rg_list_files(repository_path("cases/rdp"), ".rdp", 0, &dumps, &error));
    cr_assert_gt(dumps.count, 100);
    for (size_t i = 0; i < dumps.count; i += getenv("RDP_SEEDS") ? 1 : 4) {
        size_t size;
        rg_image golden;
        const char *bytes =
            scratch_read(repository_path(formatted("golden/rdp/%s.png", dumps.items[i].name)), &size);
        cr_assert(rg_png_decode((const uint8_t *)bytes, size, 0, &golden, &error));
        rdp_stream stream = {.items = (uint32_t *)scratch_read(dumps.items[i].path, &size)};
        stream.count = size / 4;
        rdp_model *model = calloc(1, sizeof *model);
        free(run_model(model, &stream, NULL).items);
        assert_picture(model, golden.pixels, (rg_size){golden.width, golden.height}, dumps.items[i].name);
        rg_image_free(&golden);
        free(model);
    }
    rg_listing_free(&dumps);
}

static void assert_same(const rdp_model *model, rdp_stream *stream, rg_size size, const char *name)
{
    rdp_record(stream, RG_RDP_RECORD_END_OF_FILE);
    rg_rdp_dump *dump = rg_rdp_dump_open(stream->items, 4 * stream->count--, &error);
    rg_frame *frame = rg_frame_create(size.width, size.height, NULL);
    rg_rdp *rdp = rg_rdp_create(frame, (rg_target){0}, NULL);
    uint8_t *pixels = malloc(4 * size.width * size.height);
    cr_assert(dump && rg_rdp_dump_replay(dump, 0, rdp, &error) &&
                  rg_render(frame, rg_pipeline_widest(), 1, pixels, &error),
              "%s: %s", name, error.message);
    assert_picture(model, pixels, size, name);
    free(pixels);
    rg_rdp_destroy(rdp);
    rg_frame_destroy(frame);
    rg_rdp_dump_close(dump);
}

static void run_on_both(rdp_model *model, rdp_stream *stream, uint64_t id, uint64_t word)
{
    word |= id << 56;
    cr_assert(model_run(model, &word));
    rdp_command(stream, (uint32_t)id, word);
}

Test(model, leaves_the_same_memory_as_the_engine_after_random_streams)
{
    enum { AREAS = 3, AREA = RDP_RANDOM_MEMORY / 4 };
    const uint64_t white_by_coverage = ONE_CYCLE | 0x0fa54044;
    for (uint64_t seed = 0; seed < seed_count(24); seed++) {
        rg_size size = seed % 7 ? (rg_size){WIDTH, HEIGHT} : (rg_size){90, 75};
        rdp_stream random = rdp_random_stream(seed, size, 1 + seed % 2);
        rdp_model *model = calloc(1, sizeof *model);
        rdp_stream stream = run_model(model, &random, &(variation){{~seed}, .first_tile = seed / 2 % 8});
        const char *name = formatted("seed %d", (int)seed);
        assert_same(model, &stream, size, name);

        /* All that was drawn, as 16-bit colours; and then the bits that those leave out, as coverage. */
        rg_size all = {512, AREAS * AREA / 1024};
        run_on_both(model, &stream, RG_RDP_SET_COLOR_IMAGE, rdp_image(0, RG_RDP_16_BITS, all.width, 0));
        assert_same(model, &stream, all, formatted("%s, memory", name));
        run_on_both(model, &stream, RG_RDP_SET_SCISSOR, rdp_corners(0, 0, 0, 4 * all.width, 4 * all.height));
        run_on_both(model, &stream, RG_RDP_SET_OTHER_MODES, white_by_coverage);
        run_on_both(model, &stream, RG_RDP_SET_BLEND_COLOR, 0xffffffff);
        run_on_both(model, &stream, RG_RDP_SET_PRIM_DEPTH, 0x8000);
        for (uint64_t top = 0; top < all.height; top += all.height / AREAS)
            run_on_both(model, &stream, RG_RDP_FILL_RECTANGLE,
                        rdp_corners(4 * all.width, 4 * (top + size.height / 5), 0, 0, 4 * top));
        assert_same(model, &stream, all, formatted("%s, coverage", name));
        free(model);
        free(stream.items);
        free(random.items);
    }
}
