/* What the files that record a shader test share: OpenGL's state, as far as tests can set it. */
#ifndef RG_PIGLIT_RECORDER_H
#define RG_PIGLIT_RECORDER_H

#include "os/need.h"
#include "piglit/piglit.h"
#include "piglit/words.h"
#include "shader/opengl.h"
#include "shader/shader.h"

enum { RG_PIGLIT_UNITS = 32, RG_PIGLIT_TEXTURE_COORDINATES = 8, RG_PIGLIT_KINDS = RG_TEXTURE_CUBE + 1 };

/* The program, linked for one state. All have the same uniforms and inputs. */
typedef struct {
    rg_opengl_state state;
    rg_shader shader;
    const rg_frame *frame; /* that `programs` lie in */
    rg_program programs[RG_STAGE_COUNT];
} rg_piglit_variant;

/* One attribute of [vertex data]. Doubles hold floats and integers alike. */
typedef struct {
    rg_name name;
    uint32_t first, components; /* within a row */
    bool is_integer;
} rg_piglit_column;

typedef struct {
    RG_ARRAY(rg_piglit_column) columns;
    RG_ARRAY(double) values;
    uint32_t row_length, row_count;
} rg_piglit_vertex_data;

typedef enum {
    RG_PIGLIT_NO_TEXTURE,
    RG_PIGLIT_QUARTERS,     /* four colours, which meet at `split`; in 3D four more behind them */
    RG_PIGLIT_CHECKERBOARD, /* of four colours, in squares as large as `split` */
    RG_PIGLIT_COLUMNS,      /* these three take the colours in turn */
    RG_PIGLIT_LAYERS,
    RG_PIGLIT_LEVELS,
    RG_PIGLIT_DEPTH_RAMP,
} rg_piglit_pattern;

typedef struct {
    rg_piglit_pattern pattern;
    uint32_t width, height, layers, level_count;
    uint32_t split[2];
    uint32_t colors[8]; /* packed */
    uint32_t base_level, max_level;
    uint8_t swizzle[4];
    rg_sampler sampler;
    rg_depth_mode depth_mode;
    rg_opengl_texture parameters;
    rg_texture made; /* 0 until a draw needs it */
} rg_piglit_texture;

/* All of it starts afresh for each frame. */
typedef struct {
    rg_frame *frame;
    rg_target window;
    rg_file file;
    rg_opengl_state opengl; /* but for its textures */
    uint32_t *uniforms;
    uint32_t block_index;
    uint32_t units[RG_MAX_BINDINGS]; /* that each binding reads */
    rg_piglit_texture textures[RG_PIGLIT_UNITS][RG_PIGLIT_KINDS];
    uint32_t active_unit;
    rg_texture black[RG_SAMPLER_SHADOW + 1];
    rg_clear_desc clear;
    bool tests_depth;
    float color[4], texture_coordinates[RG_PIGLIT_TEXTURE_COORDINATES][4];
    float tolerance[4];
    uint32_t probe_count;
    uint64_t probed_pixels;
} rg_piglit_state;

/* Part of the window, kept at the moment of some probes. */
typedef struct {
    rg_texture snapshot;
    rg_rect place; /* on the sheet */
    bool is_depth;
    uint32_t line;
} rg_piglit_cutting;

typedef struct {
    const rg_piglit_request *request;
    rg_piglit_checks *checks;
    rg_piglit_fault *fault;
    uint32_t line;
    RG_ARRAY(rg_piglit_variant *) variants;
    bool has_stage[RG_STAGE_COUNT];
    rg_piglit_vertex_data vertex_data;
    rg_piglit_state state;
    RG_ARRAY(rg_piglit_cutting) cuttings;
    uint32_t probes_cut;
} rg_piglit_recorder;

/* These fail at the line that is being recorded. */
#define rg_piglit_fail_here(recorder, ...) rg_piglit_fail((recorder)->fault, (recorder)->line, __VA_ARGS__)
#define rg_piglit_lack_here(recorder, ...) rg_piglit_lack((recorder)->fault, (recorder)->line, __VA_ARGS__)

/* Where calls on the frame put their error. It is then that of the line being recorded. */
static inline rg_error *rg_piglit_error(rg_piglit_recorder *recorder)
{
    recorder->fault->line = recorder->line;
    return &recorder->fault->error;
}

static inline rg_origin rg_piglit_origin(const rg_piglit_recorder *recorder)
{
    return (rg_origin){.file = recorder->state.file, .line = recorder->line};
}

static inline const rg_shader *rg_piglit_linked(const rg_piglit_recorder *recorder)
{
    return &recorder->variants.items[0]->shader;
}

/* One form of a command. `how` tells apart the forms that share a function. A list ends with a NULL form. */
typedef struct {
    const char *form;
    bool (*run)(rg_piglit_recorder *recorder, const rg_piglit_arguments *arguments, uint32_t how);
    uint32_t how;
} rg_piglit_command;

extern const rg_piglit_command rg_piglit_draw_commands[], rg_piglit_probe_commands[],
    rg_piglit_state_commands[], rg_piglit_texture_commands[], rg_piglit_uniform_commands[];

/* ---- program.c ---- */

/* Links the first variant, or sets checks->link_error. */
bool rg_piglit_link(rg_piglit_recorder *recorder, uint32_t link_error_line);
/* Gives the draw its programs. */
bool rg_piglit_use_program(rg_piglit_recorder *recorder, const rg_opengl_state *state, rg_draw_desc *draw);
void rg_piglit_free_variants(rg_piglit_recorder *recorder);

/* ---- state.c, uniforms.c, textures.c ---- */

void rg_piglit_reset_state(rg_piglit_recorder *recorder);
/* Does nothing if the program lacks that uniform of floats. */
void rg_piglit_set_built_in(rg_piglit_recorder *recorder, const char *name, const float *values,
                            uint32_t count);
bool rg_piglit_bind_textures(rg_piglit_recorder *recorder, rg_texture_binding bindings[RG_MAX_BINDINGS],
                             rg_opengl_state *state);

/* ---- vertex_data.c ---- */

bool rg_piglit_read_vertex_data(const rg_piglit_script *script, rg_piglit_vertex_data *data,
                                rg_piglit_fault *fault);

/* ---- sheet.c ---- */

bool rg_piglit_needs_sheet(const rg_piglit_checks *checks, const rg_frame *window);
void rg_piglit_begin_sheet(rg_piglit_recorder *recorder);
/* Keeps what the probes since the last call saw. Call it before the window changes. */
bool rg_piglit_cut_out_probes(rg_piglit_recorder *recorder);
bool rg_piglit_paste_sheet(rg_piglit_recorder *recorder);

#endif
