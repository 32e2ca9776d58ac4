/* Holding a buffer of pixels to a golden PNG, from any test. See docs/assertions.md.

       cr_assert_golden("menu/open", data, width, height, RG_PIXELS_BGRA8, stride);    with Criterion
       EXPECT_TRUE(RG_MATCHES_GOLDEN("menu/open", data, width, height, RG_PIXELS_RGB8));    with any other

   After the name come the fields of rg_pixels, in order; those after `format` may be left out. In C they may
   also be named, as in `.channel = 2`. Threads and processes may all assert at once. */
#ifndef RG_ASSERT_GOLDEN_H
#define RG_ASSERT_GOLDEN_H

#include "raster/frame.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The letters give the order of bytes in memory. X is a byte that is not read; without A, alpha is 255. */
typedef enum {
    RG_PIXELS_RGBA8,
    RG_PIXELS_BGRA8,
    RG_PIXELS_RGBX8,
    RG_PIXELS_BGRX8,
    RG_PIXELS_RGB8,
    RG_PIXELS_BGR8,
    RG_PIXELS_RGB565, /* a uint16_t with red in its top bits */
    RG_PIXELS_GREY8,
} rg_pixel_layout;

typedef enum { RG_TOP_DOWN, RG_BOTTOM_UP } rg_row_order;

typedef struct rg_pixels {
    const void *data; /* the first row */
    int64_t width, height;
    rg_pixel_layout format;
    int64_t stride; /* bytes from one row to the next, which may be negative; 0 for no padding */
    rg_row_order rows;

    /* As `diff` takes them; zero is exact. */
    int channel;    /* how far a channel may be off, of 255 */
    int64_t pixels; /* how many pixels may be off by more */
    double percent; /* or what share of them */
    const rg_rect *ignored;
    size_t ignored_count;

#ifdef __cplusplus
    rg_pixels(const void *data_, int64_t width_, int64_t height_, rg_pixel_layout format_,
              int64_t stride_ = 0, rg_row_order rows_ = RG_TOP_DOWN, int channel_ = 0, int64_t pixels_ = 0,
              double percent_ = 0, const rg_rect *ignored_ = nullptr, size_t ignored_count_ = 0)
        : data(data_), width(width_), height(height_), format(format_), stride(stride_), rows(rows_),
          channel(channel_), pixels(pixels_), percent(percent_), ignored(ignored_),
          ignored_count(ignored_count_)
    {
    }
#endif
} rg_pixels;

/* Compares with NAME.png in the golden folder, which it never writes, and leaves a record for `rastergate
   collect`. If false, the reason goes to `why`, or to standard error if that is NULL. `file` may be NULL. */
bool rg_matches_golden(const char *name, rg_pixels pixels, const char *file, int line, rg_error *why);

#ifdef __cplusplus
}
#define RG_PIXELS(...) rg_pixels(__VA_ARGS__)
#else
#define RG_PIXELS(...) ((rg_pixels){.data = __VA_ARGS__})
#endif

#define RG_MATCHES_GOLDEN(name, ...) rg_matches_golden(name, RG_PIXELS(__VA_ARGS__), __FILE__, __LINE__, NULL)

/* These two need <criterion/criterion.h>. A failed `assert` ends the test, and an `expect` goes on. */
#define cr_assert_golden(name, ...) RG_CRITERION_GOLDEN(cr_assert, name, __VA_ARGS__)
#define cr_expect_golden(name, ...) RG_CRITERION_GOLDEN(cr_expect, name, __VA_ARGS__)

#define RG_CRITERION_GOLDEN(assertion, name, ...)                                                            \
    do {                                                                                                     \
        rg_error rg_why;                                                                                     \
        bool rg_matches = rg_matches_golden(name, RG_PIXELS(__VA_ARGS__), __FILE__, __LINE__, &rg_why);      \
        assertion(rg_matches, "%s", rg_why.message);                                                         \
    } while (0)

#endif
