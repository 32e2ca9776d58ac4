/* Small allocations are cells cut from chunks; chunks and large allocations are malloc'd blocks on one list.
   Every allocation follows its label. */
#include "scene/sandbox/heap.h"

#include <stdlib.h>
#include <string.h>

enum { WORD = sizeof(uint64_t), LARGEST_CELL = RG_HEAP_SIZE_CLASSES * WORD, CHUNK_SIZE = 1 << 16 };

/* Twice the allocation's serial; or, being odd, the address of its note plus 1. */
typedef union {
    uint64_t word;
    char *past_note;
} label;

typedef struct rg_heap_block {
    struct rg_heap_block *next, **link;
    uint64_t unused; /* keeps malloc's alignment for what follows */
    label label;
} block;

static label *label_of(const void *memory)
{
    return (label *)memory - 1;
}

static size_t size_class(size_t size)
{
    return (size - 1) / WORD;
}

static void unlink_block(block *old)
{
    *old->link = old->next;
    if (old->next)
        old->next->link = old->link;
}

static void link_block(rg_heap *heap, block *new)
{
    new->next = heap->blocks;
    new->link = &heap->blocks;
    if (new->next)
        new->next->link = &new->next;
    heap->blocks = new;
}

static void *resize_block(rg_heap *heap, void *memory, size_t old_size, size_t new_size)
{
    heap->system_refused = false;
    if (new_size > heap->limit || heap->used - old_size > heap->limit - new_size)
        return NULL;
    block *old = memory ? (block *)memory - 1 : NULL;
    if (old)
        unlink_block(old);
    block *new = realloc(old, sizeof(block) + new_size);
    if (!new) {
        heap->system_refused = true;
        if (old)
            link_block(heap, old);
        return NULL;
    }
    link_block(heap, new);
    heap->used = heap->used - old_size + new_size;
    return new + 1;
}

static void *allocate_cell(rg_heap *heap, size_t size)
{
    void **free_cell = heap->free_cells[size_class(size)];
    if (free_cell) {
        heap->free_cells[size_class(size)] = *free_cell;
        return free_cell;
    }
    size_t cell_size = (size_class(size) + 2) * WORD;
    if (heap->spare_size < cell_size) {
        char *chunk = resize_block(heap, NULL, 0, CHUNK_SIZE);
        if (!chunk)
            return NULL;
        heap->spare = chunk;
        heap->spare_size = CHUNK_SIZE;
    }
    char *cell = heap->spare;
    heap->spare += cell_size;
    heap->spare_size -= cell_size;
    return cell + WORD;
}

static void give_back(rg_heap *heap, void *memory, size_t size)
{
    if (size <= LARGEST_CELL) {
        *(void **)memory = heap->free_cells[size_class(size)];
        heap->free_cells[size_class(size)] = memory;
        return;
    }
    block *old = (block *)memory - 1;
    unlink_block(old);
    free(old);
    heap->used -= size;
}

void *rg_heap_resize(rg_heap *heap, void *memory, size_t old_size, size_t new_size)
{
    if (memory && old_size > LARGEST_CELL && new_size > LARGEST_CELL)
        return resize_block(heap, memory, old_size, new_size);

    void *new = NULL;
    if (new_size) {
        new = new_size > LARGEST_CELL ? resize_block(heap, NULL, 0, new_size) : allocate_cell(heap, new_size);
        if (!new)
            return NULL;
        label_of(new)->word = 2 * ++heap->serial;
        if (memory)
            memcpy(new, memory, old_size < new_size ? old_size : new_size);
    }
    if (memory)
        give_back(heap, memory, old_size);
    return new;
}

uint64_t rg_heap_serial(const void *memory)
{
    const rg_heap_note *note = rg_heap_attached(memory);
    return note ? note->serial : label_of(memory)->word / 2;
}

void rg_heap_attach(const void *memory, rg_heap_note *note)
{
    note->serial = rg_heap_serial(memory);
    label_of(memory)->past_note = (char *)note + 1;
}

rg_heap_note *rg_heap_attached(const void *memory)
{
    return label_of(memory)->word % 2 ? (rg_heap_note *)(label_of(memory)->past_note - 1) : NULL;
}

bool rg_heap_charge(rg_heap *heap, size_t bytes)
{
    heap->used += bytes;
    return heap->used <= heap->limit;
}

void rg_heap_release(rg_heap *heap)
{
    for (block *next = heap->blocks; next;) {
        block *old = next;
        next = old->next;
        free(old);
    }
    *heap = (rg_heap){0};
}
