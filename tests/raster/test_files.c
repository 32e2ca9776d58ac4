/* Frame files. version-1.frame holds every kind of record, and must draw the same for ever. */
#include "os/hash.h"
#include "random/frames.h"
#include "raster/fixture.h"

#include <stdlib.h>

static const uint8_t *stored;
static size_t stored_size;

static void read_stored_file(void)
{
    stored = (const uint8_t *)scratch_read(repository_path("tests/raster/version-1.frame"), &stored_size);
}

static rg_hash hash_picture(void)
{
    return rg_hash_bytes(render(), (size_t)frame->targets[0].width * frame->targets[0].height * 4);
}

static void require_encoding(const uint8_t *expected, size_t expected_size)
{
    uint8_t *bytes;
    size_t size;
    must(rg_frame_encode(frame, &bytes, &size, &failure));
    require(size == expected_size && memcmp(bytes, expected, size) == 0, "the file changed");
    free(bytes);
}

PipelineTest(files, a_version_1_file_draws_as_it_always_did)
{
    read_stored_file();
    use_frame(rg_frame_decode(stored, stored_size, &failure));
    rg_hash hash = hash_picture();
    cr_assert_str_eq(hash.hex, "a8d98a0217c30fc66ebd2d26e4bf57be", "the pixels changed: %s", hash.hex);
}

Test(files, a_version_1_file_keeps_what_no_pixel_shows)
{
    read_stored_file();
    use_frame(rg_frame_decode(stored, stored_size, &failure));
    require_encoding(stored, stored_size);
    cr_expect(frame->pixel_aspect.width == 8 && frame->pixel_aspect.height == 7 && frame->opaque);
    cr_expect_eq(strcmp(frame->counters[0].name.text, "uploaded bytes"), 0);
    cr_expect_eq(frame->counters[0].value, 0x123456789);

    const rg_program_desc *program = &frame->programs[frame->program_count - 1];
    cr_expect_str_eq(formatted("%s %s %s", program->name, program->source, program->interface),
                     "name source interface");
    cr_expect(program->instructions[0].line == 3 && strcmp(program->instructions[0].label, "label") == 0);

    uint32_t last = frame->command_count - 1;
    rg_origin own = rg_frame_origin(frame, last, 0), inherited = rg_frame_origin(frame, last, 1);
    cr_expect_str_eq(rg_frame_file_name(frame, own.file), "caf\xc3\xa9.lua");
    cr_expect(own.line == 5 && own.stream_offset == 17 && inherited.line == 40);
    cr_expect_str_eq(rg_frame_file_name(frame, rg_frame_origin(frame, 0, 0).file), "");
}

/* The one instruction of a program, after a trip through a file that holds `in_file`. */
static rg_instruction through_a_file(const char *source, rg_value_type type, const char *label,
                                     const char *in_file)
{
    begin_frame(1, 1);
    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_label_as(builder, rg_op1(builder, RG_OP_PIXEL_X, 0), type, label);
    rg_program_desc desc;
    must(rg_builder_finish(builder, &desc, &failure));
    desc.source = source;
    must(rg_frame_add_program(frame, &desc, &failure).id);
    rg_builder_destroy(builder);

    uint8_t *bytes;
    size_t size;
    must(rg_frame_encode(frame, &bytes, &size, &failure));
    cr_expect(memmem(bytes, size, in_file, strlen(in_file) + 1), "%s", in_file);
    use_frame(rg_frame_decode(bytes, size, &failure));
    require_encoding(bytes, size);
    free(bytes);
    return frame->programs[0].instructions[0];
}

Test(files, version_1_labels_spell_their_types)
{
    static const struct {
        const char *source, *label, *in_file, *label_read;
        rg_value_type type, type_read;
    } cases[] = {
        {"glsl", "n", "int n", "n", RG_TYPE_INT, RG_TYPE_INT},
        {"glsl", "n", "uint n", "n", RG_TYPE_UINT, RG_TYPE_UINT},
        {"glsl", "int n", "bool int n", "int n", RG_TYPE_BOOL, RG_TYPE_BOOL},
        {"glsl", "color", "color", "color", RG_TYPE_FLOAT, RG_TYPE_FLOAT},
        {"glsl", "int n", "int n", "n", RG_TYPE_UNKNOWN, RG_TYPE_INT},
        {"glsl", "a_name_of_23_characters", "uint a_name_of_23_chara", "a_name_of_23_chara", RG_TYPE_UINT,
         RG_TYPE_UINT},
        {"", "flat color", "flat color", "flat color", RG_TYPE_COLOR, RG_TYPE_COLOR},
        {"", "int n", "int n", "int n", RG_TYPE_UNKNOWN, RG_TYPE_UNKNOWN},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        rg_instruction read =
            through_a_file(cases[i].source, cases[i].type, cases[i].label, cases[i].in_file);
        cr_expect(strcmp(read.label, cases[i].label_read) == 0 && read.type == cases[i].type_read,
                  "case %zu: '%s' of type %d", i, read.label, read.type);
    }
}

Test(files, operations_keep_their_numbers)
{
    rg_hash names = {0};
    for (rg_op op = 0; op <= RG_OP_OUTPUT; op++)
        rg_hash_add(&names, rg_op_describe(op)->name, strlen(rg_op_describe(op)->name));
    cr_assert_str_eq(names.hex, "ea90299297bb22178c825d20e5ffa390", "new operations go at the end: %s",
                     names.hex);
}

Test(files, random_frames_survive_a_round_trip)
{
    use_pipeline(rg_pipeline_widest());
    for (uint32_t seed = 0; seed < 60; seed++) {
        uint8_t *bytes;
        size_t size;
        use_frame(random_raster_frame(seed, &failure));
        rg_hash before = hash_picture();
        must(rg_frame_encode(frame, &bytes, &size, &failure));
        use_frame(rg_frame_decode(bytes, size, &failure));
        require_encoding(bytes, size);
        rg_hash after = hash_picture();
        cr_assert_str_eq(after.hex, before.hex, "seed %u", seed);
        free(bytes);
    }
}

Test(files, every_truncation_is_refused)
{
    read_stored_file();
    for (size_t size = 0; size < stored_size; size++)
        require(!rg_frame_decode(stored, size, &failure) && failure.code == RG_ERROR_INPUT &&
                    strstr(failure.message, size < 12 ? "not a frame file" : "cut short"),
                "%zu bytes: %s", size, failure.message);
    cr_assert_null(rg_frame_decode(stored, stored_size + 1, &failure));
    assert_contains(failure.message, "bytes follow its end");
}

static rg_frame *decode_with_word(size_t index, uint32_t word)
{
    /* One byte in, because a caller's bytes need not be aligned. */
    uint8_t *copy = malloc(stored_size + 1);
    require(copy, "out of memory");
    memcpy(copy + 1, stored, stored_size);
    memcpy(copy + 1 + 4 * index, &word, 4);
    failure.code = RG_OK;
    rg_frame *decoded = rg_frame_decode(copy + 1, stored_size, &failure);
    free(copy);
    return decoded;
}

Test(files, a_damaged_header_or_record_is_named)
{
    static const struct {
        uint32_t index, word;
        const char *message;
    } cases[] = {{0, 0, "not a frame file"}, {2, 3, "has version 3"},        {3, 0, "is empty"},
                 {5, 0, "pixel aspect"},     {8, 99, "at byte 32: unknown"}, {9, 2, "stated length"}};
    read_stored_file();
    for (size_t i = 0; i < COUNT(cases); i++) {
        cr_assert_null(decode_with_word(cases[i].index, cases[i].word));
        assert_contains(failure.message, cases[i].message);
    }
}

Test(files, any_word_may_be_wild)
{
    read_stored_file();
    for (size_t index = 0; index < stored_size / 4; index++) {
        rg_frame *decoded = decode_with_word(index, index % 2 ? UINT32_MAX : 0x40000001);
        require(decoded || failure.code == RG_ERROR_INPUT || failure.code == RG_ERROR_LIMIT, "word %zu: %s",
                index, failure.message);
        rg_frame_destroy(decoded);
    }
}

Test(files, a_texture_may_be_given_bottom_up)
{
    begin_frame(1, 1);
    const uint32_t rows[] = {1, 2, 3, 4, 5, 6}, flipped[] = {5, 6, 3, 4, 1, 2};
    must(rg_frame_add_texture(
             frame,
             &(rg_texture_desc){.width = 2, .height = 3, .texels = (const uint8_t *)rows, .bottom_up = true},
             &failure)
             .id);
    cr_assert_arr_eq(frame->textures[0].texels, flipped, sizeof flipped);
}
