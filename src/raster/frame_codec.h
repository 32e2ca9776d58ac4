/* The fields of a frame file, each described once for both reading and writing.

   A file is a run of little-endian 32-bit words. When writing, these functions append the value that
   they are pointed at; when reading they fill it in, and arrays and texts point into the file or into
   memory that the codec owns. After a failure they do nothing, and read as zero. */
#ifndef RG_RASTER_FRAME_CODEC_H
#define RG_RASTER_FRAME_CODEC_H

#include "raster/fields.h"

typedef struct {
    bool reading;
    uint32_t version;
    uint32_t *words;
    size_t position, length;       /* in words; `length` is the capacity when writing */
    struct rg_codec_array *arrays; /* those of the record last read */
    rg_error error;
} rg_codec;

/* Frees the arrays of the record last read. */
void rg_codec_free_arrays(rg_codec *codec);

/* In version 2 a record or group starts with the count of its optional fields, then each one's name and
   value. The fields of version 1 follow, without names. */
void rg_codec_fields(rg_codec *codec, const rg_field_table *table, void *record);
void rg_codec_word(rg_codec *codec, uint32_t *word);
void rg_codec_flag(rg_codec *codec, bool *flag);
void rg_codec_size(rg_codec *codec, rg_size *size);
void rg_codec_text(rg_codec *codec, const char **text);
void rg_codec_counter(rg_codec *codec, rg_counter *counter);
void rg_codec_texture(rg_codec *codec, rg_texture_desc *texture);
void rg_codec_mesh(rg_codec *codec, rg_mesh_desc *mesh);
void rg_codec_program(rg_codec *codec, rg_program_desc *program);
void rg_codec_command(rg_codec *codec, rg_command *command);

#endif
