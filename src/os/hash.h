#ifndef RG_OS_HASH_H
#define RG_OS_HASH_H

#include <stddef.h>

/* XXH3-128 as 32 hexadecimal digits: tells contents apart, but is no defence against forgery. */
typedef struct {
    char hex[33];
} rg_hash;

rg_hash rg_hash_bytes(const void *data, size_t size);

/* Folds one more piece into `hash`, which may start as {0}. Where the pieces divide counts too. */
void rg_hash_add(rg_hash *hash, const void *data, size_t size);

#endif
