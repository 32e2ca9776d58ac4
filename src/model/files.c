/* The files and pictures that a model refers to. */
#include "image/formats.h"
#include "image/jpeg.h"
#include "image/png_chunks.h"
#include "model/import.h"
#include "os/path.h"
#include "os/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

size_t rg_percent_decode(char *text)
{
    char *out = text;
    for (const char *in = text; *in; in++) {
        if (in[0] == '%' && isxdigit((unsigned char)in[1]) && isxdigit((unsigned char)in[2])) {
            *out++ = (char)strtol((char[]){in[1], in[2], '\0'}, NULL, 16);
            in += 2;
        } else {
            *out++ = *in;
        }
    }
    *out = '\0';
    return (size_t)(out - text);
}

/* Windows exporters write backslashes. */
static char *with_slashes(const char *name)
{
    char *copy = strdup(name);
    for (char *at = copy; at && (at = strchr(at, '\\'));)
        *at = '/';
    return copy;
}

/* What is tried if a name finds nothing. Exporters forget to encode a URI's percent signs, and leave quotes
   or the folders of their own machine in an MTL file. */
static const char *second_spelling(const rg_import *import, char *name)
{
    size_t length = strlen(name);
    if (import->names_are_uris)
        return name;
    if (length > 2 && name[0] == '"' && name[length - 1] == '"') {
        name[length - 1] = '\0';
        name++;
    }
    bool absolute = name[0] == '/' || (isalpha((unsigned char)name[0]) && name[1] == ':');
    return absolute ? rg_path_name(name) : name;
}

char *rg_import_resolve(rg_import *import, const char *from, const char *name)
{
    const rg_model_files *files = &import->options.files;
    char *first = with_slashes(name), *second = with_slashes(name), *path = NULL;
    bool found = first && second;
    if (found) {
        if (import->names_are_uris && !strstr(first, "%00"))
            rg_percent_decode(first);
        rg_error ignored;
        found = files->resolve(files->context, from, first, &path, import->error) ||
                (import->error->code != RG_ERROR_MEMORY &&
                 files->resolve(files->context, from, second_spelling(import, second), &path, &ignored));
    } else {
        rg_fail_memory(import->error);
    }
    free(first);
    free(second);
    return found ? path : NULL;
}

bool rg_import_read(rg_import *import, const char *path, const char *wanted, rg_bytes *file)
{
    const rg_model_files *files = &import->options.files;
    uint8_t *bytes = NULL;
    size_t size = 0;
    *file = (rg_bytes){0};
    if (!files->read(files->context, path, &bytes, &size, import->error))
        return false;
    if (size && !rg_is_lfs_pointer(bytes, size)) {
        *file = (rg_bytes){(char *)bytes, size};
        return true;
    }
    rg_refuse_format(wanted, bytes, size, import->error);
    free(bytes);
    if (path != import->path)
        rg_fail_in(import->error, "%s", path);
    return false;
}

const char *rg_import_text(rg_import *import, const rg_bytes *file)
{
    const char *text = file->data + rg_bom_length(file->data, file->size);
    const char *zero = memchr(file->data, 0, file->size);
    bool marked = rg_starts_with(text, "\xff\xfe") || rg_starts_with(text, "\xfe\xff");
    if (marked || (zero && zero - text < 2))
        rg_fail(import->error, RG_ERROR_INPUT, "it is not text, or is UTF-16; save it as UTF-8");
    else if (!text[strspn(text, " \t\r\n")])
        rg_fail(import->error, RG_ERROR_INPUT, "it is empty");
    else
        return text;
    return NULL;
}

/* glTF allows only PNG and JPEG. MTL files are older, and often name a TGA or a BMP. */
static bool decode_picture(const rg_import *import, const char *name, const uint8_t *bytes, size_t size,
                           rg_image *image)
{
    rg_error *error = import->error;
    if (size >= 2 && memcmp(bytes, "\xff\xd8", 2) == 0)
        return rg_jpeg_decode(bytes, size, RG_JPEG_SAME_EVERYWHERE, image, error);
    if (size >= 4 && memcmp(bytes, "\x89PNG", 4) == 0)
        return rg_png_decode(bytes, size, 0, image, error);
    if (import->names_are_uris)
        return rg_fail(error, RG_ERROR_INPUT, "it is neither a PNG nor a JPEG");
    rg_picture picture = {.file = {(char *)bytes, size}};
    bool ok = rg_picture_decode_any(rg_path_name(name), &picture, error);
    *image = picture.image;
    return ok;
}

/* For each name, the ids with and without the picture's alpha. */
static const char *const VARIANTS[] = {"alpha", "opaque"};

rg_texture rg_import_known_texture(const rg_import *import, const char *name, bool opaque)
{
    const json_t *id = json_object_get(json_object_get(import->textures, name), VARIANTS[opaque]);
    return (rg_texture){(uint32_t)json_integer_value(id)};
}

static bool remember_texture(rg_import *import, const char *name, bool opaque, rg_texture texture)
{
    if (!json_object_get(import->textures, name))
        json_object_set_new_nocheck(import->textures, name, json_object());
    json_t *variants = json_object_get(import->textures, name);
    return json_object_set_new(variants, VARIANTS[opaque], json_integer(texture.id)) == 0 ||
           rg_fail_memory(import->error);
}

rg_texture rg_import_texture(rg_import *import, const char *name, const uint8_t *bytes, size_t size,
                             bool opaque)
{
    rg_image image = {0};
    if (!decode_picture(import, name, bytes, size, &image))
        return (rg_texture){rg_fail_in(import->error, "texture %s", name)};
    for (size_t i = 3; opaque && i < rg_image_bytes(&image); i += 4)
        image.pixels[i] = 255;
    rg_texture_desc desc = {.width = image.width, .height = image.height, .texels = image.pixels};
    rg_texture texture = {0};
    if (rg_import_spend(import, rg_image_bytes(&image)))
        texture = rg_frame_add_texture(import->frame, &desc, import->error);
    rg_image_free(&image);
    return texture.id && remember_texture(import, name, opaque, texture) ? texture : (rg_texture){0};
}

rg_texture rg_import_texture_file(rg_import *import, const char *from, const char *name, bool opaque)
{
    char *path = rg_import_resolve(import, from, name);
    if (!path)
        return (rg_texture){0};
    rg_texture texture = rg_import_known_texture(import, path, opaque);
    rg_bytes file = {0};
    if (!texture.id && rg_import_read(import, path, "a picture", &file))
        texture = rg_import_texture(import, path, (const uint8_t *)file.data, file.size, opaque);
    free(file.data);
    free(path);
    return texture;
}
