#include "piglit/probe.h"

#include "os/need.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    bool of[4][256];
} allowed_bytes;

static allowed_bytes allow_bytes(const rg_piglit_probe *probe, uint32_t slack)
{
    allowed_bytes allowed;
    for (uint32_t c = 0; c < 4; c++) {
        float expected = probe->expected[c], tolerance = probe->tolerance[c];
        float expected_byte = truncf(expected * 255);
        for (int byte = 0; byte < 256; byte++)
            allowed.of[c][byte] =
                c >= probe->channels ||
                (probe->is_in_bytes
                     ? fabsf((float)byte - expected_byte) <= ceilf(tolerance * 255) + (float)slack
                     : fabsf((float)byte / 255 - expected) <= tolerance + (float)slack / 255);
    }
    return allowed;
}

/* A depth is seen as the bits of a float. */
static void read_pixel(const rg_piglit_probe *probe, const uint8_t *pixel, float values[4])
{
    for (int c = 0; c < 4; c++)
        values[c] = (float)pixel[c] / 255;
    if (probe->channels == RG_PIGLIT_DEPTH)
        memcpy(values, pixel, sizeof *values);
}

static bool holds(const rg_piglit_probe *probe, const allowed_bytes *allowed, const uint8_t *pixel)
{
    if (probe->channels != RG_PIGLIT_DEPTH)
        return allowed->of[0][pixel[0]] && allowed->of[1][pixel[1]] && allowed->of[2][pixel[2]] &&
               allowed->of[3][pixel[3]];
    float depth[4];
    read_pixel(probe, pixel, depth);
    return fabsf(*depth - *probe->expected) <= *probe->tolerance;
}

rg_piglit_misses rg_piglit_try_probe(const rg_piglit_probe *probe, const uint8_t *pixels, uint32_t width,
                                     uint32_t slack)
{
    rg_piglit_misses misses = {0};
    const allowed_bytes allowed = allow_bytes(probe, slack);
    for (uint32_t y = (uint32_t)probe->area.height; y-- > 0;) {
        const uint8_t *pixel = pixels + 4 * ((size_t)(probe->seen_y + y) * width + probe->seen_x);
        for (uint32_t x = 0; x < (uint32_t)probe->area.width; x++, pixel += 4) {
            if (holds(probe, &allowed, pixel) || misses.count++)
                continue;
            misses.x = (uint32_t)probe->area.x + x;
            misses.y = (uint32_t)probe->area.y + y;
            read_pixel(probe, pixel, misses.observed);
        }
    }
    return misses;
}

typedef struct {
    char text[80];
} phrase;

static phrase list_values(const float *values, uint32_t count)
{
    phrase list = {""};
    size_t length = 0;
    for (uint32_t i = 0; i < count; i++)
        length += (size_t)snprintf(list.text + length, sizeof list.text - length, "%s%.4g%s",
                                   i           ? ", "
                                   : count > 1 ? "("
                                               : "",
                                   (double)values[i], i && i + 1 == count ? ")" : "");
    return list;
}

char *rg_piglit_describe_misses(const rg_piglit_probe *probe, const rg_piglit_misses *misses, uint32_t height)
{
    uint32_t tolerances = 1, area = (uint32_t)(probe->area.width * probe->area.height);
    for (uint32_t c = 1; c < probe->channels; c++)
        tolerances = probe->tolerance[c] == probe->tolerance[0] ? tolerances : probe->channels;
    phrase extent = {""};
    if (area > 1)
        snprintf(extent.text, sizeof extent.text, "; %u of its %u pixels differ%s", misses->count, area,
                 misses->count == 1 ? "s" : "");
    return rg_need_text(
        "the probe expects %s%s within %s, but observes %s at %u,%u from the bottom left%s",
        probe->channels == RG_PIGLIT_DEPTH ? "the depth " : "",
        list_values(probe->expected, probe->channels).text, list_values(probe->tolerance, tolerances).text,
        list_values(misses->observed, probe->channels).text, misses->x, height - 1 - misses->y, extent.text);
}
