/* `bench --against` and `--peer` talk to programs of other releases. This is release 0.1.0's side of it. */
#include "os/process.h"
#include "support/support.h"

#include <stdlib.h>

typedef struct {
    char magic[4];
    uint16_t version, kind;
    uint64_t size;
} header;

Test(version_1, a_timing_conversation_keeps_its_kinds_and_sizes)
{
    size_t frame_size, size;
    const char *frame = scratch_read(repository_path("tests/raster/version-1.frame"), &frame_size);
    const uint32_t scalar_on_one_thread[] = {0, 1}, replays = 1;
    const struct {
        const void *payload;
        size_t size, reply_size;
    } requests[] = {{"", 0, 268}, {frame, frame_size, 0}, {scalar_on_one_thread, 8, 136}, {&replays, 4, 584}};
    char *input;
    FILE *stream = open_memstream(&input, &size);
    for (uint16_t i = 0; i < 4; i++) {
        fwrite(&(header){{'R', 'G', 'P', 'L'}, 1, (uint16_t)(i + 1), requests[i].size}, sizeof(header), 1,
               stream);
        fwrite(requests[i].payload, 1, requests[i].size, stream);
    }
    fclose(stream);

    const char *const arguments[] = {rastergate_path(), "bench", "--serve", NULL};
    rg_process_result result;
    cr_assert(rg_run(&(rg_process_desc){.arguments = arguments, .input = input, .input_size = size}, &result,
                     NULL));
    size_t at = 0;
    for (uint16_t i = 0; i < 4; i++) {
        const header wanted = {{'R', 'G', 'P', 'L'}, 1, (uint16_t)(i + 1), requests[i].reply_size};
        cr_assert_geq(result.out.size, at + sizeof wanted + wanted.size);
        cr_assert_arr_eq(result.out.data + at, &wanted, sizeof wanted, "reply %d", i);
        at += sizeof wanted + wanted.size;
    }
    rg_process_result_free(&result);
    free(input);
}
