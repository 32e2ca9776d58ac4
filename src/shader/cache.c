/* An entry is the SPIR-V followed by a checksum of it and its key. Entries appear atomically, so runs
   need no lock. */
#include "shader/cache.h"

#include "os/path.h"
#include "os/text.h"

#include <stdlib.h>
#include <string.h>

enum { CHECKSUM_SIZE = sizeof(rg_hash) - 1 };

static char *entry_path(const rg_hash *key)
{
    static const struct {
        const char *variable, *below;
    } places[] = {
        {"RASTERGATE_CACHE", ""}, {"XDG_CACHE_HOME", "/rastergate"}, {"HOME", "/.cache/rastergate"}};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        const char *folder = getenv(places[i].variable);
        if (folder && *folder)
            return rg_format("%s%s/%s.spv", folder, places[i].below, key->hex);
    }
    return NULL;
}

static rg_hash checksum(const rg_hash *key, const char *data, size_t size)
{
    rg_hash sum = *key;
    rg_hash_add(&sum, data, size);
    return sum;
}

bool rg_shader_cache_get(const rg_hash *key, rg_bytes *spirv)
{
    rg_error ignored;
    char *path = entry_path(key);
    bool found = path && rg_read_file(path, RG_MAX_SPIRV_BYTES + CHECKSUM_SIZE, spirv, &ignored);
    free(path);
    if (!found)
        return false;
    if (spirv->size > CHECKSUM_SIZE) {
        spirv->size -= CHECKSUM_SIZE;
        rg_hash sum = checksum(key, spirv->data, spirv->size);
        if (memcmp(sum.hex, spirv->data + spirv->size, CHECKSUM_SIZE) == 0)
            return true;
    }
    free(spirv->data);
    *spirv = (rg_bytes){0};
    return false;
}

void rg_shader_cache_put(const rg_hash *key, const rg_bytes *spirv)
{
    rg_error ignored;
    rg_output output;
    char *path = entry_path(key);
    if (path && rg_make_parent_folders(path, &ignored) && rg_output_open(&output, path, &ignored)) {
        rg_hash sum = checksum(key, spirv->data, spirv->size);
        fwrite(spirv->data, 1, spirv->size, output.stream);
        fwrite(sum.hex, 1, CHECKSUM_SIZE, output.stream);
        rg_output_commit(&output, &ignored);
    }
    free(path);
}
