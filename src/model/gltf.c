/* glTF and GLB: the container and its document. */
#include "model/gltf.h"

#include <stdlib.h>
#include <string.h>

enum { VERSION_AT = 4, FILE_LENGTH_AT = 8, FIRST_CHUNK_AT = 12, CHUNK_HEAD = 8 };

static uint32_t little_endian(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* Some exporters write null for what they leave out. */
static void drop_nulls(json_t *value)
{
    for (size_t i = 0; i < json_array_size(value); i++)
        drop_nulls(json_array_get(value, i));
    for (void *at = json_object_iter(value), *next; at; at = next) {
        next = json_object_iter_next(value, at);
        drop_nulls(json_object_iter_value(at));
        if (json_is_null(json_object_iter_value(at)))
            json_object_del(value, json_object_iter_key(at));
    }
}

static bool parse(rg_gltf *gltf, const char *text, size_t size)
{
    json_error_t problem;
    size_t mark = rg_bom_length(text, size);
    gltf->document =
        json_loadb(text + mark, size - mark, JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL, &problem);
    drop_nulls(gltf->document);
    if (gltf->document)
        return true;
    if (!problem.text[0] || json_error_code(&problem) == json_error_out_of_memory)
        return rg_fail_memory(gltf->import->error);
    return rg_import_fail(gltf->import, "bad JSON at line %d: %s", problem.line, problem.text);
}

static bool is_buffer_chunk(const uint8_t *bytes, size_t size, size_t at)
{
    return at + CHUNK_HEAD <= size && memcmp(bytes + at + 4, "BIN", 4) == 0;
}

static bool fail_short(rg_gltf *gltf)
{
    return rg_import_fail(gltf->import, "the file is cut short, at %zu bytes", gltf->file.size);
}

static bool read_glb(rg_gltf *gltf, const uint8_t *bytes, size_t size)
{
    size_t json_at = FIRST_CHUNK_AT + CHUNK_HEAD;
    if (size < json_at || little_endian(bytes + FILE_LENGTH_AT) > size ||
        little_endian(bytes + FIRST_CHUNK_AT) > size - json_at)
        return fail_short(gltf);
    if (little_endian(bytes + VERSION_AT) != 2)
        return rg_import_fail(gltf->import, "it is not glTF 2: its header says version %u",
                              little_endian(bytes + VERSION_AT));
    size_t json_size = little_endian(bytes + FIRST_CHUNK_AT), at = json_at + json_size;
    /* Exporters leave out the padding, or leave it out of the length. */
    if (!is_buffer_chunk(bytes, size, at))
        at += -at % 4;
    if (is_buffer_chunk(bytes, size, at)) {
        gltf->binary = bytes + at + CHUNK_HEAD;
        gltf->binary_size = little_endian(bytes + at);
        if (gltf->binary_size > size - at - CHUNK_HEAD)
            return fail_short(gltf);
    }
    return parse(gltf, (const char *)bytes + json_at, json_size);
}

static bool read_container(rg_gltf *gltf)
{
    size_t mark = rg_bom_length(gltf->file.data, gltf->file.size), size = gltf->file.size - mark;
    const char *start = gltf->file.data + mark;
    if (size >= 4 && memcmp(start, "glTF", 4) == 0)
        return read_glb(gltf, (const uint8_t *)start, size);
    return rg_import_text(gltf->import, &gltf->file) && parse(gltf, start, size);
}

static void *table_for(const rg_gltf *gltf, const char *kind, size_t element_size, size_t *count)
{
    size_t length = json_array_size(json_object_get(gltf->document, kind));
    void *table = calloc(length + 1, element_size);
    *count = table ? length : 0;
    return table;
}

/* Whether the primitives share so many vertices that a copy of all for each would dwarf the file. Smaller
   files keep their unused vertices, since released pixels depend on their numbers and bounds. */
static bool shares_heavily(const rg_gltf *gltf)
{
    const json_t *meshes = json_object_get(gltf->document, "meshes");
    double vertices = 0;
    for (size_t i = 0; i < json_array_size(meshes); i++) {
        const json_t *primitives = json_object_get(json_array_get(meshes, i), "primitives");
        for (size_t k = 0; k < json_array_size(primitives); k++) {
            const json_t *attributes = json_object_get(json_array_get(primitives, k), "attributes");
            vertices += rg_gltf_number(
                rg_gltf_item(gltf->document, "accessors", json_object_get(attributes, "POSITION")), "count",
                0);
        }
    }
    return 4 * vertices > gltf->import->options.size_limit;
}

static bool read_document(rg_gltf *gltf)
{
    const char *version = rg_gltf_text(json_object_get(gltf->document, "asset"), "version");
    if (strncmp(version, "2.", 2) != 0)
        return rg_import_fail(gltf->import, "it is not glTF 2: its asset.version is \"%s\"", version);
    gltf->buffers = table_for(gltf, "buffers", sizeof *gltf->buffers, &gltf->buffer_count);
    gltf->accessors = table_for(gltf, "accessors", sizeof *gltf->accessors, &gltf->accessor_count);
    gltf->nodes = table_for(gltf, "nodes", sizeof *gltf->nodes, &gltf->node_count);
    if (!gltf->buffers || !gltf->accessors || !gltf->nodes)
        return rg_fail_memory(gltf->import->error);
    gltf->drops_unused_vertices = shares_heavily(gltf);
    return rg_gltf_check_extensions(gltf) && rg_gltf_link_nodes(gltf) && rg_gltf_add_scene(gltf);
}

bool rg_import_gltf(rg_import *import, rg_bytes file)
{
    rg_gltf *gltf = malloc(sizeof *gltf);
    if (!gltf) {
        free(file.data);
        return rg_fail_memory(import->error);
    }
    *gltf = (rg_gltf){.import = import, .file = file};
    import->names_are_uris = true;
    bool ok = read_container(gltf) && read_document(gltf);
    if (ok && json_array_size(json_object_get(gltf->document, "animations")))
        import->gltf = gltf;
    else
        rg_gltf_destroy(gltf);
    return ok;
}

void rg_gltf_destroy(rg_gltf *gltf)
{
    if (!gltf)
        return;
    rg_gltf_forget_pose(gltf);
    for (size_t i = 0; i < gltf->buffer_count; i++)
        free(gltf->buffers[i].data);
    for (size_t i = 0; i < gltf->accessor_count; i++) {
        free(gltf->accessors[i].floats);
        free(gltf->accessors[i].indices);
    }
    free(gltf->buffers);
    free(gltf->accessors);
    free(gltf->nodes);
    json_decref(gltf->roots);
    json_decref(gltf->document);
    free(gltf->file.data);
    free(gltf);
}
