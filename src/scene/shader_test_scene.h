/* One of piglit's shader tests serves as a scene by itself. It has probes, and no golden. */
#ifndef RG_SCENE_SHADER_TEST_SCENE_H
#define RG_SCENE_SHADER_TEST_SCENE_H

#include "scene/scene.h"

#define RG_SHADER_TEST_EXTENSION ".shader_test"

bool rg_is_shader_test(const char *path);

/* The part of rg_scene_run for a shader test. */
bool rg_run_shader_test(const rg_scene_request *request, rg_scene *scene, rg_error *error);

#endif
