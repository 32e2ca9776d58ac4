/* Lua's memory. It is counted, and can be released as a whole whatever state Lua is in. */
#ifndef RG_SCENE_SANDBOX_HEAP_H
#define RG_SCENE_SANDBOX_HEAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { RG_HEAP_SIZE_CLASSES = 64 };

typedef struct {
    size_t limit, used;  /* bytes */
    bool system_refused; /* the last failure was malloc's, not the limit's */
    uint64_t serial;     /* the last one given out */
    struct rg_heap_block *blocks;
    char *spare; /* the unused end of the newest chunk */
    size_t spare_size;
    void *free_cells[RG_HEAP_SIZE_CLASSES];
} rg_heap;

/* The start of something that is attached to an allocation. */
typedef struct {
    uint64_t serial;
} rg_heap_note;

/* As realloc, but given the old size. A new size of 0 frees. */
void *rg_heap_resize(rg_heap *heap, void *memory, size_t old_size, size_t new_size);
/* Later allocations have higher serials. */
uint64_t rg_heap_serial(const void *memory);
/* The note must last as long as the allocation, which must not be resized. */
void rg_heap_attach(const void *memory, rg_heap_note *note);
/* NULL if nothing is. */
rg_heap_note *rg_heap_attached(const void *memory);
/* Counts memory that is held elsewhere against the limit; false if it is now passed. */
bool rg_heap_charge(rg_heap *heap, size_t bytes);
void rg_heap_release(rg_heap *heap);

#endif
