/* Times the compiler on kernels of several shapes, from a thousand operations to the limit of a program. */
#include "raster/renderer.h"
#include "raster/shorthand.h"

#include <math.h>
#include <stdio.h>

enum {
    ROUNDS = 3,
    TARGET_SIZE = 10000,
    TARGET_MILLISECONDS = 30,
    LIVE_VALUES = 64,
    ENDING = 3 * LIVE_VALUES
};
/* "About linear": an operation of the largest kernel may cost this many times one at TARGET_SIZE. */
static const double MOST_GROWTH = 2;

typedef struct {
    rg_builder *builder;
    rg_value values[LIVE_VALUES];
    uint32_t step;
} recording;

/* A shape adds a few operations that depend on `x`, and returns their result, the last that it emits. */
typedef rg_value shape(recording *self, rg_value x);

static rg_value chain(recording *self, rg_value x)
{
    static const rg_op ops[] = {RG_OP_FMUL, RG_OP_FADD, RG_OP_FMIN, RG_OP_FSUB, RG_OP_FMAX};
    return rg_op2(self->builder, ops[self->step % 5], x, self->values[0]);
}

static rg_value many_live_values(recording *self, rg_value x)
{
    rg_value *kept = &self->values[self->step * 7 % LIVE_VALUES];
    return *kept = rg_op2(self->builder, self->step % 2 ? RG_OP_FSUB : RG_OP_FMIN, x, *kept);
}

/* One operation in ten is a function that takes dozens of instructions. */
static rg_value functions(recording *self, rg_value x)
{
    static const rg_op ops[] = {RG_OP_SIN, RG_OP_EXP2, RG_OP_COS, RG_OP_LOG2};
    return self->step % 10 ? many_live_values(self, x) : rg_op1(self->builder, ops[self->step / 10 % 4], x);
}

static rg_value branches(recording *self, rg_value x)
{
    rg_builder *b = self->builder;
    rg_op1(b, RG_OP_IF, rg_op2(b, RG_OP_FLT, x, self->values[self->step % LIVE_VALUES]));
    for (int i = 0; i < 8; i++)
        x = rg_op2(b, i % 2 ? RG_OP_FSUB : RG_OP_FMIN, x, self->values[i]);
    rg_opn(b, RG_OP_SET, 0, x);
    rg_op1(b, RG_OP_END, 0);
    return rg_op0(b, RG_OP_GET, 0);
}

static rg_value loops(recording *self, rg_value x)
{
    rg_builder *b = self->builder;
    rg_op1(b, RG_OP_LOOP, 0);
    rg_value sum = rg_op0(b, RG_OP_GET, 0);
    for (int i = 0; i < 8; i++)
        sum = rg_op2(b, i % 2 ? RG_OP_FSUB : RG_OP_FMIN, sum, self->values[i]);
    rg_opn(b, RG_OP_SET, 0, sum);
    rg_opn(b, RG_OP_BREAK, 1, rg_op2(b, RG_OP_FLT, sum, x));
    rg_op1(b, RG_OP_END, 0);
    return rg_op0(b, RG_OP_GET, 0);
}

/* One operation in fifty is a bilinear read, at a place that the one before gave. */
static rg_value texture_reads(recording *self, rg_value x)
{
    if (self->step % 50)
        return many_live_values(self, x);
    rg_builder *b = self->builder;
    return rg_opn(b, RG_OP_UNPACK, 0, rg_op3(b, RG_OP_SAMPLE_LEVEL, x, self->values[1], rg_float(b, 0)));
}

static rg_program add_program(rg_frame *frame, shape *grow, uint32_t size, rg_error *error)
{
    recording self = {.builder = rg_builder_create(RG_STAGE_FRAGMENT)};
    rg_builder *b = self.builder;
    rg_builder_add_variables(b, 1);
    rg_value x = rg_op1(b, RG_OP_INT_TO_FLOAT, rg_op0(b, RG_OP_PIXEL_X, 0));
    for (uint32_t i = 0; i < LIVE_VALUES; i++)
        x = self.values[i] = rg_op1(b, RG_OP_FSQRT, x);
    /* A value is the number of its instruction, and 0 after a failure. */
    for (; x && x < size - ENDING; self.step++)
        x = grow(&self, x);
    for (uint32_t i = 0; i < LIVE_VALUES; i++)
        x = rg_op2(b, RG_OP_FADD, x, self.values[i]);
    rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_COLOR, rg_op1(b, RG_OP_FLOAT_TO_INT, x));
    rg_program_desc desc;
    rg_program program =
        rg_builder_finish(b, &desc, error) ? rg_frame_add_program(frame, &desc, error) : (rg_program){0};
    rg_builder_destroy(b);
    return program;
}

static bool record(rg_frame *frame, shape *grow, uint32_t size, rg_error *error)
{
    const rg_attribute position = {{"position"}, 2, (const float[]){0, 0, 0, 1, 1, 0}};
    const rg_mesh_desc mesh = {.vertex_count = 3, .attributes = &position, .attribute_count = 1};
    const rg_texture_desc texture = {.width = 2, .height = 2, .texels = (const uint8_t[16]){1, 2, 3, 4}};
    const rg_texture_binding binding = {
        .texture = rg_frame_add_texture(frame, &texture, error),
        .sampler = {.min_filter = RG_FILTER_LINEAR, .mag_filter = RG_FILTER_LINEAR}};
    const rg_draw_desc draw = {.mesh = rg_frame_add_mesh(frame, &mesh, error),
                               .fragment_program = add_program(frame, grow, size, error),
                               .textures = &binding,
                               .texture_count = 1};
    return binding.texture.id && draw.mesh.id && draw.fragment_program.id &&
           rg_frame_draw(frame, (rg_target){0}, (rg_origin){0}, &draw, error);
}

/* The best of some rounds, or NaN if the kernel is left to the interpreter. */
static bool time_compiler(shape *grow, uint32_t size, rg_pipeline pipeline, double *milliseconds,
                          rg_error *error)
{
    rg_frame *frame = rg_frame_create(1, 1, error);
    bool ok = frame && record(frame, grow, size, error);
    *milliseconds = NAN;
    for (int round = 0; ok && round < ROUNDS; round++) {
        rg_renderer *renderer =
            rg_renderer_create_with(frame, &(rg_replay_options){pipeline, RG_ENGINE_COMPILER, 1}, error);
        ok = renderer != NULL;
        if (ok && renderer->jobs[0].fragment.compiled->runs)
            *milliseconds = fmin(*milliseconds, rg_renderer_compile_seconds(renderer) * 1e3);
        rg_renderer_destroy(renderer);
    }
    rg_frame_destroy(frame);
    return ok;
}

static const uint32_t sizes[] = {1000, TARGET_SIZE, 100000, RG_MAX_INSTRUCTIONS};
enum { SIZES = sizeof sizes / sizeof *sizes };

static bool print_row(const char *name, shape *grow, rg_pipeline pipeline, rg_error *error)
{
    double at_target = NAN, growth = NAN;
    printf("%-17s %-8s", name, rg_pipeline_name(pipeline));
    for (size_t i = 0; i < SIZES; i++) {
        double milliseconds;
        if (!time_compiler(grow, sizes[i], pipeline, &milliseconds, error))
            return false;
        if (isnan(milliseconds)) {
            printf(" %11s", "interpreted");
            continue;
        }
        printf(" %11.2f", milliseconds);
        at_target = sizes[i] == TARGET_SIZE ? milliseconds : at_target;
        growth = milliseconds / sizes[i] / (at_target / (double)TARGET_SIZE);
    }
    printf(" %7.2f  %s\n", growth,
           at_target < (double)TARGET_MILLISECONDS && growth <= MOST_GROWTH ? "met" : "missed");
    return true;
}

int main(void)
{
    static const struct {
        const char *name;
        shape *grow;
    } shapes[] = {{"one chain", chain},     {"64 live values", many_live_values},
                  {"functions", functions}, {"branches", branches},
                  {"loops", loops},         {"texture reads", texture_reads}};
    printf(
        "Milliseconds to compile a kernel, by its operations. Growth is the time for one operation of the\n"
        "largest that compiled, over that at %d. The targets: under %d ms there, and growth of at most "
        "%g.\n\n",
        TARGET_SIZE, TARGET_MILLISECONDS, MOST_GROWTH);
    printf("%-17s %-8s", "shape", "pipeline");
    for (size_t i = 0; i < SIZES; i++)
        printf(" %11u", sizes[i]);
    printf(" %7s  targets\n", "growth");
    for (rg_pipeline pipeline = RG_PIPELINE_SSE; pipeline < RG_PIPELINE_COUNT; pipeline++) {
        const char *why;
        if (!rg_pipeline_compiles(pipeline, &why)) {
            printf("%-17s %-8s not measured: %s\n", "", rg_pipeline_name(pipeline), why);
            continue;
        }
        for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
            rg_error error;
            if (!print_row(shapes[i].name, shapes[i].grow, pipeline, &error)) {
                fprintf(stderr, "\n%s\n", error.message);
                return 2;
            }
        }
    }
    return 0;
}
