#include "os/hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>

rg_hash rg_hash_bytes(const void *data, size_t size)
{
    XXH128_hash_t value = XXH3_128bits(data, size);
    rg_hash hash;
    snprintf(hash.hex, sizeof hash.hex, "%016" PRIx64 "%016" PRIx64, value.high64, value.low64);
    return hash;
}

void rg_hash_add(rg_hash *hash, const void *data, size_t size)
{
    rg_hash pair[2] = {*hash, rg_hash_bytes(data, size)};
    *hash = rg_hash_bytes(pair, sizeof pair);
}
