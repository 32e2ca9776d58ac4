/* Pictures in the console's texture formats, converted as libdragon's mksprite converts them. */
#ifndef RG_N64_SPRITE_H
#define RG_N64_SPRITE_H

#include "image/image.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    RG_N64_RGBA16,
    RG_N64_RGBA32,
    RG_N64_IA16,
    RG_N64_IA8,
    RG_N64_IA4,
    RG_N64_I8,
    RG_N64_I4,
    RG_N64_CI8,
    RG_N64_CI4,
    RG_N64_FORMAT_COUNT
} rg_n64_format;

/* In the order of the formats, and then NULL. */
extern const char *const rg_n64_format_names[RG_N64_FORMAT_COUNT + 1];

int32_t rg_n64_texel_bits(rg_n64_format format);
bool rg_n64_is_indexed(rg_n64_format format);
/* The packed colour that a texel's bits read back as. An index gives its own value in all channels. */
uint32_t rg_n64_expand(rg_n64_format format, uint32_t texel);

enum { RG_N64_PALETTE_SIZE = 256 };

/* Serves as libdragon's sprite, surface and palette. Callers only read it. */
typedef struct rg_n64_sprite {
    rg_n64_format format;
    int32_t width, height, row_bytes;
    uint16_t palette[RG_N64_PALETTE_SIZE]; /* RGBA16; unused entries are 0 */
    struct rg_n64_sprite *smaller;         /* the next mipmap, or NULL */
    const struct rg_rdpq *holder; /* if it is a surface in that console's memory; it then has no bytes */
    uint32_t address;
    uint8_t bytes[]; /* big-endian texels; rows are padded to whole bytes */
} rg_n64_sprite;

/* CI formats keep the image's own indices if it has any and they fit; otherwise its colours are numbered in
   order of appearance. Both return NULL on failure. */
rg_n64_sprite *rg_n64_sprite_create(const rg_image *image, rg_n64_format format, rg_error *error);
rg_n64_sprite *rg_n64_sprite_load(const char *png_path, rg_n64_format format, rg_error *error);
/* With mipmaps of averaged 2x2 boxes, for as long as all fit TMEM and no side falls below 4. */
rg_n64_sprite *rg_n64_sprite_create_mipmapped(const rg_image *image, rg_n64_format format, rg_error *error);
rg_n64_sprite *rg_n64_sprite_load_mipmapped(const char *png_path, rg_n64_format format, rg_error *error);
void rg_n64_sprite_destroy(rg_n64_sprite *sprite);

#ifdef __cplusplus
}
#endif

#endif
