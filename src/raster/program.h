/* Lane programs: the one general way to shade.

   A program is a list of instructions on untyped 32-bit values, written for one vertex or fragment.
   Instruction i defines value i + 1. The renderer removes dead code, runs what depends only on
   uniforms once per draw, allocates registers and runs the rest over batches, so a front end emits
   plainly and needs to do none of that.

   Every operation is total and gives the same bits on every pipeline. A computed NaN reads as
   0x7fc00000 wherever its bits could show. Comparisons give all ones or zero; a condition holds when
   its top bit is set. Operands are called a, b, c, d, e below, and the immediate n. */
#ifndef RG_RASTER_PROGRAM_H
#define RG_RASTER_PROGRAM_H

#include "raster/error.h"
#include "raster/limits.h"

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Frame files store operations by number: add new ones at the end. */
typedef enum {
    /* Inputs of both stages. */
    RG_OP_CONSTANT,   /* the bits n */
    RG_OP_UNIFORM,    /* the draw's uniform word n */
    RG_OP_UNIFORM_AT, /* uniform word min(a, count - 1), unsigned */
    RG_OP_READ,       /* word min(a, count - 1) of the draw's buffer n, unsigned */
    RG_OP_READ_MIXED, /* the four words from 2 min(a, count / 2 - 2) of buffer n, or zeros if it is shorter,
                         are a square's upper left, lower left, upper right and lower right. Their bytes are
                         mixed across by b % 16 sixteenths, then down by c % 16, rounding down each time */

    /* Vertex inputs. */
    RG_OP_ATTRIBUTE, /* component n % 4 of input n / 4; absent ones are 0, 0, 0, 1, and "color" is white */
    RG_OP_VERTEX_INDEX,

    /* Fragment inputs. */
    RG_OP_VARYING,        /* varying n, perspective-correct unless the draw is affine */
    RG_OP_VARYING_AFFINE, /* varying n, linear on the screen */
    RG_OP_VARYING_FLAT,   /* the bits of varying n at the primitive's last vertex */
    RG_OP_PIXEL_X,        /* integers, from the top left */
    RG_OP_PIXEL_Y,
    RG_OP_FRAGMENT_Z, /* float, 0 to 1 */
    RG_OP_FRAGMENT_Q, /* float, 1 / w */
    RG_OP_FRONT_FACING,
    RG_OP_PRIMITIVE,    /* the primitive's constant word n */
    RG_OP_PLANE,        /* primitive words n to n + 5 hold the 64-bit integers c, dx, dy, low word first;
                           gives the high word of c + x dx + y dy (mod 2^64) at integer pixel x, y */
    RG_OP_TARGET_COLOR, /* the packed colour that earlier primitives left at this pixel of an rgba8 target */

    /* Floats. Nothing is fused: each multiply and add rounds by itself. */
    RG_OP_FADD,
    RG_OP_FSUB,
    RG_OP_FMUL,
    RG_OP_FDIV,
    RG_OP_FMAD,    /* a b + c; the renderer also forms it from FMUL and FADD */
    RG_OP_FMIN,    /* a < b ? a : b */
    RG_OP_FMAX,    /* a > b ? a : b */
    RG_OP_FCLAMP,  /* FMIN(FMAX(a, b), c): NaN gives b */
    RG_OP_FMIX,    /* a (1 - c) + b c */
    RG_OP_FSMOOTH, /* t t (3 - 2 t) with t = FCLAMP(a, 0, 1) */
    RG_OP_FDOT2,   /* a b + c d */
    RG_OP_FMSUB,   /* a b - c */
    RG_OP_FNMAD,   /* c - a b */
    RG_OP_FNEG,
    RG_OP_FABS,
    RG_OP_FSQRT,
    RG_OP_FLOOR,
    RG_OP_CEIL,
    RG_OP_TRUNC,
    RG_OP_ROUND, /* ties to even */
    RG_OP_SIN,
    RG_OP_COS,
    RG_OP_EXP2,
    RG_OP_LOG2,
    RG_OP_DDX, /* right minus left, in this pixel's row of its 2x2 quad; fragments only */
    RG_OP_DDY, /* lower minus upper, in this pixel's column */
    RG_OP_FEQ,
    RG_OP_FNE, /* true if either is NaN; the other three are then false */
    RG_OP_FLT,
    RG_OP_FLE,
    RG_OP_FLOAT_TO_INT, /* toward zero, saturating; NaN gives 0 */
    RG_OP_FLOAT_TO_UINT,
    RG_OP_INT_TO_FLOAT,
    RG_OP_UINT_TO_FLOAT,

    /* Integers, which wrap. S is signed and U unsigned. */
    RG_OP_ADD,
    RG_OP_SUB,
    RG_OP_MUL,
    RG_OP_SDIV, /* toward zero; x / 0 is 0; INT32_MIN / -1 is INT32_MIN */
    RG_OP_UDIV,
    RG_OP_SREM, /* the sign of a; x % 0 is 0 */
    RG_OP_UREM,
    RG_OP_AND,
    RG_OP_OR,
    RG_OP_XOR,
    RG_OP_NOT,
    RG_OP_SHL, /* by b % 32; quickest when b is constant or uniform */
    RG_OP_SHR,
    RG_OP_SAR,
    RG_OP_FIELD, /* (a >> n) & b */
    RG_OP_SMIN,
    RG_OP_SMAX,
    RG_OP_UMIN,
    RG_OP_UMAX,
    RG_OP_SCLAMP, /* SMIN(SMAX(a, b), c) */
    RG_OP_EQ,
    RG_OP_NE,
    RG_OP_SLT,
    RG_OP_SLE,
    RG_OP_ULT,
    RG_OP_ULE,
    RG_OP_SELECT, /* a ? b : c */

    /* Pairs: the two 16-bit halves of a value, each wrapping by itself. */
    RG_OP_PAIR_ADD,
    RG_OP_PAIR_SUB,
    RG_OP_PAIR_MUL,      /* the low 16 bits */
    RG_OP_PAIR_MUL_HIGH, /* the high 16 bits, signed */
    RG_OP_PAIR_MAD,      /* a b + c */
    RG_OP_PAIR_SHL,      /* by n, below 16 */
    RG_OP_PAIR_SHR,
    RG_OP_PAIR_SAR,
    RG_OP_PAIR_MIN, /* signed */
    RG_OP_PAIR_MAX,
    RG_OP_PAIR_JOIN,   /* signed pairs clamped to 0..255; a gives bytes 0 and 2, b bytes 1 and 3 */
    RG_OP_PAIR_SPREAD, /* byte n of a, in both halves */

    /* Packed colour: red is the low byte, alpha the high one. */
    RG_OP_PACK,     /* floats a, b, c, d times 255, to the nearest bytes; NaN gives 0 */
    RG_OP_UNPACK,   /* byte n of a as a float from 0 to 1 */
    RG_OP_MODULATE, /* the bytes of a times floats b, c, d, e, to the nearest bytes */

    /* The draw's texture n. Integer coordinates and levels are clamped. A read gives a packed colour, but
       unless the texture is 2D and RGBA8, UNPACK and MODULATE of the read itself see its channels as floats
       that were neither clamped nor rounded. These three reads are for 2D textures; see also RG_OP_LOOKUP. */
    RG_OP_SAMPLE,        /* at floats a, b; level of detail from derivatives, plus float c; fragments only */
    RG_OP_SAMPLE_LEVEL,  /* at floats a, b and float level of detail c */
    RG_OP_FETCH,         /* texel a, b of level c */
    RG_OP_TEXTURE_WIDTH, /* of level a */
    RG_OP_TEXTURE_HEIGHT,
    RG_OP_TEXTURE_LEVELS,

    /* Variables start at zero. Keep each to floats or to integers: one that ever holds a computed
       float has its NaN patterns made canonical when integer operations read it. */
    RG_OP_GET,    /* variable n */
    RG_OP_SET,    /* variable n = a */
    RG_OP_GET_AT, /* variable n + clamp(a, 0, length - 1), signed */
    RG_OP_SET_AT, /* that variable = b */

    /* Control. END closes BLOCK, IF and LOOP. A value is visible until the END of the construct that
       defines it; variables carry results further. A body that no lane of a batch enters is skipped. */
    RG_OP_BLOCK,
    RG_OP_IF,   /* on a */
    RG_OP_LOOP, /* repeats until a BREAK leaves it */
    RG_OP_END,
    RG_OP_BREAK,   /* if a, leave the n innermost constructs (n >= 1; an IF counts as one) */
    RG_OP_DISCARD, /* if a, write nothing; the lane leaves all loops and runs on for derivatives */
    RG_OP_TRIM,    /* like DISCARD, for pixels of a covering shape that lie outside the real primitive:
                      they do not count as fragments */
    RG_OP_OUTPUT,  /* output n = a; outside all constructs, and once for each n */

    /* The renderer's own reads of the words that it lays a texture out in. A frame may not hold them. */
    RG_OP_TEXTURE_WORD, /* word min(a, count - 1) of texture n, unsigned */
    RG_OP_TEXTURE_FOUR, /* word min(a, count - 4) + n / 16 of texture n % 16 */
    RG_OP_TEXTURE_NOTE, /* tells a trace about a read that was rewritten */

    /* Reads with offsets or through the other types of sampler, with n from rg_lookup_immediate. Floats a, b,
       c are u, v and a layer, w or the depth to compare, or else a direction. Offsets are in texels: a signed
       byte an axis.
     */
    RG_OP_LOOKUP,         /* level of detail from derivatives, plus float d; offsets e; fragments only */
    RG_OP_LOOKUP_LEVEL,   /* at float level of detail d, with offsets e */
    RG_OP_GATHER,         /* one channel of the lower left, lower right, upper right and upper left texel that
                             a linear filter would mix at level 0, with offsets d; not for 3D textures */
    RG_OP_FETCH_LAYER,    /* texel a, b, c of level d of an array or 3D texture */
    RG_OP_TEXTURE_LAYERS, /* of level a of one of those two */

    RG_OP_TARGET_PLANE,    /* the word that earlier primitives left in plane n at this pixel */
    RG_OP_BLEND_CONSTANT,  /* channel n of the draw's; for the renderer alone */
    RG_OP_INSTANCE_INDEX,  /* a vertex input */
    RG_OP_PRIMITIVE_INDEX, /* a fragment input: from 0 in each instance, with culled primitives counted */
    RG_OP_POINT_COORD,     /* a fragment input: 0 to 1 across a point for n = 0, down it for 1; else 0 */

    RG_OP_COUNT
} rg_op;

/* What a program takes a texture for. The first four are numbered as rg_texture_kind. */
typedef enum {
    RG_SAMPLER_2D,
    RG_SAMPLER_ARRAY,
    RG_SAMPLER_3D,
    RG_SAMPLER_CUBE,
    RG_SAMPLER_SHADOW, /* compares with a 2D depth texture, and gives the share that passes as red */
} rg_sampler_type;

/* `channel` is 0 but for RG_OP_GATHER. */
static inline uint32_t rg_lookup_immediate(uint32_t texture, rg_sampler_type type, uint32_t channel)
{
    return texture | (uint32_t)type << 4 | channel << 8;
}

/* Vertex outputs. Those left out are 0, but for the point size, which is then the draw's. */
enum {
    RG_OUTPUT_POSITION = 0, /* x, y, z, w */
    RG_OUTPUT_VARYING = 4,
    RG_OUTPUT_POINT_SIZE = RG_OUTPUT_VARYING + RG_MAX_VARYINGS,
    RG_OUTPUT_CLIP_DISTANCE, /* floats; a primitive is cut where one is negative */
    RG_VERTEX_OUTPUTS = RG_OUTPUT_CLIP_DISTANCE + RG_MAX_CLIP_DISTANCES
};

/* The varyings that the built-in vertex stage writes and the built-in fragment stage reads. */
enum { RG_VARYING_UV = 0, RG_VARYING_COLOR = 2, RG_BUILTIN_VARYINGS = 6 };

/* A target is a set of planes, each with 32 bits for a pixel. Every target has the last three kinds. */
enum { RG_EXTRA_PLANES = 4 };
enum {
    RG_PLANE_COLOR = 0, /* see rg_color_plane */
    RG_PLANE_DEPTH = 4 * RG_MAX_COLORS,
    RG_PLANE_STENCIL, /* the low byte */
    RG_PLANE_EXTRA,   /* RG_EXTRA_PLANES that mean what a front end likes, and start as 0 */
    RG_PLANE_COUNT = RG_PLANE_EXTRA + RG_EXTRA_PLANES
};

/* The first of the rg_format_words planes that hold a colour. */
static inline uint32_t rg_color_plane(uint32_t color)
{
    return RG_PLANE_COLOR + 4 * color;
}

/* Fragment outputs. The draw's alpha, stencil and depth tests and its blend follow. */
enum {
    /* Packed, for colour 0. If left out it is 0, or unwritten where there are float or plane outputs. Where
       it is a PACK, MODULATE or texture read, a target that is not rgba8 gets the floats before packing. */
    RG_OUTPUT_COLOR,
    RG_OUTPUT_DEPTH,       /* 32 bits, compared unsigned; replaces the bits of the interpolated z */
    RG_OUTPUT_COLOR_MASK,  /* the bits of a packed colour that are written; all if left out. In other
                              formats, the top bit of a channel's byte decides. */
    RG_OUTPUT_DEPTH_WRITE, /* a condition, anded with the draw's setting */
    /* + 4 n + channel: colour n as floats; they replace RG_OUTPUT_COLOR. A channel left out is 0, and a
       colour left out is not written. Those that the target lacks are dropped. */
    RG_OUTPUT_FLOAT,
    /* + n: the word for plane n, which is written last, with no blend or mask. */
    RG_OUTPUT_PLANE = RG_OUTPUT_FLOAT + 4 * RG_MAX_COLORS,
    RG_OUTPUT_PACKED = RG_OUTPUT_PLANE + RG_PLANE_COUNT, /* + n: colour n; for the renderer alone */
    RG_FRAGMENT_OUTPUTS = RG_OUTPUT_PACKED + RG_MAX_COLORS
};

typedef enum { RG_STAGE_VERTEX, RG_STAGE_FRAGMENT } rg_stage;

enum { RG_MAX_OPERANDS = 5 };

typedef uint32_t rg_value; /* 0 is none */

/* How `explain` shows a labelled value. It has no effect on what is computed. */
typedef enum {
    RG_TYPE_UNKNOWN, /* as its operation suggests */
    RG_TYPE_FLOAT,
    RG_TYPE_INT,
    RG_TYPE_UINT,
    RG_TYPE_BOOL,
    RG_TYPE_COLOR, /* packed */
} rg_value_type;

typedef struct {
    rg_op op;
    rg_value operands[RG_MAX_OPERANDS];
    uint32_t immediate;
    uint32_t length;           /* of the array, for GET_AT and SET_AT */
    uint32_t line;             /* in the program's source, or 0 */
    char label[RG_LABEL_SIZE]; /* what `explain` calls the value, or empty */
    rg_value_type type;
} rg_instruction;

typedef struct {
    char text[RG_NAME_SIZE];
} rg_name;

typedef struct {
    rg_stage stage;
    const rg_instruction *instructions;
    uint32_t instruction_count;
    uint32_t variable_count;
    const rg_name *inputs; /* the mesh attributes that a vertex program reads */
    uint32_t input_count;
    /* Text that the rasterizer only carries. Each may be NULL when adding and is "" when stored. */
    const char *name;      /* for messages: the file that `line` counts in */
    const char *source;    /* for other renderers: the GLSL, with includes expanded */
    const char *interface; /* for other renderers: where its uniforms and textures lie */
} rg_program_desc;

typedef enum {
    RG_OP_PURE,   /* a function of its operands and immediate alone */
    RG_OP_DRAW,   /* also of the draw's uniforms, buffers or textures */
    RG_OP_INPUT,  /* also of the vertex or fragment */
    RG_OP_QUAD,   /* also of its neighbours */
    RG_OP_LOAD,   /* reads a variable */
    RG_OP_EFFECT, /* defines no value */
} rg_op_kind;

typedef struct {
    const char *name;
    uint8_t operand_count;
    bool float_operands; /* all of them, so that a NaN's bits cannot show */
    bool float_result;
    rg_op_kind kind;
} rg_op_info;

const rg_op_info *rg_op_describe(rg_op op);

/* The result of a pure operation, as every pipeline computes it. */
uint32_t rg_op_evaluate(rg_op op, const uint32_t operands[RG_MAX_OPERANDS], uint32_t immediate);

/* Builds a program, folding constants and reusing equal values that are still visible. A failure is
   remembered: later calls do nothing and return 0, and rg_builder_finish reports it. Every function
   accepts the NULL that rg_builder_create returns when memory is short. */
typedef struct rg_builder rg_builder;

rg_builder *rg_builder_create(rg_stage stage);
void rg_builder_destroy(rg_builder *builder);

rg_value rg_emit(rg_builder *builder, rg_instruction instruction);
rg_value rg_op1(rg_builder *builder, rg_op op, rg_value a);
rg_value rg_op2(rg_builder *builder, rg_op op, rg_value a, rg_value b);
rg_value rg_op3(rg_builder *builder, rg_op op, rg_value a, rg_value b, rg_value c);
/* An operation with an immediate and at most one operand (0 for none). */
rg_value rg_opn(rg_builder *builder, rg_op op, uint32_t immediate, rg_value a);
rg_value rg_bits(rg_builder *builder, uint32_t bits);
rg_value rg_int(rg_builder *builder, int32_t value);
rg_value rg_float(rg_builder *builder, float value);

/* Names a value for `explain` and returns it. The first leaves its type unknown. */
rg_value rg_label(rg_builder *builder, rg_value value, const char *label);
rg_value rg_label_as(rg_builder *builder, rg_value value, rg_value_type type, const char *label);
/* Sets the source line of the instructions that follow. */
void rg_builder_set_line(rg_builder *builder, uint32_t line);
/* Reserves `count` consecutive variables and returns the first. */
uint32_t rg_builder_add_variables(rg_builder *builder, uint32_t count);
/* Returns the number of the input that reads the mesh attribute `name`. */
uint32_t rg_builder_add_input(rg_builder *builder, const char *name);
bool rg_builder_is_constant(const rg_builder *builder, rg_value value, uint32_t *bits);
uint32_t rg_builder_instruction_count(const rg_builder *builder);

/* Points `desc` into the builder, which must outlive it, and leaves its texts NULL. */
bool rg_builder_finish(rg_builder *builder, rg_program_desc *desc, rg_error *error);

#ifdef __cplusplus
}
#endif

#endif
