/* Optional fields, tried on a table of the test's own that has one of every shape. */
#include "raster/fixture.h"
#include "raster/frame_codec.h"

#include <stdlib.h>

typedef struct {
    uint32_t old, word;
    bool has_box;
    rg_rect box;
    const uint8_t *bytes;
    uint32_t byte_count;
} sample;

static const rg_field rows[] = {
    {"old", RG_FIELD_WORD, offsetof(sample, old), .optional = false},
    {"word", RG_FIELD_WORD, offsetof(sample, word), .optional = true},
    {"box", RG_FIELD_INT, offsetof(sample, box), .optional = true, .length = 4,
     .guard = 1 + offsetof(sample, has_box)},
    {"bytes", RG_FIELD_BYTE, offsetof(sample, bytes), .optional = true,
     .counter = 1 + offsetof(sample, byte_count)},
};
static const rg_field_table today = {rows, 4, sizeof(sample)}, older = {rows, 2, sizeof(sample)};

/* A reader of what `record` is written as. */
static rg_codec written(sample record)
{
    rg_codec writer = {.version = 2};
    rg_codec_fields(&writer, &today, &record);
    return (rg_codec){.reading = true, .version = 2, .words = writer.words, .length = writer.position};
}

Test(fields, optional_fields_come_back)
{
    rg_codec reader = written((sample){1, 2, true, {-3, 4, 5, 6}, (uint8_t[]){7, 8}, 2});
    sample read = {0};
    rg_codec_fields(&reader, &today, &read);
    cr_assert(reader.error.code == RG_OK && reader.position == reader.length);
    cr_expect(read.old == 1 && read.word == 2 && read.has_box && read.box.x == -3 && read.box.height == 6);
    cr_expect(read.byte_count == 2 && read.bytes[0] == 7 && read.bytes[1] == 8);
    rg_codec_free_arrays(&reader);
    free(reader.words);
}

Test(fields, defaults_are_not_stored)
{
    rg_codec reader = written((sample){.old = 9, .box = {1, 1, 1, 1}});
    cr_expect(reader.length == 2 && reader.words[0] == 0 && reader.words[1] == 9);
    free(reader.words);
}

Test(fields, an_unknown_field_is_refused_by_name)
{
    rg_codec reader = written((sample){.word = 1, .has_box = true});
    rg_codec_fields(&reader, &older, &(sample){0});
    cr_expect(reader.error.code == RG_ERROR_INPUT && strstr(reader.error.message, "field 'box'"));
    free(reader.words);
}
