/* Compiled shaders on disk. Nothing here can fail: a damaged entry is a miss, and a failed write is lost. */
#ifndef RG_SHADER_CACHE_H
#define RG_SHADER_CACHE_H

#include "os/file.h"
#include "os/hash.h"

enum { RG_MAX_SPIRV_BYTES = 1 << 26 };

bool rg_shader_cache_get(const rg_hash *key, rg_bytes *spirv);
void rg_shader_cache_put(const rg_hash *key, const rg_bytes *spirv);

#endif
