/* The fields of a frame's records, each spelt out once. The tables drive frame files, JSON frames, the
   checks that need only one field, and the copying of lists. */
#ifndef RG_RASTER_FIELDS_H
#define RG_RASTER_FIELDS_H

#include "raster/frame.h"

typedef enum {
    RG_FIELD_FLAG, /* bool */
    RG_FIELD_BYTE,
    RG_FIELD_BITS_OFF, /* a byte of bits that are left out: in JSON the mask of the others */
    RG_FIELD_WORD,
    RG_FIELD_INT,
    RG_FIELD_FLOAT, /* must be finite */
    RG_FIELD_ENUM,  /* one of `names` */
    RG_FIELD_ID,    /* a handle: in JSON an index, or null */
    RG_FIELD_COLOR, /* packed: in JSON four bytes */
    RG_FIELD_KEPT,  /* the bits of a packed colour that are left alone: in JSON the bytes of the others */
    RG_FIELD_GROUP, /* a struct with a table of its own */
} rg_field_type;

typedef struct rg_field rg_field;

typedef struct {
    const rg_field *fields;
    size_t count;
    size_t size; /* of the struct */
} rg_field_table;

struct rg_field {
    const char *name; /* its key in JSON and its tag in frame files, so it never changes */
    rg_field_type type;
    size_t offset;
    /* Set for every field that version 1 lacks. It is stored only where it is not zero, under its name,
       and a frame that stores one has version 2. The others are stored always, in the table's order. */
    bool optional;
    uint32_t length;  /* of a fixed array; 0 for one value */
    size_t guard;     /* 1 + the offset of a bool that says whether the field is there, or 0 */
    size_t counter;   /* 1 + the offset of a uint32_t count: the member then points at a list */
    uint32_t limit;   /* of a list's count, or else of a word; 0 for none */
    const char *what; /* what messages call it, or what its limit counts: "textures in a draw" */
    const char *const *names;
    uint32_t version_1_names; /* how many of `names` version 1 knew, in a field that it has */
    const rg_field_table *group;
    bool not_in_json; /* JSON frames say it in another way */
};

extern const rg_field_table rg_target_fields, rg_texture_fields, rg_buffer_fields, rg_mesh_fields,
    rg_program_fields, rg_clear_fields, rg_draw_fields, rg_snapshot_fields;

/* A field's values in one record. */
typedef struct {
    const uint8_t *first;
    uint32_t count; /* 0 if its guard is off */
    size_t size;    /* of each */
} rg_field_values;

rg_field_values rg_field_values_of(const rg_field *field, const void *record);
size_t rg_field_value_size(const rg_field *field);
/* Any one value but a group, widened. */
uint32_t rg_field_word(const rg_field *field, const void *value);
/* False for an optional field that holds its default. */
bool rg_field_is_stored(const rg_field *field, const void *record);

bool rg_fields_check(const rg_field_table *table, const void *record, rg_error *error);
/* Points the lists of a checked record at the frame's own copies. Lists inside groups are not followed. */
bool rg_fields_keep(rg_frame *frame, const rg_field_table *table, void *record, rg_error *error);

/* The table and the descriptor of a command; NULL for an unknown kind. */
const rg_field_table *rg_command_fields(rg_command_kind kind);
static inline const void *rg_command_record(const rg_command *command)
{
    if (command->kind == RG_COMMAND_SNAPSHOT)
        return &command->snapshot_of;
    return &command->draw; /* a clear shares the union */
}

#endif
