/* Draco meshes, which Assimp decodes. Linking it would add 4 ms to the start of every command, so it is
   loaded when the first such mesh is. It sees neither the user's file nor the file system: each attribute
   goes to it in a small GLB of our own making, as a set of colours, which it passes on unchanged. */
#include "model/gltf.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static const char EXTENSION[] = "KHR_draco_mesh_compression";

static struct {
    __typeof__(aiImportFileFromMemory) *import_bytes;
    __typeof__(aiReleaseImport) *release;
    __typeof__(aiGetErrorString) *last_error;
    rg_error failure;
} assimp;

static void load_library(void)
{
    void *library = dlopen(RG_ASSIMP_SONAME, RTLD_LAZY);
    if (!library || !(assimp.import_bytes = dlsym(library, "aiImportFileFromMemory")) ||
        !(assimp.release = dlsym(library, "aiReleaseImport")) ||
        !(assimp.last_error = dlsym(library, "aiGetErrorString")))
        rg_fail(&assimp.failure, RG_ERROR_UNAVAILABLE,
                "Draco meshes need the Assimp library; install it, or export without compression: %s",
                dlerror());
}

typedef struct {
    rg_gltf_decoded *into;
    size_t id; /* Draco's */
    uint32_t components;
    int type; /* to decode it as */
} attribute;

typedef struct {
    rg_gltf_view data;
    rg_gltf_decoded *indices;
    size_t position_id, vertex_count, index_count;
    RG_ARRAY(attribute) attributes;
} request;

static bool is_read(const char *name)
{
    static const char *const starts[] = {"POSITION", "NORMAL", "TEXCOORD_", "COLOR_0", "JOINTS_", "WEIGHTS_"};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
        if (strncmp(name, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

/* Primitives may share an accessor's description, while each has its own data. */
static rg_gltf_decoded *accessor_for(rg_gltf *gltf, size_t number, const request *wanted)
{
    rg_gltf_decoded *kept = &gltf->accessors[number];
    if (kept->draco && kept->draco != wanted->data.bytes) {
        free(kept->floats);
        free(kept->indices);
        *kept = (rg_gltf_decoded){0};
    }
    return kept;
}

static bool list_attribute(rg_gltf *gltf, const json_t *primitive, const json_t *ids, const char *name,
                           request *wanted)
{
    const json_t *accessor;
    size_t number, count;
    attribute item = {.type = RG_GLTF_FLOAT};
    if (!rg_gltf_follow(gltf, json_object_get(primitive, "attributes"), name, "accessors", &accessor,
                        &number) ||
        !rg_gltf_size(gltf, ids, name, &item.id) || !rg_gltf_size(gltf, accessor, "count", &count))
        return false;
    if (strcmp(name, "POSITION") == 0) {
        wanted->position_id = item.id;
        wanted->vertex_count = count;
    }
    if (!accessor || !is_read(name))
        return true;
    item.into = accessor_for(gltf, number, wanted);
    if (item.into->floats)
        return true;
    const char *shape = rg_gltf_text(accessor, "type");
    if (strncmp(shape, "VEC", 3) != 0 || shape[3] < '2' || shape[3] > '4')
        return rg_import_fail(gltf->import, "%s must hold vectors", name);
    item.components = (uint32_t)(shape[3] - '0');
    size_t type;
    if (!rg_gltf_size(gltf, accessor, "componentType", &type))
        return false;
    if (rg_gltf_is_normalized(accessor, name) &&
        (type == RG_GLTF_UNSIGNED_BYTE || type == RG_GLTF_UNSIGNED_SHORT))
        item.type = (int)type;
    return rg_array_push(&wanted->attributes, item) || rg_fail_memory(gltf->import->error);
}

static bool read_request(rg_gltf *gltf, const json_t *primitive, const json_t *extension, request *wanted)
{
    json_t *ids = json_object_get(extension, "attributes");
    if (!rg_gltf_read_view(gltf, extension, &wanted->data))
        return false;
    for (void *at = json_object_iter(ids); at; at = json_object_iter_next(ids, at))
        if (!list_attribute(gltf, primitive, ids, json_object_iter_key(at), wanted))
            return false;
    const json_t *indices;
    size_t number;
    if (!rg_gltf_follow(gltf, primitive, "indices", "accessors", &indices, &number) ||
        !rg_gltf_size(gltf, indices, "count", &wanted->index_count))
        return false;
    wanted->indices = indices ? accessor_for(gltf, number, wanted) : NULL;
    uint64_t limit = gltf->import->options.size_limit;
    return (wanted->vertex_count || rg_import_fail(gltf->import, "it holds no positions")) &&
           rg_within_limit(wanted->vertex_count, limit, "vertices", gltf->import->error) &&
           rg_within_limit(wanted->index_count / 3, limit, "triangles", gltf->import->error);
}

/* Assimp 5.2 decodes only 16-bit indices. */
static bool is_large(const request *wanted)
{
    return wanted->vertex_count > UINT16_MAX + 1;
}

static void put_document(const request *wanted, const attribute *items, size_t count, FILE *out)
{
    fprintf(out,
            "{\"asset\":{\"version\":\"2.0\"},\"extensionsUsed\":[\"%s\"],\"extensionsRequired\":[\"%s\"],"
            "\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],\"buffers\":[{\"byteLength\":%"
            "zu}],"
            "\"bufferViews\":[{\"buffer\":0,\"byteLength\":%zu}],\"accessors\":["
            "{\"componentType\":%d,\"type\":\"SCALAR\",\"count\":%zu},"
            "{\"componentType\":%d,\"type\":\"VEC3\",\"count\":%zu}",
            EXTENSION, EXTENSION, wanted->data.size, wanted->data.size,
            is_large(wanted) ? RG_GLTF_UNSIGNED_INT : RG_GLTF_UNSIGNED_SHORT, wanted->index_count,
            RG_GLTF_FLOAT, wanted->vertex_count);
    for (size_t i = 0; i < count; i++)
        fprintf(out, ",{\"componentType\":%d,\"type\":\"VEC%u\",\"count\":%zu}", items[i].type,
                items[i].components, wanted->vertex_count);
    fprintf(out, "],\"meshes\":[{\"primitives\":[{%s,\"attributes\":{\"POSITION\":1",
            wanted->indices ? "\"indices\":0" : "\"mode\":0");
    for (size_t i = 0; i < count; i++)
        fprintf(out, ",\"COLOR_%zu\":%zu", i, i + 2);
    fprintf(out, "},\"extensions\":{\"%s\":{\"bufferView\":0,\"attributes\":{\"POSITION\":%zu", EXTENSION,
            wanted->position_id);
    for (size_t i = 0; i < count; i++)
        fprintf(out, ",\"COLOR_%zu\":%zu", i, items[i].id);
    fputs("}}}}]}]}", out);
}

/* Free `glb` whatever the result. */
static bool make_glb(const request *wanted, const attribute *items, size_t count, rg_bytes *glb)
{
    enum { HEAD = 20, CHUNK_HEAD = 8, JSON_SIZE = 4096 };
    uint32_t data_size = (uint32_t)(wanted->data.size + 3) / 4 * 4;
    glb->size = (size_t)HEAD + JSON_SIZE + CHUNK_HEAD + data_size;
    glb->data = calloc(glb->size + 1, 1);
    FILE *out = glb->data ? fmemopen(glb->data, glb->size + 1, "w") : NULL;
    if (!out)
        return false;
    fputs("glTF", out);
    fwrite((uint32_t[]){2, (uint32_t)glb->size, JSON_SIZE}, 4, 3, out);
    fputs("JSON", out);
    put_document(wanted, items, count, out);
    fprintf(out, "%*s", (int)(HEAD + JSON_SIZE - ftell(out)), "");
    fwrite(&data_size, 4, 1, out);
    fwrite("BIN", 4, 1, out);
    fwrite(wanted->data.bytes, 1, wanted->data.size, out);
    return fclose(out) == 0;
}

static bool keep_attribute(rg_gltf *gltf, const request *wanted, const attribute *item,
                           const struct aiColor4D *colors, uint32_t count)
{
    if (item->into->floats)
        return true;
    if (!colors || item->into->indices)
        return rg_import_fail(gltf->import, "its attribute %zu cannot be decoded", item->id);
    float *values = rg_gltf_room_for_numbers(gltf, (uint64_t)count * item->components);
    if (!values)
        return false;
    for (size_t i = 0; i < count; i++)
        memcpy(&values[i * item->components], &colors[i], item->components * sizeof *values);
    *item->into = (rg_gltf_decoded){
        .floats = values, .count = count, .components = item->components, .draco = wanted->data.bytes};
    rg_gltf_note_elements(gltf, count);
    return true;
}

static bool keep_indices(rg_gltf *gltf, const request *wanted, const struct aiMesh *mesh)
{
    if (!wanted->indices || wanted->indices->indices)
        return true;
    if (mesh->mNumFaces != wanted->index_count / 3 || wanted->indices->floats)
        return rg_import_fail(gltf->import, "its triangles do not match their accessors");
    uint32_t *indices = rg_gltf_room_for_numbers(gltf, 3ULL * mesh->mNumFaces);
    if (!indices)
        return false;
    for (size_t i = 0; i < mesh->mNumFaces; i++)
        memcpy(&indices[3 * i], mesh->mFaces[i].mIndices, 3 * sizeof *indices);
    *wanted->indices = (rg_gltf_decoded){
        .indices = indices, .count = 3 * mesh->mNumFaces, .components = 1, .draco = wanted->data.bytes};
    return true;
}

static bool decode_some(rg_gltf *gltf, const request *wanted, const attribute *items, size_t count)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_library);
    if (assimp.failure.code != RG_OK)
        return rg_fail_with(gltf->import->error, &assimp.failure);
    rg_bytes glb = {0};
    bool made = make_glb(wanted, items, count, &glb);
    const struct aiScene *scene = made ? assimp.import_bytes(glb.data, (unsigned)glb.size, 0, "glb") : NULL;
    free(glb.data);
    if (!made)
        return rg_fail_memory(gltf->import->error);
    if (!scene && is_large(wanted))
        return rg_import_fail(gltf->import,
                              "Assimp cannot decode its %zu vertices: release 5.2 takes at most 65536, so "
                              "split the mesh or export without compression (%s)",
                              wanted->vertex_count, assimp.last_error());
    if (!scene)
        return rg_import_fail(gltf->import, "%s", assimp.last_error());
    bool ok = (scene->mNumMeshes == 1 || rg_import_fail(gltf->import, "it holds no mesh")) &&
              keep_indices(gltf, wanted, scene->mMeshes[0]);
    for (size_t i = 0; ok && i < count; i++)
        ok = keep_attribute(gltf, wanted, &items[i], scene->mMeshes[0]->mColors[i],
                            scene->mMeshes[0]->mNumVertices);
    assimp.release(scene);
    return ok;
}

static bool is_stored(const rg_gltf *gltf, const json_t *accessor)
{
    return json_object_get(rg_gltf_item(gltf->document, "accessors", accessor), "bufferView") != NULL;
}

/* Whether the file also holds the primitive without compression. */
static bool has_fallback(const rg_gltf *gltf, const json_t *primitive)
{
    const json_t *indices = json_object_get(primitive, "indices");
    json_t *attributes = json_object_get(primitive, "attributes");
    bool stored = !indices || is_stored(gltf, indices);
    for (void *at = json_object_iter(attributes); at; at = json_object_iter_next(attributes, at))
        stored &= is_stored(gltf, json_object_iter_value(at));
    return stored;
}

bool rg_draco_decode(rg_gltf *gltf, const json_t *primitive)
{
    const json_t *extension = rg_gltf_extension(primitive, EXTENSION);
    if (!extension)
        return true;
    request wanted = {0};
    bool ok = read_request(gltf, primitive, extension, &wanted);
    /* The fallback has other bits, so the choice may depend only on the file. */
    bool falls_back = ok && is_large(&wanted) && has_fallback(gltf, primitive);
    for (size_t done = 0; ok && !falls_back &&
                          (done < wanted.attributes.count || (wanted.indices && !wanted.indices->indices));) {
        size_t left = wanted.attributes.count - done;
        size_t count = left < AI_MAX_NUMBER_OF_COLOR_SETS ? left : AI_MAX_NUMBER_OF_COLOR_SETS;
        ok = decode_some(gltf, &wanted, count ? &wanted.attributes.items[done] : NULL, count);
        done += count;
    }
    free(wanted.attributes.items);
    return ok || rg_fail_in(gltf->import->error, "%s", EXTENSION);
}
