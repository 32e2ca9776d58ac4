/* Validating and recording textures. */
#include "raster/fields.h"
#include "raster/frame_storage.h"
#include "raster/names.h"
#include "raster/texture_shape.h"

static bool check_layers(const rg_texture_desc *desc, rg_error *error)
{
    if (desc->kind == RG_TEXTURE_ARRAY || desc->kind == RG_TEXTURE_3D)
        return desc->layers || rg_fail(error, RG_ERROR_INPUT, "a texture of kind %s needs at least one layer",
                                       rg_texture_kind_names[desc->kind]);
    if (desc->layers && desc->layers != (desc->kind == RG_TEXTURE_CUBE ? RG_CUBE_FACES : 1))
        return rg_fail(error, RG_ERROR_INPUT, "a texture of kind %s cannot have %u layers",
                       rg_texture_kind_names[desc->kind], desc->layers);
    return desc->kind != RG_TEXTURE_CUBE || desc->width == desc->height ||
           rg_fail(error, RG_ERROR_INPUT, "a cube's faces must be square, not %ux%u", desc->width,
                   desc->height);
}

bool rg_texture_check_shape(const rg_texture_desc *desc, rg_error *error)
{
    if (!rg_fields_check(&rg_texture_fields, desc, error) ||
        !rg_frame_check_size(desc->width, desc->height, "texture", error) || !check_layers(desc, error))
        return false;
    if (desc->level_count > rg_texture_most_levels(desc))
        return rg_fail(error, RG_ERROR_INPUT, "the texture has %u levels, but its size allows only %u",
                       desc->level_count, rg_texture_most_levels(desc));
    return rg_within_limit(rg_level_bytes(desc, 0), RG_MAX_TEXTURE_BYTES, "bytes in a texture's first level",
                           error);
}

static void copy_texels(const rg_texture_desc *desc, uint8_t *to)
{
    const uint8_t *from = desc->texels;
    for (uint32_t level = 0; level < rg_umax(desc->level_count, 1); level++) {
        size_t row = (size_t)rg_level_side(desc->width, level) * rg_format_words(desc->format) * 4;
        size_t height = rg_level_side(desc->height, level);
        for (uint32_t layer = 0; layer < rg_level_layers(desc, level); layer++, from += row * height)
            for (size_t y = 0; y < height; y++, to += row)
                memcpy(to, from + (desc->bottom_up ? height - 1 - y : y) * row, row);
    }
}

rg_texture rg_frame_add_texture(rg_frame *frame, const rg_texture_desc *desc, rg_error *error)
{
    if (!rg_texture_check_shape(desc, error))
        return (rg_texture){0};
    if (!desc->texels) {
        rg_fail(error, RG_ERROR_INPUT, "the texture has no texels");
        return (rg_texture){0};
    }
    uint8_t *texels = rg_frame_keep(frame, NULL, rg_texture_bytes(desc), error);
    if (!texels)
        return (rg_texture){0};
    copy_texels(desc, texels);
    rg_texture_desc kept = *desc;
    kept.texels = texels;
    kept.bottom_up = false;
    if (kept.kind == RG_TEXTURE_2D || kept.kind == RG_TEXTURE_CUBE)
        kept.layers = 0;
    return rg_frame_append_texture(frame, kept, error);
}

rg_texture rg_frame_append_texture(rg_frame *frame, rg_texture_desc desc, rg_error *error)
{
    if (!rg_frame_make_room(frame, &frame->textures, &frame->storage->capacity.textures, frame->texture_count,
                            sizeof *frame->textures, "textures", error))
        return (rg_texture){0};
    frame->textures[frame->texture_count] = desc;
    return (rg_texture){++frame->texture_count};
}

bool rg_texture_suits(const rg_frame *frame, const rg_texture_binding *binding, rg_sampler_type type,
                      const char *reader, rg_error *error)
{
    const rg_texture_desc *texture = &frame->textures[binding->texture.id - 1];
    bool compares = type == RG_SAMPLER_SHADOW;
    rg_texture_kind kind = compares ? RG_TEXTURE_2D : (rg_texture_kind)type;
    if (texture->kind != kind)
        return rg_fail(error, RG_ERROR_INPUT, "%s needs a texture of kind \"%s\", not \"%s\"", reader,
                       rg_texture_kind_names[kind], rg_texture_kind_names[texture->kind]);
    if (compares && texture->format != RG_FORMAT_DEPTH)
        return rg_fail(error, RG_ERROR_INPUT, "%s needs a depth texture, not one of format \"%s\"", reader,
                       rg_format_names[texture->format]);
    if (compares && binding->sampler.compare == RG_COMPARE_OFF)
        return rg_fail(error, RG_ERROR_INPUT, "%s needs a sampler with compare", reader);
    if (!compares && binding->sampler.compare != RG_COMPARE_OFF)
        return rg_fail(error, RG_ERROR_INPUT,
                       "%s has a sampler with compare, which is only for sampler2DShadow", reader);
    return true;
}
