/* Textures and samplers. */
#include "objects.h"

#include "raster/texture_shape.h"

static const struct {
    GLenum stored, channels, type;
} formats[] = {
    [RG_FORMAT_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [RG_FORMAT_SRGB8] = {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [RG_FORMAT_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
    [RG_FORMAT_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT},
    [RG_FORMAT_DEPTH] = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
};

GLenum rg_gl_format(rg_pixel_format format)
{
    return formats[format].stored;
}

GLuint rg_gl_create_storage(const rg_texture_desc *desc, GLenum format, bool mipmapped)
{
    static const GLenum kinds[] = {[RG_TEXTURE_2D] = GL_TEXTURE_2D,
                                   [RG_TEXTURE_ARRAY] = GL_TEXTURE_2D_ARRAY,
                                   [RG_TEXTURE_3D] = GL_TEXTURE_3D,
                                   [RG_TEXTURE_CUBE] = GL_TEXTURE_CUBE_MAP};
    GLuint name = 0;
    GLsizei levels = mipmapped ? (GLsizei)rg_texture_levels(desc) : 1;
    glCreateTextures(kinds[desc->kind], 1, &name);
    if (desc->layers)
        glTextureStorage3D(name, levels, format, (GLsizei)desc->width, (GLsizei)desc->height,
                           (GLsizei)desc->layers);
    else
        glTextureStorage2D(name, levels, format, (GLsizei)desc->width, (GLsizei)desc->height);
    return name;
}

static void upload_level(GLuint name, const rg_texture_desc *desc, uint32_t level, const uint8_t *texels)
{
    GLsizei width = (GLsizei)rg_level_side(desc->width, level),
            height = (GLsizei)rg_level_side(desc->height, level);
    GLenum channels = formats[desc->format].channels, type = formats[desc->format].type;
    if (desc->kind == RG_TEXTURE_2D)
        glTextureSubImage2D(name, (GLint)level, 0, 0, width, height, channels, type, texels);
    else
        glTextureSubImage3D(name, (GLint)level, 0, 0, 0, width, height, (GLsizei)rg_level_layers(desc, level),
                            channels, type, texels);
}

GLuint rg_gl_create_texture(const rg_texture_desc *desc, bool mipmapped)
{
    GLuint name = rg_gl_create_storage(desc, rg_gl_format(desc->format), mipmapped);
    const uint8_t *texels = desc->texels;
    uint32_t given = mipmapped && desc->level_count ? desc->level_count : 1;
    for (uint32_t level = 0; level < given; texels += rg_level_bytes(desc, level++))
        upload_level(name, desc, level, texels);
    if (mipmapped && !desc->level_count)
        glGenerateTextureMipmap(name);
    return name;
}

GLuint rg_gl_create_sampler(const rg_sampler *sampler)
{
    static const GLint filters[3][2] = {
        [RG_MIPMAP_NONE] = {GL_NEAREST, GL_LINEAR},
        [RG_MIPMAP_NEAREST] = {GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST},
        [RG_MIPMAP_LINEAR] = {GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR},
    };
    static const GLint wraps[] = {[RG_WRAP_REPEAT] = GL_REPEAT,
                                  [RG_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [RG_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    GLuint name = 0;
    glCreateSamplers(1, &name);
    glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER, filters[sampler->mipmap][sampler->min_filter]);
    glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, filters[RG_MIPMAP_NONE][sampler->mag_filter]);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_S, wraps[sampler->wrap_u]);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_T, wraps[sampler->wrap_v]);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_R, wraps[sampler->wrap_w]);
    if (sampler->compare != RG_COMPARE_OFF) {
        glSamplerParameteri(name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glSamplerParameteri(name, GL_TEXTURE_COMPARE_FUNC, (GLint)rg_gl_comparison(sampler->compare));
    }
    return name;
}
