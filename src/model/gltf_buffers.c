/* glTF buffers and their views. */
#include "model/gltf.h"

#include <stdlib.h>
#include <string.h>

bool rg_is_data_uri(const char *uri)
{
    return strncasecmp(uri, "data:", 5) == 0;
}

/* In place. Unlike libresolv's decoder, it takes text without padding, and the alphabet for URLs. */
static bool decode_base64(rg_bytes *data, rg_error *error)
{
    static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t digits[256] = {['-'] = 63, ['_'] = 64}; /* each value plus 1 */
    for (uint8_t i = 0; i < 64; i++)
        digits[(uint8_t)alphabet[i]] = i + 1;
    size_t size = 0;
    uint32_t bits = 0, bit_count = 0;
    for (size_t i = 0; i < data->size; i++) {
        uint32_t digit = digits[(uint8_t)data->data[i]];
        if (!digit && !strchr("= \t\r\n", data->data[i]))
            return rg_fail(error, RG_ERROR_INPUT, "character %zu of a data URI's contents is not base64",
                           i + 1);
        if (!digit)
            continue;
        bits = bits << 6 | (digit - 1);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            data->data[size++] = (char)(bits >> bit_count);
        }
    }
    data->size = size;
    return true;
}

bool rg_decode_data_uri(const char *uri, rg_bytes *data, rg_error *error)
{
    static const char marker[] = ";base64";
    const char *comma = strchr(uri, ',');
    *data = (rg_bytes){0};
    if (!comma)
        return rg_fail(error, RG_ERROR_INPUT, "a data URI has no comma");
    data->data = strdup(comma + 1);
    if (!data->data)
        return rg_fail_memory(error);
    data->size = rg_percent_decode(data->data);
    size_t length = strlen(marker);
    bool is_base64 = (size_t)(comma - uri) >= length && strncasecmp(comma - length, marker, length) == 0;
    return !is_base64 || decode_base64(data, error);
}

static bool load_buffer(rg_import *import, const char *uri, rg_bytes *buffer)
{
    bool ok;
    if (rg_is_data_uri(uri)) {
        ok = rg_decode_data_uri(uri, buffer, import->error);
    } else {
        char *path = rg_import_resolve(import, import->path, uri);
        ok = path && rg_import_read(import, path, "a glTF buffer", buffer);
        free(path);
    }
    if (ok && rg_import_spend(import, buffer->size))
        return true;
    free(buffer->data);
    *buffer = (rg_bytes){0};
    return false;
}

static bool read_buffer(rg_gltf *gltf, const json_t *view, rg_gltf_view *whole)
{
    const json_t *buffer;
    size_t number;
    if (!rg_gltf_follow(gltf, view, "buffer", "buffers", &buffer, &number))
        return false;
    if (!buffer)
        return rg_import_fail(gltf->import, "it names no buffer");
    const char *uri = rg_gltf_text(buffer, "uri");
    rg_bytes *loaded = &gltf->buffers[number];
    if (!uri[0]) {
        *whole = (rg_gltf_view){.bytes = gltf->binary, .size = gltf->binary_size};
        return (number == 0 && gltf->binary) ||
               rg_import_fail(gltf->import, "buffer %zu has no uri, and is not a GLB's binary chunk", number);
    }
    if (!loaded->data && !load_buffer(gltf->import, uri, loaded))
        return rg_fail_in(gltf->import->error, "buffer %zu", number);
    *whole = (rg_gltf_view){.bytes = (const uint8_t *)loaded->data, .size = loaded->size};
    return true;
}

bool rg_gltf_read_view(rg_gltf *gltf, const json_t *owner, rg_gltf_view *view)
{
    const json_t *json;
    size_t number, skip, start, length, stride;
    rg_gltf_view whole = {0};
    *view = (rg_gltf_view){0};
    if (!rg_gltf_follow(gltf, owner, "bufferView", "bufferViews", &json, &number) ||
        !rg_gltf_size(gltf, owner, "byteOffset", &skip))
        return false;
    if (!json)
        return rg_import_fail(gltf->import, "\"bufferView\" is missing");
    if (!rg_gltf_size(gltf, json, "byteOffset", &start) || !rg_gltf_size(gltf, json, "byteLength", &length) ||
        !rg_gltf_size(gltf, json, "byteStride", &stride) || !read_buffer(gltf, json, &whole))
        return rg_fail_in(gltf->import->error, "buffer view %zu", number);
    if (start + length > whole.size)
        return rg_import_fail(gltf->import,
                              "buffer view %zu ends at byte %zu, but its buffer is cut short at %zu", number,
                              start + length, whole.size);
    if (skip > length)
        return rg_import_fail(gltf->import, "it starts at byte %zu, but buffer view %zu has only %zu", skip,
                              number, length);
    *view = (rg_gltf_view){whole.bytes + start + skip, length - skip, stride};
    return true;
}
