/* OBJ and MTL as scanners and exporters write them. */
#include "model/loading.h"

#include <math.h>
#include <stdio.h>

static const char CORNERS[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

static loaded *load_text(const char *text, rg_model_options options)
{
    return try_to_load(scratch_write("a.obj", text), options);
}

static loaded *with_corners(const char *text)
{
    return load_text(formatted("%s%s", CORNERS, text), (rg_model_options){0});
}

static loaded *with_material(const char *mtl)
{
    scratch_write("a.mtl", mtl);
    return with_corners("mtllib a.mtl # materials\nusemtl paint\nf 1 2 3\n");
}

static const char *color_of(const loaded *result)
{
    mesh_of(result, 0);
    const float *color = result->model->parts.items[0].material.color;
    return formatted("%.2f %.2f %.2f %.2f", color[0], color[1], color[2], color[3]);
}

Test(obj, faults_name_their_line_whatever_ends_it)
{
    const char *const faults[][2] = {
        {"\r\n\rf 1 2 4\n", "line 6: index 4 is out of range for the file's 3 vertices"},
        {"f 1 \\\r\n 2 -4\n", "line 5: '-4' is no corner"},
        {"f 1 2 0\n", "line 4: '0'"},
        {"f 1 2 99999999999\n", "line 4: '99999999999'"},
        {"l 1 2\nl 0 1\np x\n", "line 5: '0'"},
        {"f 1/1/1/1 2 3\n", "line 4: '1/1/1/1'"},
        {"v 1 two 3\n", "line 4: 'two' is not a number"},
        {"v 1 2 three\n", "line 4: 'three' is not a number"},
        {"vn 1 0\n", "line 4: vn needs 3 numbers, but has 2"},
        {"v 1 2 3 0\n", "line 4: a vertex's w is 0"},
        {"v nan 0 0\nf 1 2 4\n", "line 5: vertex 4 is not finite"},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        assert_contains(with_corners(faults[i][0])->error.message, faults[i][1]);
}

Test(obj, flaws_that_cannot_show_are_passed_over)
{
    const char *const texts[] = {"l 0 1\np 1 x\nf 1 2 3\nl -9 1\n", "f 1/-1/-1 2/-1/-1 3//-1\n",
                                 "f 1/// 2/ 3//\n", "v \nf 1 2 -1\f\n"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        const loaded *result = with_corners(texts[i]);
        cr_assert_str_eq(values_of(result, 0, "position"), "0 0 0 1 0 0 0 1 0");
        cr_assert_eq(mesh_of(result, 0)->attribute_count, 1);
        cr_assert_str_empty(warnings_of(result));
    }
    assert_contains(warnings_of(with_corners("vt 0 0\nf 1/1 2/1 3/-2\n")), "out of range");
}

Test(obj, a_cloud_leaves_out_what_its_scanner_did_not_see)
{
    const char *text = "v nan nan nan\nv 1 2 3\nv 0 inf 0\nv 4 5 6\n";
    cr_assert_str_eq(values_of(load_text(text, (rg_model_options){.recenter = true}), 0, "position"),
                     "0 0 0 3 3 3");
}

Test(obj, spellings_of_nan_become_zero_in_normals_and_texture_coordinates)
{
    const loaded *result =
        with_corners("vt 1.#QNAN 0.25\nvn -1.#IND00 -nan(ind) NaN\nvn 0 0 2\nf 1/1/1 2/1/2 3/1/-1\n");
    cr_assert_str_eq(values_of(result, 0, "normal"), "0 0 0 0 0 1 0 0 1");
    cr_assert_str_eq(values_of(result, 0, "uv"), "0 0.75 0 0.75 0 0.75");
}

Test(obj, colors_may_be_bytes_or_missing)
{
    cr_assert_str_eq(values_of(with_corners("v 0 0 0 255 51 0\np 1 4\n"), 0, "color"), "1 1 1 1 1 0.2 0 1");
    cr_assert_str_eq(values_of(with_corners("v 0 0 0 2 0.5 0\np 4\n"), 0, "color"), "2 0.5 0 1");
}

Test(obj, lines_and_points_are_drawn_alone_or_when_asked_for)
{
    cr_assert_str_eq(indices_of(with_corners("l 1 2 3\n"), 0), "0 1 1 2");
    cr_assert_eq(mesh_of(with_corners(""), 0)->topology, RG_TOPOLOGY_POINTS);
    cr_assert_eq(with_corners("l 1 2\nf 1 2 3\np 1\n")->model->parts.count, 1);
    const loaded *all = try_to_load("a.obj", (rg_model_options){.lines = RG_LINES_DRAWN});
    cr_assert_eq(mesh_of(all, 1)->topology, RG_TOPOLOGY_LINES);
    cr_assert_eq(mesh_of(all, 2)->topology, RG_TOPOLOGY_POINTS);
}

Test(obj, recentering_keeps_the_digits_of_a_survey)
{
    const char *text = "v 5000000.01 4e6 0\nv 5000000.03 4000000.125 0\nl 1 2\n";
    cr_assert_str_eq(values_of(load_text(text, (rg_model_options){.recenter = true}), 0, "position"),
                     "0 0 0 0.02 0.125 0");
}

/* Corners on a small grid often lie on diagonals. Around a point they make a polygon that is simple. */
Test(obj, the_triangles_of_a_simple_polygon_have_its_area)
{
    static const int directions[8][2] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                         {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    uint32_t seed = 1;
    const char *text = "";
    int areas[200] = {0};
    for (size_t i = 0; i < 200; i++) {
        int x[8], y[8];
        const char *face = formatted("o %zu\n", i);
        for (size_t k = 0; k < 8; k++) {
            seed = seed * 1664525 + 1013904223;
            x[k] = directions[k][0] * (int)(1 + (seed >> 30));
            y[k] = directions[k][1] * (int)(1 + (seed >> 30));
            face = formatted("%sv %d %d 0\n", face, x[k], y[k]);
        }
        for (size_t k = 0; k < 8; k++)
            areas[i] += x[k] * y[(k + 1) % 8] - y[k] * x[(k + 1) % 8];
        text = formatted("%s%sf -8 -7 -6 -5 -4 -3 -2 -1\n", text, face);
    }
    const loaded *result = load_text(text, (rg_model_options){0});
    for (size_t i = 0; i < 200; i++) {
        const rg_mesh_desc *mesh = mesh_of(result, i);
        float area = 0;
        for (size_t k = 0; k < mesh->index_count; k += 3) {
            const float *values = mesh->attributes[0].values, *a = &values[3 * (size_t)mesh->indices[k]];
            const float *b = &values[3 * (size_t)mesh->indices[k + 1]],
                        *c = &values[3 * (size_t)mesh->indices[k + 2]];
            area += fabsf((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]));
        }
        cr_assert_eq(area, (float)areas[i], "polygon %zu", i);
    }
}

/* The budget is a quarter of what testing each corner against each ear would take. */
Test(obj, a_large_face_takes_less_than_quadratic_work)
{
    enum { CORNERS_OF_FACE = 6000 };
    FILE *out = fopen(scratch_path("a.obj"), "w");
    cr_assert_not_null(out);
    for (int i = 0; i < CORNERS_OF_FACE; i++) {
        double angle = 2 * M_PI * i / CORNERS_OF_FACE, radius = 1000 + i % 3;
        fprintf(out, "v %.3f %.3f 0\n", radius * cos(angle), radius * sin(angle));
    }
    fputc('f', out);
    for (int i = 1; i <= CORNERS_OF_FACE; i++)
        fprintf(out, " %d", i);
    cr_assert_eq(fclose(out), 0);
    uint32_t limit = CORNERS_OF_FACE * CORNERS_OF_FACE / 4 / RG_MODEL_STEPS_PER_SIZE;
    const loaded *result = try_to_load("a.obj", (rg_model_options){.size_limit = limit});
    cr_assert_eq(mesh_of(result, 0)->index_count, 3 * (CORNERS_OF_FACE - 2));
}

Test(obj, sizes_are_limited)
{
    const char *corners = " 1";
    for (int i = 0; i < 17; i++)
        corners = formatted("%s%s", corners, corners);
    assert_contains(with_corners(formatted("f 1%s\n", corners))->error.message, "limit of 131072");
    cr_assert_not_null(load_text(CORNERS, (rg_model_options){.size_limit = 3})->model);
    assert_contains(load_text(CORNERS, (rg_model_options){.size_limit = 2})->error.message, "limit of 2");
}

Test(mtl, a_file_that_holds_no_materials_says_why)
{
    assert_contains(with_material("")->error.message, "a.mtl: not an MTL file: it is empty");
    assert_contains(with_material("\xef\xbb\xbf\r\n")->error.message, "a.mtl: it is empty");
    assert_contains(with_material("# none\n")->error.message, "a.mtl is empty of materials");
    assert_contains(with_material("version https://git-lfs.github.com/spec/v1\n")->error.message, "Git LFS");
    assert_contains(with_material("newmtl paint\nKd red\n")->error.message, "a.mtl:2: 'red' is not a number");
    const char *const wide[] = {"\xff\xfen\0e\0", "n\0e\0w\0", "\0n\0e\0w"};
    for (size_t i = 0; i < 3; i++) {
        scratch_write_bytes("a.mtl", wide[i], 6);
        assert_contains(try_to_load("a.obj", (rg_model_options){0})->error.message, "UTF-16");
    }
    assert_contains(warnings_of(with_corners("usemtl paint\nf 1 2 3\n")), "no mtllib");
}

Test(mtl, colors_and_opacities_in_each_form)
{
    const char *const forms[][2] = {
        {"Kd xyz 0.4124 0.2126 0.0193", "1.00 0.00 0.00 1.00"},
        {"Kd xyz 0.5", "0.60 0.47 0.45 1.00"},
        {"d -halo 0.25", "1.00 1.00 1.00 0.25"},
        {"Tr 0.25", "1.00 1.00 1.00 0.75"},
        {"d 0.75\rTr 0.25", "1.00 1.00 1.00 0.75"},
        {"d 0.25\rTr 0.25", "1.00 1.00 1.00 0.25"},
        {"Tr 1\rd 1", "1.00 1.00 1.00 1.00"},
        {"d 0", "1.00 1.00 1.00 0.00"},
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        const loaded *result = with_material(formatted("NEWMTL Paint # the only one\r%s", forms[i][0]));
        cr_assert_str_eq(color_of(result), forms[i][1]);
        cr_assert_str_empty(warnings_of(result));
    }
    assert_contains(warnings_of(with_material("newmtl paint\nTr 1\n")),
                    "makes the material 'paint' invisible");
    assert_contains(warnings_of(with_material("newmtl paint\nKd spectral a.rfl\n")), "spectral");
    assert_contains(with_material("newmtl paint\nKd nan\n")->error.message, "material 'paint' is not finite");
}

Test(mtl, a_texture_is_found_beside_it_under_the_names_that_exporters_write)
{
    scratch_write_bytes("a b.tga", "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x18\0\3\2\1", 21);
    const char *const names[] = {"\"a b.tga\"", "C:\\Users\\me\\a b.tga", "/no/such/folder/a b.tga",
                                 "a b.tga # colour"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const loaded *result = with_material(formatted("newmtl paint\nmap_Kd -bm 1 %s\n", names[i]));
        cr_assert_not_null(result->model, "%s", result->error.message);
        cr_assert_arr_eq(result->frame->textures[0].texels, "\1\2\3\xff", 4);
        cr_assert_str_empty(warnings_of(result));
    }
    assert_contains(warnings_of(with_material("newmtl paint\nKd 0 0 0\nmap_Kd a b.tga\n")), "'paint' black");
}
