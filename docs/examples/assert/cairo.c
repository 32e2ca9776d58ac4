/* cc cairo.c -o badge-test $(pkg-config --cflags --libs rastergate-assert cairo criterion) */
#include <assert/golden.h>
#include <cairo.h>
#include <criterion/criterion.h>

Test(drawing, badge)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 64, 64);
    cairo_t *cairo = cairo_create(surface);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_paint(cairo);
    cairo_arc(cairo, 32, 32, 24, 0, 6.2832);
    cairo_set_source_rgb(cairo, 1, 0.6, 0);
    cairo_fill_preserve(cairo);
    cairo_set_source_rgb(cairo, 0, 0, 0.5);
    cairo_stroke(cairo);
    cairo_surface_flush(surface);

    cr_assert_golden("badge", cairo_image_surface_get_data(surface), 64, 64, RG_PIXELS_BGRX8,
                     cairo_image_surface_get_stride(surface));

    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
}
