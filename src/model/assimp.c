/* Running Assimp, which never sees the file system. Linking it would add 4 ms to the start of every
   command, so it is loaded when the first model is. */
#include "model/import.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static struct {
    __typeof__(aiImportFileEx) *import_file;
    __typeof__(aiReleaseImport) *release;
    __typeof__(aiGetErrorString) *last_error;
    rg_error failure;
} assimp;

static void load_library(void)
{
    void *library = dlopen(RG_ASSIMP_SONAME, RTLD_LAZY);
    if (!library || !(assimp.import_file = dlsym(library, "aiImportFileEx")) ||
        !(assimp.release = dlsym(library, "aiReleaseImport")) ||
        !(assimp.last_error = dlsym(library, "aiGetErrorString")))
        rg_fail(&assimp.failure, RG_ERROR_UNAVAILABLE, "models need the Assimp library: %s", dlerror());
}

/* Assimp knows the model by a name with no folder, so it asks for other files just as the model names them.
 */
typedef struct {
    rg_import *import;
    char name[32];
    const uint8_t *bytes;
    size_t size;
    rg_file_editor *editor;
    bool failed; /* Assimp carries on without a file that it cannot open; we must not */
} file_system;

typedef struct {
    struct aiFile file; /* first, so that callbacks can find the rest */
    const uint8_t *bytes;
    size_t size, position;
    char *owned;
} open_file;

static size_t read_items(struct aiFile *file, char *into, size_t item_size, size_t count)
{
    open_file *self = (open_file *)file;
    size_t available = item_size ? (self->size - self->position) / item_size : 0;
    if (count > available)
        count = available;
    if (count)
        memcpy(into, self->bytes + self->position, count * item_size);
    self->position += count * item_size;
    return count;
}

static size_t tell_position(struct aiFile *file)
{
    return ((open_file *)file)->position;
}

static size_t tell_size(struct aiFile *file)
{
    return ((open_file *)file)->size;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    open_file *self = (open_file *)file;
    size_t position = offset + (origin == aiOrigin_SET   ? 0
                                : origin == aiOrigin_CUR ? self->position
                                                         : self->size);
    if (position > self->size)
        return aiReturn_FAILURE;
    self->position = position;
    return aiReturn_SUCCESS;
}

static void close_file(struct aiFileIO *io, struct aiFile *file)
{
    (void)io;
    if (file)
        free(((open_file *)file)->owned);
    free(file);
}

static bool fill_file(file_system *system, const char *name, open_file *file)
{
    if (strcmp(name, system->name) == 0) {
        file->bytes = system->bytes;
        file->size = system->size;
        return true;
    }
    rg_import *import = system->import;
    char *path = rg_import_resolve(import, import->path, name);
    rg_bytes contents = {0};
    bool ok = path && rg_import_read(import, path, &contents) &&
              (!system->editor || system->editor(import, path, &contents));
    free(path);
    file->owned = contents.data;
    file->bytes = (const uint8_t *)contents.data;
    file->size = contents.size;
    return ok;
}

static struct aiFile *open_by_name(struct aiFileIO *io, const char *name, const char *mode)
{
    (void)mode;
    file_system *system = (file_system *)(void *)io->UserData;
    if (system->failed)
        return NULL;
    open_file *file = calloc(1, sizeof *file);
    system->failed = !(file ? fill_file(system, name, file) : rg_fail_memory(system->import->error));
    if (!file || system->failed) {
        close_file(io, (struct aiFile *)file);
        return NULL;
    }
    file->file = (struct aiFile){
        .ReadProc = read_items, .TellProc = tell_position, .FileSizeProc = tell_size, .SeekProc = seek};
    return &file->file;
}

bool rg_assimp_read(rg_import *import, const char *format, const uint8_t *bytes, size_t size,
                    rg_file_editor *editor)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_library);
    if (assimp.failure.code != RG_OK) {
        *import->error = assimp.failure;
        return false;
    }
    file_system system = {.import = import, .bytes = bytes, .size = size, .editor = editor};
    (void)snprintf(system.name, sizeof system.name, "(the model).%s", format);
    struct aiFileIO io = {open_by_name, close_file, (char *)&system};
    /* No other step: each would tie the vertices to one release's arithmetic. */
    import->scene = assimp.import_file(system.name, aiProcess_Triangulate, &io);
    if (system.failed)
        return false;
    return import->scene || rg_fail(import->error, RG_ERROR_INPUT, "%s", assimp.last_error());
}

void rg_assimp_release(const struct aiScene *scene)
{
    if (scene)
        assimp.release(scene);
}

static const struct aiMaterialProperty *find_property(const struct aiMaterial *material, const char *key,
                                                      unsigned type, unsigned index)
{
    for (unsigned i = 0; i < material->mNumProperties; i++) {
        const struct aiMaterialProperty *property = material->mProperties[i];
        if (property->mSemantic == type && property->mIndex == index && strcmp(property->mKey.data, key) == 0)
            return property;
    }
    return NULL;
}

const char *rg_assimp_text(const struct aiMaterial *material, const char *key, unsigned type, unsigned index)
{
    const struct aiMaterialProperty *property = find_property(material, key, type, index);
    return property && property->mType == aiPTI_String ? property->mData + offsetof(struct aiString, data)
                                                       : NULL;
}

void rg_assimp_value(const struct aiMaterial *material, const char *key, unsigned type, unsigned index,
                     void *value, size_t size)
{
    const struct aiMaterialProperty *property = find_property(material, key, type, index);
    if (property && property->mDataLength >= size)
        memcpy(value, property->mData, size);
}
