/* What the files of the SPIR-V lowering share.

   The lowering runs the module symbolically: a value is a flat list of lane values, calls are inlined,
   and each scalar of each variable is a cell that knows its present value. Nothing in the module is
   trusted. A failure jumps out to rg_shader_link, which frees all memory at once. */
#ifndef RG_SHADER_SPIRV_LOWERING_H
#define RG_SHADER_SPIRV_LOWERING_H

#include "raster/array.h"
#include "raster/shorthand.h"
#include "shader/link.h"

#include <setjmp.h>
#include <spirv/unified1/spirv.h>

enum {
    RG_SPV_MAX_IDS = 1 << 20,
    RG_SPV_MAX_SCALARS = 1 << 16, /* in one type */
    RG_SPV_MAX_TYPE_DEPTH = 32,
    RG_SPV_MAX_STEPS = 1 << 25, /* of work, which bounds the time taken */
    RG_SPV_MAX_MEMORY = 1 << 29,
    RG_SPV_MAX_TARGETS = 2 * RG_MAX_NESTING,
    RG_SPV_ARGUMENTS = 5, /* the word where those of a built-in function start */
};

/* ---- The module ---- */

typedef struct {
    SpvOp op;
    const uint32_t *words;
    uint32_t count;
} rg_spv_instruction;

/* The name and decorations of an id or a struct member. */
typedef struct {
    const char *name;
    bool is_built_in, flat, no_perspective, block, buffer_block, has_location, row_major;
    SpvBuiltIn built_in;
    uint32_t location, component;
    uint32_t binding;
} rg_spv_notes;

typedef struct rg_spv_type rg_spv_type;

typedef struct {
    const rg_spv_type *type;
    uint32_t offset;
    rg_spv_notes notes;
} rg_spv_member;

struct rg_spv_type {
    enum { RG_SPV_OTHER, RG_SPV_SCALAR, RG_SPV_VECTOR, RG_SPV_MATRIX, RG_SPV_ARRAY, RG_SPV_STRUCT } kind;
    rg_scalar scalar; /* of all but structs */
    rg_sampler_type sampler_type;
    bool is_1d, is_rectangle;   /* of a sampler, which still reads a texture of its sampler_type */
    uint32_t size;              /* in scalars */
    uint32_t length;            /* in elements or members */
    const rg_spv_type *element; /* also what a pointer points to */
    rg_spv_member *members;
    rg_spv_notes notes;
    uint32_t depth;
    const char *unsupported; /* the feature that any use of this type needs */
};

typedef struct {
    const rg_spv_type *type;
    rg_value *scalars;
} rg_spv_value;

typedef struct rg_spv_variable rg_spv_variable;

/* One scalar of a variable. Its home is a lane variable, which is written only when control needs it. */
typedef struct {
    rg_spv_variable *variable;
    rg_value value; /* 0 if only its home has it */
    bool dirty;     /* its home lacks `value` */
    bool is_float;
    uint32_t stamp; /* these two are scratch for joining branches */
    rg_value other;
} rg_spv_cell;

struct rg_spv_variable {
    const rg_spv_type *type;
    SpvStorageClass storage;
    rg_spv_notes notes;
    const rg_value *initial; /* or NULL */
    bool is_used;
    bool is_table; /* always holds `initial` */
    uint32_t store_count, stamp;
    uint32_t line;      /* of its first use */
    rg_spv_cell *cells; /* NULL for a uniform */
    uint32_t word;      /* of a uniform */
    uint32_t homes[2];  /* 1 + the first lane variable, for integers and for floats: they must not mix */
    rg_spv_variable *next;
};

/* The scalars from offset + dynamic on. `dynamic` is 0 or a multiple of `stride`, at most `reach`. */
typedef struct {
    rg_spv_variable *variable;
    const rg_spv_type *type;
    uint32_t offset;
    rg_value dynamic;
    uint32_t stride, reach;
} rg_spv_pointer;

typedef struct {
    uint32_t id;
    uint32_t parameters; /* where they start, in words */
    uint32_t first_block, last_block;
    bool returns_early;
    rg_spv_variable *locals, *result;
} rg_spv_function;

typedef struct {
    uint32_t label;
    rg_spv_function *function;
    uint32_t start, end;       /* its instructions, without the last; in words */
    rg_spv_instruction last;   /* the branch */
    uint32_t merge, continues; /* labels or 0; only a loop's header has the second */
    uint32_t line;             /* of the branch */
    uint32_t cost;             /* roughly, in lane operations */
    bool has_work, has_phi, has_call, indexes_large_variable;
    uint32_t stamp;
} rg_spv_block;

typedef struct rg_spv_member_notes {
    rg_spv_instruction instruction;
    struct rg_spv_member_notes *next;
} rg_spv_member_notes;

/* Whatever is known of an id. A value or pointer is replaced each time its instruction runs. */
typedef struct {
    rg_spv_notes notes;
    rg_spv_member_notes *member_notes;
    const rg_spv_type *type;
    rg_spv_value value;
    bool is_constant;
    rg_spv_pointer pointer;
    uint32_t root;        /* the variable or parameter that a pointer leads into */
    rg_spv_variable *phi; /* carries its value along the branches */
    rg_spv_block *block;
    rg_spv_function *function;
    uint32_t target; /* 1 + its place among the targets */
} rg_spv_id;

/* ---- The state of lowering ---- */

/* A label that branches leave a construct for. A function's id stands for its end. */
typedef struct {
    uint32_t label;
    bool may_open;   /* as a BLOCK, once some lanes leave for it and others do not */
    bool is_open;    /* a lane construct ends there */
    bool is_reached; /* by a BREAK */
    uint32_t depth, mark;
} rg_spv_target;

typedef struct {
    rg_spv_cell *cell;
    rg_value value;
    bool dirty;
} rg_spv_change;

typedef RG_ARRAY(rg_spv_change) rg_spv_changes;

/* An input or output: a variable, or one member of an interface block. */
typedef struct {
    rg_spv_notes notes;
    const rg_spv_type *type;
    rg_spv_cell *cells;
    uint32_t place; /* 1 + 4 x location + component if the user gave a location, or else 0 */
} rg_spv_port;

typedef struct rg_spv_linker rg_spv_linker;

typedef struct {
    rg_spv_linker *linker;
    rg_stage stage;
    const rg_source *source;
    const rg_opengl_state *opengl; /* or NULL */
    rg_builder *builder;

    const uint32_t *words;
    uint32_t word_count;
    rg_spv_id **ids;
    uint32_t id_count;
    uint32_t entry, glsl_set;
    bool integer_pixel_centres, has_upper_origin, has_main_output;
    rg_value colors[RG_MAX_COLORS][4]; /* a fragment stage's outputs, by location */
    uint32_t color_count;
    uint32_t packed_length;  /* of the program that ends with its only colour packed, or 0 */
    uint32_t built_ins_used; /* a bit for each member of gl_PerVertex */
    rg_spv_variable *globals;
    RG_ARRAY(rg_spv_port) outputs; /* of a vertex stage, at its end */
    rg_spv_block **worklist;       /* room for every block */

    uint32_t line;
    rg_spv_changes trail; /* what cells held before each change */
    uint32_t flushed;     /* no change before this one is dirty */
    rg_spv_changes joins;
    uint32_t speculating; /* while set, only values are emitted, so that changes can be undone */
    uint32_t stamp;
    rg_spv_target targets[RG_SPV_MAX_TARGETS];
    uint32_t target_count, depth;
    rg_spv_function *function;
} rg_lowering;

typedef struct {
    const char *name;
    const rg_spv_type *type; /* NULL for those of the built-in stages */
    uint32_t size, slot;
    uint32_t line;
    uint32_t place; /* as in rg_spv_port */
} rg_spv_varying;

/* What the stages share. */
struct rg_spv_linker {
    rg_shader *shader;
    rg_shader_place *place;
    rg_error *error;
    jmp_buf failure;
    struct rg_spv_allocation *allocations;
    size_t memory, steps;

    bool has_stage[RG_STAGE_COUNT];
    bool is_two_sided; /* back faces take gl_BackColor */
    rg_lowering stages[RG_STAGE_COUNT];
    rg_spv_varying varyings[RG_MAX_VARYINGS];
    uint32_t varying_count, slot_count;
    size_t uniform_capacity;
    rg_sampler_type binding_types[RG_MAX_BINDINGS];
    uint32_t words[RG_MAX_UNIFORM_WORDS];
    struct {
        bool is_sampler, is_read, is_initialised;
        uint8_t sampler_type;
        uint32_t table_length; /* of the table that starts here */
    } word_uses[RG_MAX_UNIFORM_WORDS];
};

/* ---- support.c ---- */

_Noreturn void rg_spv_fail(rg_lowering *low, rg_error_code code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
_Noreturn void rg_spv_unsupported(rg_lowering *low, const char *feature);
/* The stages do not fit each other. The message has `name` in quotes. */
_Noreturn void rg_spv_fail_link(rg_lowering *low, const char *before, const char *name, const char *after);
_Noreturn void rg_spv_malformed(rg_lowering *low);

#define RG_SPV_REQUIRE(low, well_formed) ((well_formed) ? (void)0 : rg_spv_malformed(low))

void rg_spv_spend(rg_lowering *low, size_t steps);
bool rg_spv_lists(rg_lowering *low, const rg_source_names *names, const char *name);
void *rg_spv_allocate(rg_lowering *low, size_t count, size_t size); /* zeroed */
/* rg_array_reserve, within the same limit of memory. */
void rg_spv_reserve(rg_lowering *low, void *array, size_t *capacity, size_t count, size_t size);
const char *rg_spv_format(rg_lowering *low, const char *format, ...) __attribute__((format(printf, 2, 3)));
void rg_spv_free_all(rg_spv_linker *linker);
void rg_spv_set_line(rg_lowering *low, uint32_t line);
/* Passes on a failure that the builder has remembered. */
void rg_spv_check_builder(rg_lowering *low);

rg_spv_instruction rg_spv_instruction_at(rg_lowering *low, uint32_t word);
uint32_t rg_spv_word(rg_lowering *low, rg_spv_instruction in, uint32_t index);
rg_spv_id *rg_spv_lookup(rg_lowering *low, uint32_t id);
rg_spv_block *rg_spv_block_at(rg_lowering *low, uint32_t label);
/* These read the id in word `index`. */
rg_spv_id *rg_spv_id_in(rg_lowering *low, rg_spv_instruction in, uint32_t index);
const rg_spv_type *rg_spv_type_in(rg_lowering *low, rg_spv_instruction in, uint32_t index);
rg_spv_value rg_spv_value_in(rg_lowering *low, rg_spv_instruction in, uint32_t index);
rg_spv_pointer rg_spv_pointer_in(rg_lowering *low, rg_spv_instruction in, uint32_t index);
/* A scalar stands for all components. */
rg_value rg_spv_component(rg_lowering *low, rg_spv_value value, uint32_t component);
rg_value rg_spv_scalar_in(rg_lowering *low, rg_spv_instruction in, uint32_t index);
/* The instruction's result, to be filled; the second copies into it. */
rg_spv_value rg_spv_result(rg_lowering *low, rg_spv_instruction in);
void rg_spv_set_result(rg_lowering *low, rg_spv_instruction in, const rg_value *scalars, uint32_t count);

/* ---- module.c, types.c ---- */

void rg_spv_read_module(rg_lowering *low, const void *bytes, size_t size);
/* Reads names, decorations and types. False for any other instruction. */
bool rg_spv_read_type(rg_lowering *low, rg_spv_instruction in);
const char *rg_spv_string(rg_lowering *low, rg_spv_instruction in, uint32_t index);
/* The type of an element or member, whose offset is added to `*offset`. */
const rg_spv_type *rg_spv_part(rg_lowering *low, const rg_spv_type *type, uint32_t index, uint32_t *offset);
rg_scalar rg_spv_scalar_at(const rg_spv_type *type, uint32_t offset);
bool rg_spv_same_type(rg_lowering *low, const rg_spv_type *a, const rg_spv_type *b);

/* ---- cells.c ---- */

rg_spv_variable *rg_spv_new_variable(rg_lowering *low, const rg_spv_type *type, SpvStorageClass storage);
uint32_t rg_spv_home(rg_lowering *low, const rg_spv_cell *cell);
rg_value rg_spv_read(rg_lowering *low, rg_spv_cell *cell);
void rg_spv_write(rg_lowering *low, rg_spv_cell *cell, rg_value value);
/* Gives a variable its first value. `is_fresh` says that its home still holds zeros. */
void rg_spv_initialise(rg_lowering *low, rg_spv_variable *variable, bool is_fresh);
/* Drops what is known of cells: after a flush, or when their values no longer matter. */
void rg_spv_forget(rg_lowering *low, rg_spv_cell *cell);
void rg_spv_forget_variable(rg_lowering *low, rg_spv_variable *variable);
/* Sends every dirty cell home. */
void rg_spv_flush(rg_lowering *low);
/* A mark is a length of the trail. */
void rg_spv_forget_since(rg_lowering *low, uint32_t mark);
void rg_spv_undo(rg_lowering *low, uint32_t mark);
/* Undoes the writes since `mark`, adds them to `joins`, and returns where they start there. */
uint32_t rg_spv_set_aside(rg_lowering *low, uint32_t mark);
/* Applies the last two sets of writes, the first where `condition` holds and the second elsewhere. */
void rg_spv_join(rg_lowering *low, rg_value condition, uint32_t first, uint32_t second);

/* ---- memory.c ---- */

/* Turns an index into a multiple of the element's size, clamped to the elements of `type`. */
rg_value rg_spv_clamp_index(rg_lowering *low, rg_spv_value index, const rg_spv_type *type);
void rg_spv_store(rg_lowering *low, rg_spv_pointer pointer, rg_spv_value value);
/* Each rg_spv_lower_* that returns bool gives false for an instruction that is not its kind. */
bool rg_spv_lower_memory(rg_lowering *low, rg_spv_instruction in);
void rg_spv_label(rg_lowering *low, rg_value value, const char *name, const rg_spv_type *type,
                  uint32_t offset);

/* ---- uniforms.c, ports.c, varyings.c, interface.c ---- */

void rg_spv_declare_uniform(rg_lowering *low, rg_spv_variable *variable);
rg_value rg_spv_read_uniform(rg_lowering *low, rg_spv_pointer pointer, uint32_t component);
/* The first word of a copy of constant cells. False if there is no room, or they are not all constant. */
bool rg_spv_place_table(rg_lowering *low, const rg_spv_cell *cells, uint32_t count, uint32_t *word);
void rg_spv_finish_uniforms(rg_lowering *low);

/* The block that `type` is, or is an array of; otherwise NULL. */
const rg_spv_type *rg_spv_block_of(const rg_spv_type *type);
void rg_spv_for_each_port(rg_lowering *low, SpvStorageClass storage,
                          void (*visit)(rg_lowering *, rg_spv_port));
void rg_spv_give(rg_lowering *low, rg_spv_port input, uint32_t component, rg_value value);
/* Adds those of the built-in stage, if there is one. */
void rg_spv_begin_varyings(rg_lowering *low);
void rg_spv_give_varying(rg_lowering *low, rg_spv_port input);
void rg_spv_output_varyings(rg_lowering *low);

void rg_spv_begin_stage(rg_lowering *low);
void rg_spv_end_stage(rg_lowering *low);

/* ---- opengl.c ---- */

rg_value rg_spv_opengl_row(rg_lowering *low, rg_value row);
rg_value rg_spv_opengl_step_down(rg_lowering *low, rg_value difference);
void rg_spv_opengl_position(rg_lowering *low, rg_spv_cell position[4]);
/* A component of the integer attribute `name`, given what the input of that name holds. */
rg_value rg_spv_opengl_integer(rg_lowering *low, const char *name, uint32_t component, rg_value low_half);
/* Gives a uniform's samplers their units. `twin` is the same uniform in the fragment stage, or NULL. */
void rg_spv_opengl_bind(rg_lowering *low, const char *name, const rg_spv_variable *variable,
                        const rg_spv_variable *twin);
/* For the vertex stage: its blocks of outputs must be those of the fragment stage, used or not. */
void rg_spv_opengl_match_blocks(rg_lowering *low);
rg_value rg_spv_opengl_primitive(rg_lowering *low, rg_value index);
rg_value rg_spv_opengl_level(rg_lowering *low, uint32_t binding, rg_value level);
/* The depth that a shadow sampler compares. */
rg_value rg_spv_opengl_reference(rg_lowering *low, rg_value depth);
/* One channel of what was read at `at`, or of the border. */
rg_value rg_spv_opengl_border(rg_lowering *low, uint32_t binding, const rg_value *at, uint32_t axes,
                              uint32_t channel, rg_value value);

/* ---- region.c, control.c ---- */

/* What lies between a block's branch and the targets, called functions included. */
typedef struct {
    uint32_t cost;
    bool needs_control; /* it cannot be run for all lanes with its results selected afterwards */
    bool needs_blocks;  /* it leaves for a target that is not open */
} rg_spv_region;

/* Leaving for the block's own merge counts for nothing. */
rg_spv_region rg_spv_survey(rg_lowering *low, rg_spv_block *block);
/* Forgets every variable that a loop may write. */
void rg_spv_forget_written(rg_lowering *low, rg_spv_block *header);
void rg_spv_run_entry(rg_lowering *low);

/* ---- Instructions that only compute ---- */

bool rg_spv_lower_composite(rg_lowering *low, rg_spv_instruction in);
bool rg_spv_lower_operator(rg_lowering *low, rg_spv_instruction in);
bool rg_spv_lower_product(rg_lowering *low, rg_spv_instruction in);
bool rg_spv_lower_texture(rg_lowering *low, rg_spv_instruction in);
void rg_spv_lower_built_in(rg_lowering *low, rg_spv_instruction in);
/* The built-in functions of whole vectors and matrices, by their number in GLSL.std.450. */
bool rg_spv_lower_geometry(rg_lowering *low, rg_spv_instruction in, uint32_t function);
bool rg_spv_lower_packing(rg_lowering *low, rg_spv_instruction in, uint32_t function);

#endif
