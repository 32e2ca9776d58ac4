#include "image/compare.h"

#include "raster/limits.h"

#include <stdlib.h>
#include <string.h>

bool rg_same_size(const rg_image *first, const rg_image *second)
{
    return first->width == second->width && first->height == second->height;
}

bool rg_same_pixels(const rg_image *first, const rg_image *second)
{
    return rg_same_size(first, second) && memcmp(first->pixels, second->pixels, rg_image_bytes(first)) == 0;
}

typedef struct {
    const rg_image *expected, *actual;
    const rg_tolerance *tolerance;
    bool deep;
    uint32_t worst_distance;
    rg_difference *difference;
} comparison;

static uint32_t clamp_to(int64_t value, uint32_t most)
{
    if (value < 0)
        return 0;
    return value < most ? (uint32_t)value : most;
}

/* Returns how many pixels of the row are left to compare. */
static uint32_t mark_ignored(const rg_tolerance *tolerance, uint32_t y, uint32_t width, uint8_t *marks)
{
    uint32_t left = width;
    memset(marks, RG_MARK_SAME, width);
    for (size_t i = 0; i < tolerance->ignored_count; i++) {
        rg_rect region = tolerance->ignored[i];
        if ((int64_t)y < region.y || y >= (int64_t)region.y + region.height)
            continue;
        uint32_t end = clamp_to((int64_t)region.x + region.width, width);
        for (uint32_t x = clamp_to(region.x, width); x < end; x++) {
            left -= marks[x] != RG_MARK_IGNORED;
            marks[x] = RG_MARK_IGNORED;
        }
    }
    return left;
}

static inline bool same_span(const comparison *state, size_t first, size_t count)
{
    if (state->deep)
        return memcmp(state->expected->deep + 4 * first, state->actual->deep + 4 * first, 8 * count) == 0;
    return memcmp(state->expected->pixels + 4 * first, state->actual->pixels + 4 * first, 4 * count) == 0;
}

/* Pixels arrive from the top, so the box never grows upwards. */
static void grow_box(rg_rect *box, int32_t x, int32_t y)
{
    if (box->width == 0)
        *box = (rg_rect){x, y, 1, 1};
    if (x < box->x) {
        box->width += box->x - x;
        box->x = x;
    }
    if (x >= box->x + box->width)
        box->width = x - box->x + 1;
    box->height = y - box->y + 1;
}

static rg_mark count_changed_pixel(comparison *state, uint32_t x, uint32_t y)
{
    rg_difference *difference = state->difference;
    size_t first = 4 * ((size_t)y * state->expected->width + x);
    uint32_t expected[4], actual[4], distance = 0;
    for (size_t c = 0; c < 4; c++) {
        expected[c] = state->deep ? state->expected->deep[first + c] : state->expected->pixels[first + c];
        actual[c] = state->deep ? state->actual->deep[first + c] : state->actual->pixels[first + c];
        uint32_t gap = expected[c] > actual[c] ? expected[c] - actual[c] : actual[c] - expected[c];
        difference->largest[c] = gap > difference->largest[c] ? gap : difference->largest[c];
        distance = gap > distance ? gap : distance;
    }
    if (distance > state->worst_distance) {
        state->worst_distance = distance;
        difference->worst.x = x;
        difference->worst.y = y;
        memcpy(difference->worst.expected, expected, sizeof expected);
        memcpy(difference->worst.actual, actual, sizeof actual);
    }
    uint32_t steps = state->deep ? (distance + 256) / 257 : distance;
    difference->changed++;
    if (steps <= state->tolerance->channel) {
        difference->tolerated = steps > difference->tolerated ? steps : difference->tolerated;
        return RG_MARK_TOLERATED;
    }
    difference->pixels++;
    grow_box(&difference->box, (int32_t)x, (int32_t)y);
    return RG_MARK_DIFFERENT;
}

void rg_compare_images(const rg_image *expected, const rg_image *actual, const rg_tolerance *tolerance,
                       rg_difference *difference, uint8_t *marks)
{
    comparison state = {expected, actual, tolerance, expected->deep && actual->deep, 0, difference};
    *difference = (rg_difference){.bit_depth = state.deep ? 16 : 8};
    uint8_t spare_row[RG_MAX_SIZE];
    for (uint32_t y = 0; y < expected->height; y++) {
        size_t start = (size_t)y * expected->width;
        uint8_t *row = marks ? marks + start : spare_row;
        difference->compared += mark_ignored(tolerance, y, expected->width, row);
        if (same_span(&state, start, expected->width))
            continue;
        for (uint32_t x = 0; x < expected->width; x++)
            if (!same_span(&state, start + x, 1) && row[x] != RG_MARK_IGNORED)
                row[x] = (uint8_t)count_changed_pixel(&state, x, y);
    }
}

rg_tolerance rg_wider_tolerance(rg_tolerance first, rg_tolerance second)
{
    return (rg_tolerance){.channel = first.channel > second.channel ? first.channel : second.channel,
                          .pixels = first.pixels > second.pixels ? first.pixels : second.pixels,
                          .ignored = second.ignored,
                          .ignored_count = second.ignored_count,
                          .percent = first.percent > second.percent ? first.percent : second.percent};
}

uint32_t rg_allowed_pixels(const rg_tolerance *tolerance, uint32_t compared)
{
    /* In billionths, since 0.57% of 10,000 must be 57 though 0.57 is stored as a little less. */
    uint64_t billionths = tolerance->percent > 0 ? (uint64_t)(tolerance->percent * 1e7 + 0.5) : 0;
    uint32_t share = (uint32_t)(compared * billionths / 1000000000);
    return share > tolerance->pixels ? share : tolerance->pixels;
}

const char *rg_parse_pixel_allowance(const char *text, rg_tolerance *tolerance)
{
    size_t length = strspn(text, "0123456789.");
    char *end;
    double number = strtod(text, &end);
    bool is_share = *end == '%';
    if (length == 0 || end != text + length ||
        (is_share ? number > 100 : number > UINT32_MAX || memchr(text, '.', length)))
        return NULL;
    tolerance->pixels = is_share ? 0 : (uint32_t)number;
    tolerance->percent = is_share ? number : 0;
    return end + is_share;
}

rg_tolerance rg_needed_tolerance(const rg_difference *difference)
{
    return (rg_tolerance){.channel = difference->tolerated, .pixels = difference->pixels};
}

static void set_color(rg_image *picture, uint32_t index, uint32_t red, uint32_t green, uint32_t blue)
{
    memcpy(picture->palette[index], (uint8_t[]){(uint8_t)red, (uint8_t)green, (uint8_t)blue, 255}, 4);
}

bool rg_draw_marks(const rg_image *expected, const uint8_t *marks, rg_image *picture, rg_error *error)
{
    enum { SHADES = 16, MARKS = 4 };
    size_t count = (size_t)expected->width * expected->height;
    uint8_t *indices = malloc(count);
    *picture = (rg_image){.width = expected->width,
                          .height = expected->height,
                          .pixel_aspect = expected->pixel_aspect,
                          .indices = indices,
                          .palette_size = MARKS * SHADES};
    if (!indices)
        return rg_fail_memory(error);
    for (uint32_t shade = 0; shade < SHADES; shade++) {
        uint32_t pale = 165 + 5 * shade;
        set_color(picture, RG_MARK_SAME * SHADES + shade, pale, pale, pale);
        set_color(picture, RG_MARK_IGNORED * SHADES + shade, pale - 64, pale - 32, 255);
        set_color(picture, RG_MARK_TOLERATED * SHADES + shade, 255, 176, 0);
        set_color(picture, RG_MARK_DIFFERENT * SHADES + shade, 255, 0, 0);
    }
    const uint8_t *source = expected->pixels;
    for (size_t i = 0; i < count; i++, source += 4)
        indices[i] = (uint8_t)(marks[i] * SHADES + ((2 * source[0] + 5 * source[1] + source[2]) >> 7));
    return true;
}
