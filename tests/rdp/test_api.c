/* Words and memory, as an emulator hands them over. */
#include "rdp/pictures.h"

#include <stdlib.h>

static rg_error error;
static rg_frame *frame;
static rg_rdp *rdp;

static void send(uint64_t id, uint64_t word)
{
    word |= id << 56;
    cr_assert(rg_rdp_send(rdp, &word, 1, &error), "%s", error.message);
}

static void begin(void)
{
    frame = rg_frame_create(WIDTH, HEIGHT, &error);
    rdp = rg_rdp_create(frame, (rg_target){0}, &error);
    send(RG_RDP_SET_COLOR_IMAGE, rdp_image(RG_RDP_RGBA, RG_RDP_16_BITS, WIDTH, IMAGE));
    send(RG_RDP_SET_SCISSOR, rdp_corners(0, 0, 0, 4 * WIDTH, 4 * HEIGHT));
}

static picture end(void)
{
    cr_assert(rg_rdp_show(rdp, &error), "%s", error.message);
    return picture_of(frame, rdp);
}

static void write_memory(uint32_t address, const void *bytes, size_t size, rg_rdp_byte_order order)
{
    cr_assert(rg_rdp_write(rdp, address, bytes, size, order, &error), "%s", error.message);
}

Test(api, writes_in_either_byte_order_keep_their_place_among_the_commands, .init = begin)
{
    write_memory(IMAGE, "\xf8\x00\x07\xc0\xf8\x00", 6, RG_RDP_CONSOLE_ORDER);
    send(RG_RDP_SET_OTHER_MODES, FILL_MODE);
    send(RG_RDP_SET_FILL_COLOR, 0xffffffff);
    send(RG_RDP_FILL_RECTANGLE, rdp_corners(4 * 6, 0, 0, 4 * 2, 0));
    write_memory(IMAGE + 8, &(uint32_t){0x003e07c0}, 4, RG_RDP_HOST_WORDS);
    picture drawn = end();
    const uint32_t expected[] = {0xff0000ff, 0xff00ff00, 0xffffffff, 0xffffffff,
                                 0xffff0000, 0xff00ff00, 0xffffffff, 0xff000000};
    cr_assert_arr_eq(drawn.at[0], expected, sizeof expected);
}

Test(api, hidden_bits_are_the_low_bits_of_coverage, .init = begin)
{
    enum { BLEND_BY_COVERAGE = 3 << 26 | 2 << 22 | 1 << 18 | 1 << 14 | 1 << 6, Z_PRIM = 4 };
    write_memory(IMAGE, "\0\1\2\3", 4, RG_RDP_HIDDEN_BITS);
    send(RG_RDP_SET_PRIM_DEPTH, 0x8000);
    send(RG_RDP_SET_OTHER_MODES, ONE_CYCLE | BLEND_BY_COVERAGE | Z_PRIM);
    send(RG_RDP_SET_BLEND_COLOR, 0xff000000);
    send(RG_RDP_FILL_RECTANGLE, rdp_corners(4 * 4, 4, 0, 0, 0));
    picture drawn = end();
    for (uint32_t x = 0; x < 4; x++) {
        uint32_t field = 255 * (4 * x + 4) / 32 >> 3;
        cr_expect_eq(drawn.at[0][x], 0xff000000 | field << 3 | field >> 2, "%u: %08x", x, drawn.at[0][x]);
    }
}

Test(api, a_command_may_be_split_but_not_left_unfinished, .init = begin)
{
    send(RG_RDP_SET_OTHER_MODES, FILL_MODE);
    send(RG_RDP_SET_FILL_COLOR, 0xffffffff);
    send(RG_RDP_TEXTURE_RECTANGLE, rdp_corners(4, 0, 0, 4, 0));
    cr_assert_not(rg_rdp_show(rdp, &error));
    cr_assert_str_eq(error.message, "offset 32: Texture Rectangle: only 1 of its 2 words were sent");
    send(0, 0);
    picture drawn = end();
    cr_assert(drawn.at[0][0] == 0xff000000 && drawn.at[0][1] == 0xffffffff);
}

Test(api, a_refusal_leaves_it_usable_and_needs_no_error, .init = begin)
{
    cr_expect_null(rg_rdp_create(frame, (rg_target){1}, NULL));
    cr_expect_null(rg_rdp_dump_open("RDP", 3, NULL));
    cr_expect_not(rg_rdp_write(rdp, RG_RDP_MEMORY_SIZE - 1, "ab", 2, RG_RDP_CONSOLE_ORDER, NULL));
    cr_expect_not(rg_rdp_write(rdp, 2, "abcd", 4, RG_RDP_HOST_WORDS, NULL));
    cr_expect_not(rg_rdp_write(rdp, 1, "a", 1, RG_RDP_HIDDEN_BITS, NULL));
    cr_expect_not(rg_rdp_send(rdp, &(uint64_t){(uint64_t)RG_RDP_TILE_LOAD << 56}, 1, NULL));
    write_memory(IMAGE, "\xf8\x00", 2, RG_RDP_CONSOLE_ORDER);
    cr_assert_eq(end().at[0][0], 0xff0000ff);
}

Test(api, noise_depends_on_the_position_alone)
{
    enum { NOISE_TIMES_PRIM = 7 << 5 | 3 };
    picture pictures[2];
    for (uint64_t i = 0; i < 2; i++) {
        begin();
        send(RG_RDP_SET_OTHER_MODES, ONE_CYCLE);
        send(RG_RDP_SET_PRIM_COLOR, 0xffffffff);
        send(RG_RDP_SET_COMBINE, (uint64_t)NOISE_TIMES_PRIM << 32 | 0x0f0001ff);
        if (i)
            send(RG_RDP_FILL_RECTANGLE, rdp_corners(4 * WIDTH, 4 * HEIGHT, 0, 4 * 13, 0));
        send(RG_RDP_FILL_RECTANGLE, rdp_corners(4 * (i ? 13 : WIDTH), 4 * HEIGHT, 0, 0, 0));
        pictures[i] = end();
    }
    cr_assert_arr_eq(&pictures[0], &pictures[1], sizeof *pictures);
    /* Of the eight levels, two count as negative and two are clamped to white. */
    uint32_t black = 0, changes = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        black += pictures->at[i / WIDTH][i % WIDTH] == 0xff000000;
        changes += pictures->at[i / WIDTH][i % WIDTH] != pictures->at[i / WIDTH][(i + 1) % WIDTH];
    }
    cr_assert(black > WIDTH * HEIGHT / 5 && black < WIDTH * HEIGHT / 3, "%u", black);
    cr_assert_gt(changes, WIDTH * HEIGHT * 3 / 4);
}

/* The texture's bytes come from the host, or else from fills of two bytes each. */
static picture sampled(uint64_t tile, uint64_t modes, bool is_drawn)
{
    enum { WORDS = 512, SOURCE = 0x40000 };
    begin();
    send(RG_RDP_SET_SCISSOR, rdp_corners(0, 0, 0, 4 * WORDS, 4 * HEIGHT));
    send(RG_RDP_SET_COLOR_IMAGE, rdp_image(RG_RDP_RGBA, RG_RDP_16_BITS, WORDS, SOURCE));
    send(RG_RDP_SET_OTHER_MODES, FILL_MODE);
    for (uint32_t i = 0; i < WORDS; i++) {
        uint32_t bits = (i + 1) * 0x9e3779b1 >> 16;
        if (is_drawn) {
            send(RG_RDP_SET_FILL_COLOR, bits * 0x10001);
            send(RG_RDP_FILL_RECTANGLE, rdp_corners(4 * i, 0, 0, 4 * i, 0));
        } else {
            write_memory(SOURCE + 2 * i, (uint8_t[]){bits >> 8, bits & 255}, 2, RG_RDP_CONSOLE_ORDER);
        }
    }
    send(RG_RDP_SET_COLOR_IMAGE, rdp_image(RG_RDP_RGBA, RG_RDP_16_BITS, WIDTH, IMAGE));
    send(RG_RDP_SET_TEXTURE_IMAGE, rdp_image(RG_RDP_RGBA, RG_RDP_16_BITS, 32, SOURCE));
    send(RG_RDP_SET_TILE, 256ULL << 32 | 7 << 24);
    send(RG_RDP_TLUT_LOAD, rdp_corners(0, 0, 7, 4 * 255, 0));
    send(RG_RDP_SET_TILE, tile | 8ULL << 41 | 3 << 20);
    send(RG_RDP_TILE_LOAD, rdp_corners(0, 0, 0, 4 * 15, 4 * 11));
    send(RG_RDP_SET_OTHER_MODES, modes);
    send(RG_RDP_SET_COMBINE, TEXEL_ALONE);
    send(RG_RDP_TEXTURE_RECTANGLE, rdp_corners(4 * (WIDTH - 1), 4 * HEIGHT, 0, 0, 0));
    send(0, (modes >> 52 == RG_RDP_COPY ? 4096ULL : 400) << 16 | 450);
    return end();
}

/* The reference pictures hold the first to the console. Lane programs decode the second. */
Test(api, texels_that_were_drawn_read_as_those_that_were_written)
{
    const uint64_t tlut = 1ULL << 47, tlut_ia = 1ULL << 46, filter = 1ULL << 45;
    const uint64_t copy = (uint64_t)RG_RDP_COPY << 52;
    const uint64_t modes[] = {ONE_CYCLE | filter, ONE_CYCLE | filter | tlut, ONE_CYCLE | tlut | tlut_ia, copy,
                              copy | tlut};
    for (uint64_t kind = 0; kind < 5 * 4; kind++) {
        for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
            if (kind / 4 == RG_RDP_YUV && (kind % 4 != RG_RDP_16_BITS || i))
                continue;
            picture written = sampled(kind << 51, modes[i], false),
                    drawn = sampled(kind << 51, modes[i], true);
            cr_assert_arr_neq(written.at[0], written.at[5], sizeof *written.at);
            cr_assert_arr_eq(&written, &drawn, sizeof drawn, "tile %d in mode %zu", (int)kind, i);
        }
    }
}

Test(api, the_example_draws_its_four_texels)
{
    char *folder = strdup(rastergate_path());
    *strrchr(folder, '/') = 0;
    const char *program = formatted("%s/examples/rdp", folder);
    free(folder);
    assert_status(run_program("sh", "-c", "\"$0\" > out.pam", program), 0);
    size_t size;
    const char *file = scratch_read("out.pam", &size);
    const char *pixels = file + size - 64 * 48 * 4;
    cr_expect_arr_eq(pixels, "\x31\x39\x4a\xff", 4);
    cr_expect_arr_eq(pixels + 4 * (23 * 64 + 31), "\xff\0\0\xff\0\xff\0\xff", 8);
    cr_expect_arr_eq(pixels + 4 * (24 * 64 + 31), "\0\0\xff\xff\xff\xff\xff\xff", 8);
}
