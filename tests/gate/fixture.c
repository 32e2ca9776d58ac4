#include "gate/fixture.h"

#include "image/image.h"

void write_scene(const char *name, const char *red, const char *keys)
{
    scratch_write(
        formatted("cases/%s.lua", name),
        formatted("-- A square.\n"
                  "local square = gfx.mesh { position = {{2,3}, {4,3}, {4,5}, {2,5}}, topology = 'fan' }\n"
                  "return { size = {8, 8}, %s draw = function(frame)\n"
                  "  gfx.draw { mesh = square, color = {(%s) / 255, 0, 0, 1} }\n"
                  "end }\n",
                  keys, red));
}

void write_picture(const char *path, int red)
{
    uint8_t pixels[8][8][4] = {0};
    for (int y = 0; y < 8; y++) {
        for (int x = 0; x < 8; x++) {
            pixels[y][x][0] = x >= 2 && x < 4 && y >= 3 && y < 5 ? (uint8_t)red : 0;
            pixels[y][x][3] = 255;
        }
    }
    rg_error error;
    const rg_image image = {.width = 8, .height = 8, .pixels = (uint8_t *)pixels};
    cr_assert(rg_png_save(scratch_path(path), &image, RG_PNG_QUICK, &error), "%s", error.message);
}

void write_passing_case(const char *name)
{
    write_scene(name, "1", "");
    write_picture(formatted("golden/%s.png", name), 1);
}

int square_red(const char *path)
{
    rg_image image;
    rg_error error;
    cr_assert(rg_png_load(scratch_path(path), 0, &image, &error), "%s", error.message);
    int red = image.pixels[4 * (3 * image.width + 2)];
    rg_image_free(&image);
    return red;
}

json_t *results_in(const char *folder)
{
    static json_t *results;
    json_decref(results);
    results = json_loads(scratch_read(formatted("%s/results.json", folder), NULL), 0, NULL);
    cr_assert(results);
    return results;
}

json_t *result_of(const char *name)
{
    const json_t *cases = json_object_get(results_in("build/report"), "cases");
    for (size_t i = 0; i < json_array_size(cases); i++)
        if (rg_field_is(json_array_get(cases, i), "name", name))
            return json_array_get(cases, i);
    cr_assert_fail("no result for %s", name);
    return NULL;
}

command_result run_shell(const char *script)
{
    return run_program("bash", "-c", script, rastergate_path());
}

const char *shell(const char *script)
{
    command_result result = run_shell(script);
    assert_status(result, 0);
    return result.out;
}

const char *contents_of(const char *folders)
{
    return shell(formatted("find %s -printf '%%p %%l\\n' -type f -exec cksum {} + | sort", folders));
}

command_result paste(const char *output, const char *label)
{
    assert_contains(output, label);
    const char *line = strstr(output, label) + strlen(label);
    return run_program("sh", "-c", formatted("%.*s", (int)strcspn(line, "\n"), line));
}
