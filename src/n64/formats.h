/* libdragon's texture formats, as the RDP sees them. */
#ifndef RG_N64_FORMATS_H
#define RG_N64_FORMATS_H

#include "n64/sprite.h"
#include "rdp/tmem.h"

/* Only the format and size are set. */
rg_rdp_tile rg_n64_tile_for(rg_n64_format format);
rg_rdp_image rg_n64_image_of(const rg_n64_sprite *sprite);

/* How many bytes of TMEM one texture may take, and one of its rows does. */
int32_t rg_n64_capacity(rg_n64_format format);
int32_t rg_n64_pitch(rg_n64_format format, int32_t width);

#endif
