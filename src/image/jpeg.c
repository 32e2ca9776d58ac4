#include "image/jpeg.h"

#include <setjmp.h>
#include <stdio.h>

#include <jerror.h>
#include <jpeglib.h>

/* A progressive file may repeat scans without end, each a pass over the whole picture. */
enum { MOST_SCANS = 500 };

typedef struct {
    struct jpeg_decompress_struct jpeg; /* first, so that callbacks can find the rest */
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    rg_error *error;
} decoder;

static void give_up(j_common_ptr jpeg)
{
    decoder *self = (decoder *)jpeg;
    char text[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, text);
    int code = jpeg->err->msg_code;
    if (code == JERR_BAD_PRECISION || code == JERR_SOF_UNSUPPORTED)
        rg_fail(self->error, RG_ERROR_LIMIT, "cannot read this kind of JPEG: %s", text);
    else
        rg_fail(self->error, code == JERR_OUT_OF_MEMORY ? RG_ERROR_MEMORY : RG_ERROR_INPUT, "bad JPEG: %s",
                text);
    longjmp(self->escape, 1);
}

static void on_message(j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;
    bool harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR;
    if (level < 0 && !harmless)
        give_up(jpeg);
}

static void on_progress(j_common_ptr jpeg)
{
    decoder *self = (decoder *)jpeg;
    if (self->jpeg.input_scan_number > MOST_SCANS) {
        rg_fail(self->error, RG_ERROR_LIMIT, "the JPEG has more than the limit of %d scans", MOST_SCANS);
        longjmp(self->escape, 1);
    }
}

static bool decode(decoder *self, const uint8_t *bytes, size_t size, rg_jpeg_manner manner, rg_image *image)
{
    if (setjmp(self->escape))
        return false;
    struct jpeg_decompress_struct *jpeg = &self->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &self->progress;
    jpeg_mem_src(jpeg, bytes, size);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->num_components == 4)
        return rg_fail(self->error, RG_ERROR_LIMIT, "the JPEG is CMYK: save it as RGB");
    if (!rg_image_create(image, jpeg->image_width, jpeg->image_height, self->error))
        return false;

    /* The accurate integer transform is the one whose vector versions all match the C one. Smooth chroma
       upsampling and block smoothing have changed between releases of the library. */
    jpeg->dct_method = JDCT_ISLOW;
    jpeg->do_fancy_upsampling = jpeg->do_block_smoothing = manner == RG_JPEG_AS_VIEWERS_DO;
    jpeg->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = image->pixels + (size_t)jpeg->output_scanline * image->width * 4;
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    return true;
}

bool rg_jpeg_decode(const uint8_t *bytes, size_t size, rg_jpeg_manner manner, rg_image *image,
                    rg_error *error)
{
    *image = (rg_image){0};
    decoder self = {.error = error, .progress.progress_monitor = on_progress};
    self.jpeg.err = jpeg_std_error(&self.errors);
    self.errors.error_exit = give_up;
    self.errors.emit_message = on_message;
    bool ok = decode(&self, bytes, size, manner, image);
    jpeg_destroy_decompress(&self.jpeg);
    if (!ok)
        rg_image_free(image);
    return ok;
}
