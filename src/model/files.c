/* The files and pictures that a model refers to. */
#include "image/jpeg.h"
#include "model/import.h"
#include "os/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* In place. Also turns the backslashes that Windows exporters write into slashes. */
static void decode_name(char *name, bool is_uri)
{
    char *out = name;
    for (const char *in = name; *in; in++) {
        bool escape =
            is_uri && in[0] == '%' && isxdigit((unsigned char)in[1]) && isxdigit((unsigned char)in[2]);
        long code = escape ? strtol((char[]){in[1], in[2], '\0'}, NULL, 16) : 0;
        if (code) {
            *out++ = (char)code;
            in += 2;
        } else {
            *out++ = (char)(*in == '\\' ? '/' : *in);
        }
    }
    while (!is_uri && out > name && isspace((unsigned char)out[-1]))
        out--;
    *out = '\0';
}

char *rg_import_resolve(rg_import *import, const char *from, const char *name)
{
    char *decoded = strdup(name);
    if (!decoded) {
        rg_fail_memory(import->error);
        return NULL;
    }
    decode_name(decoded, import->names_are_uris);
    char *path = NULL;
    bool found = import->files->resolve(import->files->context, from, decoded, &path, import->error);
    free(decoded);
    return found ? path : NULL;
}

bool rg_import_read(rg_import *import, const char *path, rg_bytes *file)
{
    uint8_t *bytes = NULL;
    bool ok = import->files->read(import->files->context, path, &bytes, &file->size, import->error);
    file->data = (char *)bytes;
    return ok;
}

static bool decode_picture(const uint8_t *bytes, size_t size, const char *name, rg_image *image,
                           rg_error *error)
{
    bool ok;
    if (size >= 2 && memcmp(bytes, "\xff\xd8", 2) == 0)
        ok = rg_jpeg_decode(bytes, size, RG_JPEG_SAME_EVERYWHERE, image, error);
    else if (size >= 4 && memcmp(bytes, "\x89PNG", 4) == 0)
        ok = rg_png_decode(bytes, size, 0, image, error);
    else
        ok = rg_fail(error, RG_ERROR_INPUT, "it is neither a PNG nor a JPEG");
    return ok || rg_fail(error, error->code, "texture %s: %s", name, error->message);
}

/* Assimp calls embedded pictures "*0", "*1" and so on. */
static const struct aiTexture *embedded_picture(const struct aiScene *scene, const char *name)
{
    unsigned long index = name[0] == '*' ? strtoul(name + 1, NULL, 10) : scene->mNumTextures;
    return index < scene->mNumTextures ? scene->mTextures[index] : NULL;
}

static bool load_picture(rg_import *import, const char *path, rg_image *image)
{
    const struct aiTexture *embedded = embedded_picture(import->scene, path);
    if (embedded)
        return decode_picture((const uint8_t *)embedded->pcData, embedded->pcData ? embedded->mWidth : 0,
                              embedded->mFilename.length ? embedded->mFilename.data : "(embedded)", image,
                              import->error);
    rg_bytes file = {0};
    bool ok = rg_import_read(import, path, &file) &&
              decode_picture((const uint8_t *)file.data, file.size, path, image, import->error);
    free(file.data);
    return ok;
}

static rg_texture add_texture(rg_import *import, const char *path, bool opaque)
{
    rg_image image = {0};
    if (!load_picture(import, path, &image))
        return (rg_texture){0};
    for (size_t i = 3; opaque && i < rg_image_bytes(&image); i += 4)
        image.pixels[i] = 255;
    rg_texture_desc desc = {.width = image.width, .height = image.height, .texels = image.pixels};
    rg_texture texture = rg_frame_add_texture(import->frame, &desc, import->error);
    rg_image_free(&image);
    return texture;
}

static rg_texture cached_texture(rg_import *import, const char *path, bool opaque)
{
    char *key = rg_format("%d %s", opaque, path);
    rg_texture texture = {key ? (uint32_t)json_integer_value(json_object_get(import->textures, key)) : 0};
    if (key && !texture.id)
        texture = add_texture(import, path, opaque);
    if (!key ||
        (texture.id && json_object_set_new_nocheck(import->textures, key, json_integer(texture.id)) != 0))
        texture.id = rg_fail_memory(import->error);
    free(key);
    return texture;
}

rg_texture rg_import_texture(rg_import *import, const char *from, const char *name, bool opaque)
{
    if (embedded_picture(import->scene, name))
        return cached_texture(import, name, opaque);
    char *path = rg_import_resolve(import, from, name);
    rg_texture texture = path ? cached_texture(import, path, opaque) : (rg_texture){0};
    free(path);
    return texture;
}
