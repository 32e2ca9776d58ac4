/* The path rule: a scene, and whatever it loads, reads only inside its own folder and the cases folder. */
#ifndef RG_SCENE_SANDBOX_PATH_RULE_H
#define RG_SCENE_SANDBOX_PATH_RULE_H

#include "scene/scene.h"

typedef struct {
    const char *scene;  /* as the user named it */
    char *roots[2];     /* real paths; the second may be NULL */
    rg_scene *result;   /* its `inputs` gain each file that the rule lets through */
    void *known_inputs; /* the same strings, in a tree of tsearch */
} rg_path_rule;

/* The cases folder may be NULL or missing. Call rg_path_rule_free whatever the result. */
bool rg_path_rule_init(rg_path_rule *rule, const rg_scene_request *request, rg_scene *result,
                       rg_error *error);
void rg_path_rule_free(rg_path_rule *rule);

/* The next two take their rg_path_rule as `void *`, to serve as callbacks for code that knows no scenes. */

/* Finds the regular file that the file `from` (NULL: the scene) calls `name`, and gives a path that opens it
   and suits messages. Free `*path`. A name that differs only in letter case is found too. A missing file is
   RG_ERROR_SYSTEM; one outside the allowed folders is RG_ERROR_INPUT. */
bool rg_path_rule_resolve(void *rule, const char *from, const char *name, char **path, rg_error *error);

/* Reads `path`, which counts from the working folder as resolved paths do, under the same rule. Free
   `*bytes`, which has a zero byte after its end. */
bool rg_path_rule_read(void *rule, const char *path, uint8_t **bytes, size_t *size, rg_error *error);

#endif
