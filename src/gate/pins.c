#include "gate/pins.h"

#include "image/png_chunks.h"
#include "os/path.h"

#include <stdlib.h>
#include <string.h>

static const char mark[] = "Source\0rastergate bless --renderer";

bool rg_is_pinned(const rg_bytes *file)
{
    rg_png_chunk chunk;
    for (size_t at = RG_PNG_SIGNATURE_SIZE;
         rg_png_next_chunk((const uint8_t *)file->data, file->size, &at, &chunk);)
        if (rg_png_chunk_is(&chunk, "tEXt") && chunk.size == sizeof mark - 1 &&
            memcmp(chunk.data, mark, chunk.size) == 0)
            return true;
    return false;
}

bool rg_pinning_mends(const rg_result *result)
{
    return (rg_result_wants_golden(result) || result->cause == RG_CAUSE_PROBE_FAILED) && !result->breakdown;
}

bool rg_save_pinned(const char *path, const rg_image *image, rg_error *error)
{
    uint8_t *bytes = NULL;
    size_t size = 0, header_end = RG_PNG_SIGNATURE_SIZE;
    rg_output output;
    bool ok = rg_png_encode(image, RG_PNG_SMALL, &bytes, &size, error) &&
              rg_make_parent_folders(path, error) && rg_output_open(&output, path, error);
    if (ok) {
        rg_png_next_chunk(bytes, size, &header_end, &(rg_png_chunk){0});
        fwrite(bytes, 1, header_end, output.stream);
        rg_png_put_chunk(output.stream, "tEXt", mark, sizeof mark - 1);
        fwrite(bytes + header_end, 1, size - header_end, output.stream);
        ok = rg_output_commit(&output, error);
    }
    free(bytes);
    return ok;
}
