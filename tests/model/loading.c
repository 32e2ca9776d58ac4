#include "model/loading.h"

#include "os/file.h"
#include "os/path.h"

#include <math.h>
#include <stdlib.h>

static bool resolve(void *context, const char *from, const char *name, char **path, rg_error *error)
{
    (void)context;
    char *folder = rg_path_folder(from);
    *path = rg_path_join(folder, name);
    free(folder);
    if (rg_is_file(*path))
        return true;
    free(*path);
    return rg_fail(error, RG_ERROR_SYSTEM, "cannot find '%s'", name);
}

static bool read_file(void *context, const char *path, uint8_t **bytes, size_t *size, rg_error *error)
{
    (void)context;
    rg_bytes file;
    bool ok = rg_read_file(path, SIZE_MAX / 2, &file, error);
    *bytes = (uint8_t *)file.data;
    *size = file.size;
    return ok;
}

loaded *try_to_load(const char *name, rg_model_options options)
{
    static loaded results[256];
    static size_t count;
    cr_assert_lt(count, sizeof results / sizeof *results);
    loaded *result = &results[count++];
    options.files = (rg_model_files){resolve, read_file, NULL};
    result->frame = rg_frame_create(1, 1, NULL);
    result->model =
        rg_model_load(name[0] == '/' ? name : scratch_path(name), &options, result->frame, &result->error);
    return result;
}

loaded *load(const char *name)
{
    loaded *result = try_to_load(name, (rg_model_options){0});
    cr_assert_not_null(result->model, "%s", result->error.message);
    return result;
}

const rg_mesh_desc *mesh_of(const loaded *result, size_t part)
{
    cr_assert_not_null(result->model, "%s", result->error.message);
    cr_assert_lt(part, result->model->parts.count);
    return &result->frame->meshes[result->model->parts.items[part].mesh.id - 1];
}

const char *warnings_of(const loaded *result)
{
    const char *all = "";
    for (const char *text; (text = rg_model_next_warning(result->model));)
        all = formatted("%s%s\n", all, text);
    return all;
}

const char *values_of(const loaded *result, size_t part, const char *attribute)
{
    const rg_mesh_desc *mesh = mesh_of(result, part);
    const rg_attribute *found = rg_mesh_attribute(mesh, attribute);
    const char *text = "";
    for (size_t i = 0; found && i < (size_t)mesh->vertex_count * found->components; i++)
        text = formatted("%s%s%g", text, i ? " " : "", round(found->values[i] * 1e4) / 1e4 + 0.0);
    return text;
}

const char *indices_of(const loaded *result, size_t part)
{
    const rg_mesh_desc *mesh = mesh_of(result, part);
    const char *text = "";
    for (size_t i = 0; i < mesh->index_count; i++)
        text = formatted("%s%s%u", text, i ? " " : "", mesh->indices[i]);
    return text;
}

const char *replaced(const char *text, const char *part, const char *by)
{
    const char *place = strstr(text, part);
    cr_assert_not_null(place, "no '%s' in the text", part);
    return formatted("%.*s%s%s", (int)(place - text), text, by, place + strlen(part));
}
