/* A dump of RDP commands serves as a scene by itself, with a picture for each of its frames. */
#ifndef RG_SCENE_DUMP_SCENE_H
#define RG_SCENE_DUMP_SCENE_H

#include "scene/scene.h"

#define RG_DUMP_EXTENSION ".rdp"

bool rg_is_dump(const char *path);

/* Opening reads all of a dump, so whoever runs many of its frames should do it once, and put the result in
   each request. */
typedef struct rg_scene_dump rg_scene_dump;

rg_scene_dump *rg_scene_dump_open(const char *path, rg_error *error);
void rg_scene_dump_close(rg_scene_dump *dump);

/* Draws earlier frames that show in that one, if there are so many that they could pass a picture's limits.
 */
void rg_scene_dump_approach(rg_scene_dump *dump, uint32_t number);
/* Call it once that frame was drawn. If it had to draw many earlier ones too, later frames need not. */
void rg_scene_dump_pass(rg_scene_dump *dump, uint32_t number);
/* The frames, if the dump is that of these bytes; otherwise NULL. `dump` may be NULL. */
const struct rg_rdp_dump *rg_scene_dump_of(const rg_scene_dump *dump, const void *bytes, size_t size);

/* The part of rg_scene_run for a dump. */
bool rg_run_dump(const rg_scene_request *request, rg_scene *scene, rg_error *error);

#endif
