#include "rdp/staging.h"

#include "raster/bits.h"

#include <stdlib.h>

static uint32_t page_size(const rg_rdp_staging *staging)
{
    return staging->is_hidden ? RG_CONSOLE_PAGE : 2 * RG_CONSOLE_PAGE;
}

static uint8_t *use_page(rg_rdp_staging *staging, uint32_t page)
{
    uint8_t *bytes = staging->bytes + page * page_size(staging);
    if (!staging->is_used[page])
        memset(bytes, 0, page_size(staging));
    staging->is_used[page] = true;
    return bytes;
}

static bool commit(rg_rdp_staging *staging, rg_rdp *rdp, rg_error *error)
{
    if (!rg_console_begin_write(&rdp->console, (rg_console_range){0, RG_CONSOLE_MOST_CELLS}, error))
        return false;
    uint32_t size = page_size(staging), mask = staging->is_hidden ? 3 << 16 : 0xffff;
    rdp->work += RG_RDP_PAGES;
    for (uint32_t page = 0; page < RG_RDP_PAGES; page++) {
        rg_console_range cells = {page * RG_CONSOLE_PAGE, RG_CONSOLE_PAGE};
        bool is_drawn = rdp->console.pages.pages[page].drawn;
        rdp->work += is_drawn || staging->changed[page] ? size : 0;
        if (!staging->changed[page] && (!is_drawn || rg_console_is_known(&rdp->console, cells, mask)))
            continue;
        staging->changed[page] = false;
        if (!rg_rdp_write(rdp, 2 * cells.first, use_page(staging, page), size,
                          staging->is_hidden ? RG_RDP_HIDDEN_BITS : RG_RDP_HOST_WORDS, error))
            return false;
    }
    return true;
}

bool rg_rdp_stage(rg_rdp_staging *staging, rg_rdp *rdp, rg_rdp_staged step, rg_error *error)
{
    uint32_t size = page_size(staging);
    if (!staging->bytes && !(staging->bytes = malloc(RG_RDP_PAGES * size)))
        return rg_fail_memory(error);
    if (!step.bytes)
        return commit(staging, rdp, error);
    for (uint32_t page = step.address / size; page * size < step.address + step.size; page++) {
        use_page(staging, page);
        staging->changed[page] = true;
    }
    memcpy(staging->bytes + step.address, step.bytes, step.size);
    return true;
}

/* None of them is a commit that counts. */
static bool stage_writes(rg_rdp_staging *staging, rg_rdp *rdp, const rg_rdp_staged *steps, size_t count,
                         rg_error *error)
{
    uint32_t size = page_size(staging), last_whole[RG_RDP_PAGES] = {0};
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t page = (steps[i].address + size - 1) / size;
             page < (steps[i].address + steps[i].size) / size; page++)
            last_whole[page] = i;
    for (uint32_t i = 0; i < count; i++) {
        rg_rdp_staged step = steps[i];
        for (uint32_t at = step.address, end; at < step.address + step.size; at = end) {
            end = rg_umin((at / size + 1) * size, step.address + step.size);
            if (i >= last_whole[at / size] &&
                !rg_rdp_stage(staging, rdp, (rg_rdp_staged){step.bytes + (at - step.address), at, end - at},
                              error))
                return false;
        }
    }
    return true;
}

bool rg_rdp_stage_all(rg_rdp_staging *staging, rg_rdp *rdp, const rg_rdp_staged *steps, size_t count,
                      rg_error *error)
{
    size_t committed = count;
    while (committed && steps[committed - 1].bytes)
        committed--;
    return !count || (stage_writes(staging, rdp, steps, committed, error) &&
                      (!committed || rg_rdp_stage(staging, rdp, steps[committed - 1], error)) &&
                      stage_writes(staging, rdp, steps + committed, count - committed, error));
}
