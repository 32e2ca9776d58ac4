/* The RDP, one pixel at a time, with none of the engine's code. It has no noise. Where an input looks back,
   or a console's result is not known, it makes the choices of docs/rdp.md. */
#ifndef RG_TESTS_RDP_MODEL_H
#define RG_TESTS_RDP_MODEL_H

#include <stdbool.h>
#include <stdint.h>

enum { MODEL_MEMORY = 8 << 20 };

/* Start it zeroed. */
typedef struct {
    uint8_t ram[MODEL_MEMORY], hidden[MODEL_MEMORY / 2], tmem[4096];
    uint64_t last[64];                /* the last command of each id */
    uint64_t tiles[8], tile_sizes[8]; /* and for each tile */
} rdp_model;

/* Returns false, and draws nothing, for a primitive that no known rule settles. */
bool model_run(rdp_model *model, const uint64_t *words);
/* Of the last colour image, with red in the low byte. */
uint32_t model_pixel(const rdp_model *model, int x, int y);

/* ---- Between the model's files ---- */

typedef struct {
    int c[4];
} color;

static inline int bits(uint64_t word, int high, int low)
{
    return (int)(word >> low & ((2ULL << (high - low)) - 1));
}

static inline int signed_bits(int64_t value, int count)
{
    return (int)((int64_t)((uint64_t)value << (64 - count)) >> (64 - count));
}

static inline int clamped(int64_t value, int low, int high)
{
    return value < low ? low : value > high ? high : (int)value;
}

/* Bits of Set Other Modes; for a wider field, its lowest. */
enum {
    ALPHA_TEST,
    Z_PRIM = 2,
    AA,
    Z_TEST,
    Z_WRITE,
    IMAGE_READ,
    COLOR_ON_CVG,
    COVERAGE_MODE,
    Z_MODE = 10,
    CVG_TIMES_ALPHA = 12,
    ALPHA_FROM_CVG,
    FORCE_BLEND,
    ALPHA_DITHER = 36,
    COLOR_DITHER = 38,
    KEY = 40,
    CONVERT_ONE,
    LERP1,
    LERP0,
    MID_TEXEL,
    FILTER,
    TLUT_IA,
    TLUT,
    LOD,
    SHARPEN,
    DETAIL,
    PERSP,
    CYCLE_TYPE,
};

static inline int mode(const rdp_model *model, int bit)
{
    return bits(model->last[0x2f], bit, bit);
}

static inline int wide_mode(const rdp_model *model, int bit)
{
    return bits(model->last[0x2f], bit + 1, bit);
}

color model_rgba16(int value);
void model_load(rdp_model *model, uint64_t word);
/* Both take the number of a tile. `first` is NULL, or the first sample if this is the second. */
color model_sample(const rdp_model *model, int number, const int st[2], const color *first);
/* The 16 bits of pixel k in a group of four. */
int model_copy(const rdp_model *model, int number, const int st[2], int k);

#endif
