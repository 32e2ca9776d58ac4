/* The kinds of file that serve as a scene, told apart by their extensions. */
#ifndef RG_SCENE_KINDS_H
#define RG_SCENE_KINDS_H

#include "os/listing.h"
#include "scene/scene.h"

/* A kind with neither `run` nor `script` is a scene in Lua. */
typedef struct {
    const char *extension;
    bool is_case; /* a folder of cases lists it; other kinds are assets there */
    bool (*run)(const rg_scene_request *request, rg_scene *scene, rg_error *error);
    /* Built-in Lua that returns the scene which shows such a file. Its argument is a table with the file's
       `name`, which counts from its own folder, and the request's `size` and `time`. */
    const char *script;
} rg_scene_kind;

/* A file of no known kind is taken for Lua. */
const rg_scene_kind *rg_scene_kind_of(const char *path);

/* The length of the extension of a file that can be a case, or else 0. */
size_t rg_scene_extension_length(const char *path);
/* Every case below a folder. Of files that differ only in extension, the earliest kind counts. */
bool rg_list_scenes(const char *folder, rg_listing *listing, rg_error *error);

#endif
