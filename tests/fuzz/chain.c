/* libFuzzer entry: walks the DMA chain that starts at the address in the first four bytes, in the memory that
   follows them. A plain walker must come to the same verdict and the same data. */
#include "ps2/chain.h"
#include "ps2/gif.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_TAGS = 1 << 12, MOST_BYTES = 1 << 18 };

typedef enum { ENDS, REFUSED, TOO_LONG } verdict;

static uint8_t sent[MOST_BYTES];

static bool is_inside(uint64_t address, uint64_t count, size_t size)
{
    return address % 16 == 0 && address + count <= size;
}

static verdict walk_plainly(const uint8_t *memory, size_t size, uint64_t at, size_t *sent_size)
{
    uint64_t stack[2], tag;
    for (int tags = 0, depth = 0; tags < MOST_TAGS; tags++) {
        if (!is_inside(at, 16, size))
            return REFUSED;
        memcpy(&tag, memory + at, sizeof tag);
        uint64_t count = (tag & 0xffff) * 16, id = tag >> 28 & 7, named = tag >> 32;
        bool refers = id == 0 || id == 3 || id == 4;
        uint64_t data = refers ? named : at + 16;
        if ((count && !is_inside(data, count, size)) || (id == 5 && depth == 2))
            return REFUSED;
        if (*sent_size + count > MOST_BYTES)
            return TOO_LONG;
        if (count)
            memcpy(sent + *sent_size, memory + data, count);
        *sent_size += count;
        if (id == 0 || id == 7 || (id == 6 && !depth))
            return ENDS;
        if (id == 5)
            stack[depth++] = data + count;
        at = id == 2 || id == 5 ? named : id == 6 ? stack[--depth] : refers ? at + 16 : data + count;
    }
    return TOO_LONG;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static FILE *nowhere;
    uint32_t address, joined_size;
    if (!nowhere && !(nowhere = fopen("/dev/null", "w")))
        abort();
    if (size < sizeof address)
        return 0;
    memcpy(&address, bytes, sizeof address);
    bytes += sizeof address;
    size -= sizeof address;

    rg_error error;
    rg_gs_chain chain = {0};
    size_t sent_size = 0;
    verdict expected = walk_plainly(bytes, size, address, &sent_size);
    bool walked = rg_gs_chain_walk(&chain, bytes, size, address, &error);
    if (expected != TOO_LONG && walked != (expected == ENDS))
        abort();
    if (expected == ENDS) {
        uint8_t *joined = rg_gs_chain_join(&chain, bytes, &joined_size);
        if (!joined || joined_size != sent_size || memcmp(joined, sent, sent_size) != 0)
            abort();
        free(joined);
    }
    if (expected != TOO_LONG && rg_gif_list_chain(bytes, size, address, nowhere, &error) !=
                                    (walked && rg_gif_list(sent, sent_size, nowhere, &error)))
        abort();
    free(chain.items);
    return 0;
}
