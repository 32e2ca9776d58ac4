/* Lua keeps no lines for the keys of a table. So when no Lua line is running, as while the table that a scene
   returned is read, a failure is placed by looking for the key in the scene's text. */
#ifndef RG_SCENE_SANDBOX_BLAME_H
#define RG_SCENE_SANDBOX_BLAME_H

#include <stdint.h>

/* The line that sets `key`, or else that of the scene's `return`. `key` may be NULL; no `text` gives 0. */
uint32_t rg_line_of_key(const char *text, const char *key);

#endif
