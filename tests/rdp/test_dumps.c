/* Dumps: their faults, their limits, and their frames. */
#include "rdp/pictures.h"

#include <stdlib.h>

static rg_error error;

static rg_rdp_dump *open_stream(const rdp_stream *stream)
{
    return rg_rdp_dump_open(stream->items, 4 * stream->count, &error);
}

/* Ends the stream, and frees it. */
static const char *refusal_of(rdp_stream stream)
{
    rdp_record(&stream, RG_RDP_RECORD_END_OF_FILE);
    rg_rdp_dump *dump = open_stream(&stream);
    rg_frame *frame = rg_frame_create(WIDTH, HEIGHT, NULL);
    rg_rdp *rdp = rg_rdp_create(frame, (rg_target){0}, NULL);
    cr_assert_not(dump && rg_rdp_dump_replay(dump, rg_rdp_dump_frame_count(dump) - 1, rdp, &error));
    rg_rdp_destroy(rdp);
    rg_frame_destroy(frame);
    rg_rdp_dump_close(dump);
    free(stream.items);
    return error.message;
}

Test(dumps, a_cut_anywhere_names_the_record_that_it_falls_in)
{
    rdp_stream stream = begin_filling();
    rdp_stage(&stream, RG_RDP_RECORD_STAGE, 0, (uint32_t[]){1, 2}, 2);
    rdp_record(&stream, RG_RDP_RECORD_END_OF_FILE);
    static const size_t starts[] = {0, 8, 16, 36, 56, 76, 96, 100};
    for (size_t size = 0, record = 0; size < 4 * stream.count; size++) {
        record += size == starts[record + 1];
        cr_assert_null(rg_rdp_dump_open(stream.items, size, &error));
        assert_contains(error.message, formatted("offset %zu: ", starts[record]));
        assert_contains(error.message, record ? "cut short" : "no RDP dump");
    }
    free(stream.items);
}

Test(dumps, corrupt_records_are_refused_at_their_offset)
{
    static const struct {
        uint32_t count, words[5];
        const char *message;
    } records[] = {
        {1, {10}, "there is no record of kind 10"},
        {1, {0}, "there is no record of kind 0"},
        {3, {1, 0x3ffffc, 8}, "a write of 8 bytes at 0x3ffffc passes the end of memory"},
        {3, {8, 0xfffffffc, 8}, "a write of 8 bytes at 0xfffffffc passes the end of memory"},
        {3, {1, 0, 0x400000}, "the file is cut short"},
        {3, {2, 64, 2}, "there is no command 0x40"},
        {3, {2, 0x0f, 0xffffffff}, "command 0x0f has 44 32-bit words, not 4294967295"},
        {5, {2, 0x36, 2, 0x37000000, 0}, "the record names command 0x36, but holds 0x37"},
        {1, {6}, "4 bytes follow the record that ends the file"},
    };
    for (size_t i = 0; i < sizeof records / sizeof *records; i++) {
        rdp_stream stream = begin_filling();
        for (uint32_t word = 0; word < records[i].count; word++)
            cr_assert(rg_array_push(&stream, records[i].words[word]));
        assert_contains(refusal_of(stream), formatted("offset 76: %s", records[i].message));
    }
}

Test(dumps, what_would_hang_a_console_is_refused_at_its_command)
{
    enum { FILL = RG_RDP_FILL_RECTANGLE, MODES = RG_RDP_SET_OTHER_MODES };
    const struct {
        uint64_t size, setting, value, id;
        const char *message;
    } hangs[] = {
        {RG_RDP_16_BITS, MODES, FILL_MODE | 0x40, FILL, "Fill Rectangle: fill mode with image_read"},
        {RG_RDP_16_BITS, MODES, FILL_MODE | 0x10, FILL, "Fill Rectangle: fill mode with z_test"},
        {RG_RDP_16_BITS, MODES, FILL_MODE | 0x20, FILL,
         "Fill Rectangle: fill mode with z_write but not z_prim"},
        {RG_RDP_4_BITS, MODES, FILL_MODE, FILL, "Fill Rectangle: fill mode on a 4-bit image"},
        {RG_RDP_32_BITS, MODES, (uint64_t)RG_RDP_COPY << 52, FILL,
         "Fill Rectangle: copy mode on a 32-bit image"},
        {RG_RDP_16_BITS, RG_RDP_SET_TEXTURE_IMAGE, rdp_image(RG_RDP_I, RG_RDP_4_BITS, 8, 0), RG_RDP_TILE_LOAD,
         "Load Tile: a load from a 4-bit image"},
        {RG_RDP_16_BITS, RG_RDP_SET_TEXTURE_IMAGE, rdp_image(0, RG_RDP_16_BITS, 8, 0), RG_RDP_TLUT_LOAD,
         "Load TLUT: a palette of several rows"},
    };
    for (size_t i = 0; i < sizeof hangs / sizeof *hangs; i++) {
        rdp_stream stream = begin_filling();
        rdp_command(&stream, RG_RDP_SET_COLOR_IMAGE, rdp_image(0, hangs[i].size, WIDTH, IMAGE));
        rdp_command(&stream, (uint32_t)hangs[i].setting, hangs[i].value);
        rdp_command(&stream, (uint32_t)hangs[i].id,
                    hangs[i].id == FILL ? rdp_corners(16, 16, 0, 0, 0) : rdp_corners(0, 0, 0, 16, 16));
        cr_assert_str_eq(refusal_of(stream),
                         formatted("offset 116: %s would hang a console", hangs[i].message));
    }
}

Test(dumps, a_small_file_cannot_ask_for_endless_work)
{
    rdp_stream pixels = begin_filling(), loads = begin_filling(), frames = begin_filling();
    rdp_command(&pixels, RG_RDP_SET_COLOR_IMAGE, rdp_image(0, RG_RDP_16_BITS, 1024, 0));
    rdp_command(&pixels, RG_RDP_SET_SCISSOR, rdp_corners(0, 0, 0, 4092, 4092));
    rdp_command(&loads, RG_RDP_SET_TEXTURE_IMAGE, rdp_image(0, RG_RDP_32_BITS, 1024, 0));
    for (int i = 0; i < 2000; i++) {
        rdp_command(&pixels, RG_RDP_FILL_RECTANGLE, rdp_corners(4092, 4092, 0, 0, 0));
        rdp_command(&loads, RG_RDP_TILE_LOAD, rdp_corners(0, 0, 0, 4092, 4092));
    }
    rdp_stream moves = begin_filling();
    rdp_command(&moves, RG_RDP_SET_SCISSOR, rdp_corners(0, 0, 0, 4092, 4092));
    for (uint64_t i = 0; i < 2000; i++) {
        rdp_command(&moves, RG_RDP_SET_COLOR_IMAGE, rdp_image(0, RG_RDP_16_BITS, 1024 - i % 2, 0));
        rdp_command(&moves, RG_RDP_FILL_RECTANGLE, rdp_corners(0, 0, 0, 0, 0));
        rdp_command(&moves, RG_RDP_FILL_RECTANGLE, rdp_corners(4000, 4000, 0, 4000, 4000));
    }
    assert_contains(refusal_of(moves), ": Fill Rectangle: one picture needs more work");
    for (int i = 0; i <= RG_RDP_DUMP_FRAMES + 1; i++)
        rdp_record(&frames, RG_RDP_RECORD_END_OF_FRAME);
    assert_contains(refusal_of(pixels), ": Fill Rectangle: one picture needs more work");
    assert_contains(refusal_of(loads), ": Load Tile: one picture needs more work");
    assert_contains(refusal_of(frames), "frames in a dump");
    assert_contains(error.message, "offset ");
}

static picture frame_of(const rg_rdp_dump *dump, uint32_t number, uint32_t *draws)
{
    rg_frame *frame = rg_frame_create(WIDTH, HEIGHT, NULL);
    rg_rdp *rdp = rg_rdp_create(frame, (rg_target){0}, NULL);
    cr_assert(rg_rdp_dump_replay(dump, number, rdp, &error), "%s", error.message);
    *draws = frame->command_count;
    return picture_of(frame, rdp);
}

/* All frames up to one, as a single frame. */
static rdp_stream joined(const rdp_stream *whole, uint32_t last)
{
    rdp_stream stream = rdp_begin();
    rg_rdp_reader reader;
    rg_rdp_record record;
    cr_assert(rg_rdp_begin_records(whole->items, 4 * whole->count, &reader, NULL));
    for (uint32_t frame = 0; frame <= last; frame += record.kind == RG_RDP_RECORD_END_OF_FRAME) {
        cr_assert(rg_rdp_read_record(&reader, &record, NULL));
        for (uint32_t at = record.offset; at < reader.offset && record.kind != RG_RDP_RECORD_END_OF_FRAME;
             at += 4)
            cr_assert(rg_array_push(&stream, whole->items[at / 4]));
    }
    rdp_record(&stream, RG_RDP_RECORD_END_OF_FILE);
    return stream;
}

Test(dumps, a_frame_alone_is_what_all_frames_up_to_it_leave)
{
    enum { FRAMES = 4 };
    uint32_t shortened = 0, own_draws, all_draws;
    for (uint64_t seed = 0; seed < seed_count(25); seed++) {
        rdp_stream stream = rdp_random_stream(seed, (rg_size){WIDTH, HEIGHT}, FRAMES);
        rg_rdp_dump *dump = open_stream(&stream);
        cr_assert(dump, "seed %d: %s", (int)seed, error.message);
        cr_assert_eq(rg_rdp_dump_frame_count(dump), FRAMES);
        for (uint32_t number = 1; number < FRAMES; number++) {
            rdp_stream long_frame = joined(&stream, number);
            rg_rdp_dump *whole = open_stream(&long_frame);
            picture alone = frame_of(dump, number, &own_draws), expected = frame_of(whole, 0, &all_draws);
            cr_assert_arr_eq(&alone, &expected, sizeof alone, "seed %d, frame %u", (int)seed, number);
            shortened += own_draws < all_draws;
            rg_rdp_dump_close(whole);
            free(long_frame.items);
        }
        rg_rdp_dump_close(dump);
        free(stream.items);
    }
    cr_assert_gt(shortened, 0);
}

Test(dumps, a_frame_is_the_same_when_it_starts_from_what_earlier_ones_left)
{
    enum { FRAMES = 5 };
    uint32_t shortened = 0, own_draws, all_draws;
    for (uint64_t seed = 0; seed < seed_count(8); seed++) {
        rdp_stream stream = rdp_random_stream(seed, (rg_size){WIDTH, HEIGHT}, FRAMES);
        rg_rdp_dump *plain = open_stream(&stream), *dump = open_stream(&stream);
        for (uint32_t number = 1; number < FRAMES; number++) {
            cr_assert(rg_rdp_dump_advance(dump, number + seed % 2, &error), "%s", error.message);
            uint32_t shown = seed % 4 == 1 ? FRAMES - 1 : number;
            picture own = frame_of(dump, shown, &own_draws), expected = frame_of(plain, shown, &all_draws);
            cr_assert_arr_eq(&own, &expected, sizeof own, "seed %d, frame %u", (int)seed, number);
            cr_assert(seed % 2 || rg_rdp_dump_reach(dump, number) == 0);
            shortened += own_draws < all_draws;
        }
        rg_rdp_dump_close(plain);
        rg_rdp_dump_close(dump);
        free(stream.items);
    }
    cr_assert_gt(shortened, 0);
}

/* Red, in one fill or in strips of one-cycle rectangles. */
static void cover_all(rdp_stream *stream, bool in_strips)
{
    if (!in_strips) {
        fill(stream, 0xf800, 0, WIDTH - 1);
        return;
    }
    rdp_command(stream, RG_RDP_SET_OTHER_MODES, ONE_CYCLE);
    rdp_command(stream, RG_RDP_SET_COMBINE, PRIM_ALONE);
    rdp_command(stream, RG_RDP_SET_PRIM_COLOR, 0xff0000ff);
    for (uint64_t y = 0; y < HEIGHT; y += 6)
        rdp_command(stream, RG_RDP_FILL_RECTANGLE, rdp_corners(4 * WIDTH, 4 * y + 24, 0, 0, 4 * y));
    rdp_command(stream, RG_RDP_SET_OTHER_MODES, FILL_MODE);
}

Test(dumps, a_late_frame_takes_no_more_drawing_than_an_early_one)
{
    for (int in_strips = 0; in_strips < 2; in_strips++) {
        rdp_stream stream = begin_filling();
        for (uint32_t i = 0; i < 600; i++) {
            rdp_command(&stream, RG_RDP_SET_COLOR_IMAGE, rdp_image(0, RG_RDP_16_BITS, WIDTH, IMAGE << i % 2));
            cover_all(&stream, in_strips);
            fill(&stream, 0x003e, i % WIDTH, i % WIDTH);
            rdp_record(&stream, RG_RDP_RECORD_END_OF_FRAME);
        }
        rdp_record(&stream, RG_RDP_RECORD_END_OF_FILE);
        rg_rdp_dump *dump = open_stream(&stream);
        uint32_t early, late;
        frame_of(dump, 0, &early);
        picture last = frame_of(dump, 599, &late);
        cr_assert_eq(late, early);
        cr_assert(last.at[0][599 % WIDTH] == 0xffff0000 && last.at[0][597 % WIDTH] == 0xff0000ff);
        rg_rdp_dump_close(dump);
        free(stream.items);
    }
}
