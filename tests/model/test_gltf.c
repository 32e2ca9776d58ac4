/* glTF's accessors, skins, morph targets and animations, against numbers worked out by hand. */
#include "model/loading.h"

#include <stdlib.h>

/* The document being written. Its JSON has ' for ". */
static struct {
    uint8_t bytes[4096];
    size_t size;
    int count;
    const char *views, *accessors;
} file = {.views = "", .accessors = ""};

static int add_bytes(const void *bytes, size_t size, const char *view_keys, const char *keys)
{
    const char *comma = file.count ? "," : "";
    memcpy(file.bytes + file.size, bytes, size);
    file.views = formatted("%s%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu%s}", file.views, comma,
                           file.size, size, view_keys);
    file.accessors = formatted("%s%s{%s}", file.accessors, comma, keys);
    file.size += (size + 3) / 4 * 4;
    return file.count++;
}

static int add_accessor(int component, const char *type, const char *more, const void *bytes, size_t size,
                        size_t numbers)
{
    size_t width = type[0] == 'S' ? 1 : type[0] == 'M' ? 16 : (size_t)(type[3] - '0');
    return add_bytes(bytes, size, "",
                     formatted("'bufferView':%d,'componentType':%d,'type':'%s','count':%zu%s", file.count,
                               component, type, numbers / width, more));
}

#define ADD(c_type, component, type, more, ...)                                                              \
    add_accessor(component, type, more, (c_type[]){__VA_ARGS__}, sizeof((c_type[]){__VA_ARGS__}),            \
                 sizeof((c_type[]){__VA_ARGS__}) / sizeof(c_type))
#define FLOATS(type, ...) ADD(float, 5126, type, "", __VA_ARGS__)
#define BYTES(type, ...) ADD(uint8_t, 5121, type, "", __VA_ARGS__)

static const char NORMALIZED[] = ",'normalized':true";

/* Node 0 is the scene, and mesh 0 has the primitives. */
static const char *save(const char *primitives, const char *nodes, const char *more)
{
    char *text = strdup(formatted(
        "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[%s],'meshes':[{'primitives':[%s]}],"
        "'accessors':[%s],'bufferViews':[%s],'buffers':[{'uri':'a.bin','byteLength':%zu}]%s}",
        nodes, primitives, file.accessors, file.views, file.size, more));
    for (char *at = text; (at = strchr(at, '\''));)
        *at = '"';
    scratch_write("a.gltf", text);
    scratch_write_bytes("a.bin", file.bytes, file.size);
    free(text);
    return "a.gltf";
}

static const char *points(int accessor)
{
    return save(formatted("{'mode':0,'attributes':{'POSITION':%d}}", accessor), "{'mesh':0}", "");
}

static const char *positions(const char *model)
{
    return values_of(load(model), 0, "position");
}

static void expect_refusal(const char *model, const char *cause)
{
    const loaded *result = try_to_load(model, (rg_model_options){0});
    cr_assert_null(result->model, "%s", cause);
    assert_contains(result->error.message, cause);
}

Test(accessors, every_component_type_plain_and_normalized)
{
    cr_assert_str_eq(positions(points(ADD(int8_t, 5120, "VEC3", "", -128, 127, 5))), "-128 127 5");
    cr_assert_str_eq(positions(points(ADD(int8_t, 5120, "VEC3", NORMALIZED, -128, 127, -64))),
                     "-1 1 -0.5039");
    cr_assert_str_eq(positions(points(ADD(uint8_t, 5121, "VEC3", NORMALIZED, 0, 255, 51))), "0 1 0.2");
    cr_assert_str_eq(positions(points(ADD(int16_t, 5122, "VEC3", "", -300, 300, 0))), "-300 300 0");
    cr_assert_str_eq(positions(points(ADD(int16_t, 5122, "VEC3", NORMALIZED, -32768, 32767, 8192))),
                     "-1 1 0.25");
    cr_assert_str_eq(positions(points(ADD(uint16_t, 5123, "VEC3", NORMALIZED, 65535, 13107, 0))), "1 0.2 0");
    cr_assert_str_eq(positions(points(ADD(uint32_t, 5125, "VEC3", "", 70000, 1, 2))), "70000 1 2");
}

Test(accessors, sparse_values_go_over_a_stride_or_over_zeros)
{
    int places = BYTES("SCALAR", 1, 2), values = BYTES("VEC3", 7, 8, 9, 4, 5, 6);
    const char *keys = formatted("'componentType':5121,'type':'VEC3','count':3,'sparse':{'count':1,"
                                 "'indices':{'bufferView':%d,'byteOffset':1,'componentType':5121},'values':{'"
                                 "bufferView':%d,'byteOffset':3}}",
                                 places, values);
    const uint8_t bytes[] = {99, 1, 2, 3, 99, 1, 1, 1, 99, 2, 2, 2};
    int strided = add_bytes(bytes, sizeof bytes, ",'byteStride':4",
                            formatted("'bufferView':2,'byteOffset':1,%s", keys));
    cr_assert_str_eq(positions(points(strided)), "1 2 3 1 1 1 4 5 6");
    cr_assert_str_eq(positions(points(add_bytes("", 0, "", keys))), "0 0 0 0 0 0 4 5 6");
    expect_refusal(points(add_bytes("", 0, "", replaced(keys, "'count':3", "'count':2"))),
                   "sparse: index 2 is out of range");
}

Test(accessors, faults_are_named)
{
    const char *const faults[][3] = {
        {"'count':1", "'count':2", "2 elements need 24 bytes"},
        {"'count':1", "'count':1.5", "\"count\" must be a whole number"},
        {"'count':1", "'count':1,'byteOffset':16", "starts at byte 16"},
        {"5126", "5124", "componentType 5124"},
        {"VEC3", "VEC5", "\"VEC5\""},
        {"VEC3", "VEC2", "POSITION needs 3 numbers"},
        {"'bufferView':0", "'bufferView':99", "\"bufferViews\" has no such entry"},
        {"'bufferView':0,'count':1", "'count':1048577",
         "elements without a buffer view are past the limit of 1048576"},
    };
    const char *keys = "'bufferView':0,'count':1,'componentType':5126,'type':'VEC3'";
    FLOATS("VEC3", 1, 2, 3);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        expect_refusal(points(add_bytes("", 0, "", replaced(keys, faults[i][0], faults[i][1]))),
                       faults[i][2]);
    points(0);
    scratch_write("a.bin", "short");
    expect_refusal("a.gltf", "cut short at 5");
    scratch_write("a.bin", "version https://git-lfs.github.com/spec/v1\n");
    expect_refusal("a.gltf", "a.bin: not a glTF buffer but a Git LFS pointer");
}

Test(accessors, the_numbers_in_all_are_limited)
{
    const char *model = points(add_bytes("", 0, "", "'count':60,'componentType':5126,'type':'VEC3'"));
    assert_contains(try_to_load(model, (rg_model_options){.size_limit = 10})->error.message, "limit of 160");
}

Test(accessors, data_uris_in_each_spelling)
{
    const char *text = scratch_read(points(BYTES("VEC3", 251, 255, 65)), NULL);
    const char *const uris[] = {"data:application/gltf-buffer;base64,+/9BAA==", "DATA:;BASE64,-_9BAA",
                                "data:;base64,%2B/9B", "data:,%fb%FFA"};
    for (size_t i = 0; i < sizeof uris / sizeof *uris; i++)
        cr_assert_str_eq(positions(scratch_write("b.gltf", replaced(text, "a.bin", uris[i]))), "251 255 65");
    expect_refusal(scratch_write("b.gltf", replaced(text, "a.bin", "data:;base64,AA*A")), "character 3");
}

Test(primitives, each_mode_becomes_a_list)
{
    const char *const lists[] = {"0 1 2 3", "0 1 2 3",     "0 1 1 2 2 3 3 0", "0 1 1 2 2 3",
                                 "0 1 2",   "0 1 2 2 1 3", "0 1 2 0 2 3"};
    FLOATS("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0);
    for (int mode = 0; mode < 7; mode++) {
        const char *model =
            save(formatted("{'mode':%d,'attributes':{'POSITION':0}}", mode), "{'mesh':0}", "");
        cr_assert_str_eq(indices_of(load(model), 0), lists[mode]);
        cr_assert_eq(try_to_load(model, (rg_model_options){.lines = RG_LINES_LEFT_OUT})->model != NULL,
                     mode >= 4);
    }
    BYTES("SCALAR", 0, 1, 2, 255, 1, 2, 3);
    const loaded *restarted =
        load(save("{'mode':5,'attributes':{'POSITION':0},'indices':1}", "{'mesh':0}", ""));
    cr_assert_str_eq(indices_of(restarted, 0), "0 1 2 1 2 3");
    assert_contains(warnings_of(restarted), "out of range");
}

Test(primitives, null_and_an_attribute_of_minus_one_mean_none)
{
    FLOATS("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    const loaded *result = load(save("{'mode':null,'material':null,'attributes':{'POSITION':0,'NORMAL':-1}}",
                                     "{'mesh':0,'children':null}", ""));
    cr_assert_eq(mesh_of(result, 0)->topology, RG_TOPOLOGY_TRIANGLES);
    cr_assert_eq(mesh_of(result, 0)->attribute_count, 1);
}

Test(primitives, vertices_that_many_share_are_not_copied_for_each)
{
    uint8_t corners[3 * 600];
    for (size_t i = 0; i < sizeof corners; i++)
        corners[i] = (uint8_t)(i / 3);
    add_accessor(5121, "VEC3", "", corners, sizeof corners, sizeof corners);
    BYTES("SCALAR", 9, 200, 7);
    const char *one = "{'attributes':{'POSITION':0},'indices':1}";
    const char *model = save(formatted("%s,%s", one, one), "{'mesh':0}", "");
    cr_assert_str_eq(indices_of(load(model), 1), "9 200 7");
    const loaded *small = try_to_load(model, (rg_model_options){.size_limit = 1000});
    cr_assert_str_eq(indices_of(small, 1), "1 2 0");
    cr_assert_str_eq(values_of(small, 1, "position"), "7 7 7 9 9 9 200 200 200");
}

Test(primitives, instances_are_placed_inside_their_node_and_keep_their_fronts)
{
    FLOATS("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    FLOATS("VEC3", 0, 0, 1, 5, 0, 0);
    ADD(int8_t, 5120, "VEC4", NORMALIZED, 0, 0, 90, 90, 0, 0, 0, 127);
    FLOATS("VEC3", 1, 1, 1, -1, 1, 1);
    const char *node = "{'mesh':0,'scale':[2,2,2],'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'"
                       "TRANSLATION':1,'ROTATION':2,'SCALE':3}}}}";
    const loaded *solid = load(save("{'attributes':{'POSITION':0}}", node, ""));
    cr_assert_str_eq(values_of(solid, 0, "position"), "0 0 2 0 2 2 -2 0 2 10 0 0 8 0 0 10 2 0");
    cr_assert_str_eq(indices_of(solid, 0), "0 1 2 4 3 5");
    const char *blended =
        save("{'attributes':{'POSITION':0},'material':0}", node, ",'materials':[{'alphaMode':'BLEND'}]");
    cr_assert_eq(load(blended)->model->parts.count, 2);
    expect_refusal(save("{'attributes':{'POSITION':0}}", replaced(node, "'SCALE':3", "'SCALE':0"), ""),
                   "SCALE has 3 values for 2 instances");
}

Test(primitives, work_is_limited_even_where_nothing_comes_of_it)
{
    const char *primitives = "{}";
    for (int i = 0; i < 12; i++)
        primitives = formatted("%s,{}", primitives);
    const loaded *result =
        try_to_load(save(primitives, "{'mesh':0}", ""), (rg_model_options){.size_limit = 100});
    assert_contains(result->error.message, "limit of 12800 steps");
}

Test(extensions, are_warned_of_if_they_could_show)
{
    FLOATS("VEC3", 1, 2, 3);
    const char *point = "{'mode':0,'attributes':{'POSITION':0}}";
    const loaded *result = load(save(point, "{'mesh':0}",
                                     ",'extensionsUsed':['KHR_xmp_json_ld','KHR_materials_sheen','KHR_"
                                     "materials_transmission','KHR_mesh_quantization']"));
    cr_assert_str_eq(strstr(warnings_of(result), "a.gltf: "),
                     "a.gltf: the extension KHR_materials_transmission is ignored, so the picture may not be "
                     "as intended\n");
    rg_model_warn_of_lighting(result->model);
    assert_contains(warnings_of(result), "the lighting ignores KHR_materials_sheen\n");
    result = load(save(replaced(point, "'mode'", "'material':0,'mode'"), "{'mesh':0}",
                       ",'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[0,0,0,1]},'emissiveTexture'"
                       ":{'index':0}}]"));
    cr_assert_str_empty(warnings_of(result));
    rg_model_warn_of_lighting(result->model);
    assert_contains(warnings_of(result), "the lighting ignores the emissive textures");
    const char *nodes = "{'mesh':0,'children':[1]},{'mesh':0,'children':[2],'extensions':{'KHR_node_"
                        "visibility':{'visible':false}}},{'mesh':0}";
    cr_assert_eq(load(save(point, nodes, ""))->model->parts.count, 1);
}

Test(deforming, targets_add_by_the_nodes_weights_to_each_attribute)
{
    FLOATS("VEC3", 1, 0, 0);
    FLOATS("VEC3", 0, 2, 0);
    FLOATS("VEC3", 0, 0, 4);
    const char *primitive = "{'mode':0,'attributes':{'POSITION':0,'NORMAL':0,'COLOR_0':0},'targets':[{'"
                            "POSITION':1,'NORMAL':1},{'POSITION':2,'COLOR_0':2}]}";
    const loaded *result =
        load(save(primitive, "{'mesh':0,'weights':[-0.375,0.25],'translation':[1,0,0]}", ""));
    cr_assert_str_eq(values_of(result, 0, "position"), "2 -0.75 1");
    cr_assert_str_eq(values_of(result, 0, "normal"), "0.8 -0.6 0");
    cr_assert_str_eq(values_of(result, 0, "color"), "1 0 1 1");
}

Test(deforming, a_skin_blends_its_joints_and_ignores_its_own_node)
{
    FLOATS("VEC3", 1, 0, 0);
    BYTES("VEC4", 0, 9, 9, 9);
    BYTES("VEC4", 100, 0, 0, 0);
    BYTES("VEC4", 1, 0, 0, 0);
    FLOATS("MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 2, 0,
           0, 1);
    const char *primitive = "{'mode':0,'attributes':{'POSITION':0,'NORMAL':0,'JOINTS_0':1,'WEIGHTS_0':2,'"
                            "JOINTS_1':3,'WEIGHTS_1':2}}";
    const char *nodes =
        "{'mesh':0,'skin':0,'scale':[9,9,9]},{'translation':[0,0,4],'children':[2]},{'rotation':[0,0,1,1]}";
    const char *skin = ",'skins':[{'joints':[1,2],'inverseBindMatrices':4}]";
    /* Half of (1, 0, 4), and half of (0, 3, 4). */
    const loaded *result = load(save(primitive, nodes, skin));
    cr_assert_str_eq(values_of(result, 0, "position"), "0.5 1.5 4");
    cr_assert_str_eq(values_of(result, 0, "normal"), "0.7071 0.7071 0");
    expect_refusal(save(primitive, nodes, replaced(skin, "1,2", "1")), "uses joint 1, but its skin has 1");
    expect_refusal(save(primitive, nodes, replaced(skin, "1,2", "1,2,0")),
                   "2 inverse bind matrices for 3 joints");
}

Test(deforming, a_mesh_in_its_bind_pose_keeps_its_bits)
{
    const float point[3] = {0.1F, 0.2F, 0.3F};
    FLOATS("VEC3", point[0], point[1], point[2]);
    BYTES("VEC4", 0, 0, 0, 0);
    FLOATS("VEC4", 1, 0, 0, 0);
    FLOATS("MAT4", 0.333333F, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -7.1F, 0, 1);
    const char *primitive = "{'mode':0,'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}}";
    const char *nodes = "{'mesh':0,'skin':0},{'translation':[0,7.1,0],'scale':[3,1,1]}";
    const char *skin = ",'skins':[{'joints':[1],'inverseBindMatrices':3}]";
    cr_assert_arr_eq(mesh_of(load(save(primitive, nodes, skin)), 0)->attributes[0].values, point,
                     sizeof point);
    cr_assert_str_eq(positions(save(primitive, replaced(nodes, "7.1", "7.101"), skin)), "0.1 0.201 0.3");
    cr_assert_str_eq(positions(save(primitive, replaced(nodes, "[3,", "[3.003,"), skin)), "0.1001 0.2 0.3");
}

static const char *animation(const char *path, const char *interpolation, int output)
{
    return formatted("{'samplers':[{'input':1,'output':%d,'interpolation':'%s'}],'channels':[{'sampler':0,'"
                     "target':{'node':0,'path':'%s'}}]}",
                     output, interpolation, path);
}

/* Where the point (1, 0, 0) goes, with keys at 1 s and 3 s. */
static const char *posed(const char *node, const char *animations, uint32_t choice, double time)
{
    const char *primitive = "{'mode':0,'attributes':{'POSITION':0},'targets':[{'POSITION':0}]}";
    loaded result = *load(save(primitive, node, formatted(",'animations':[%s]", animations)));
    result.model = rg_model_pose(result.model, choice, time, result.frame, &result.error);
    const char *text =
        result.model ? values_of(&result, 0, "position") : formatted("%s", result.error.message);
    rg_model_destroy(result.model);
    return text;
}

static const char *moved(const char *path, const char *interpolation, int output, double time)
{
    return posed("{'mesh':0}", animation(path, interpolation, output), 0, time);
}

static void add_point_and_times(void)
{
    FLOATS("VEC3", 1, 0, 0);
    FLOATS("SCALAR", 1, 3);
}

Test(animation, steps_and_lines_hold_their_ends, .init = add_point_and_times)
{
    int values = FLOATS("VEC3", 0, 4, 0, 0, 8, 0);
    cr_assert_str_eq(moved("translation", "LINEAR", values, -5), "1 4 0");
    cr_assert_str_eq(moved("translation", "LINEAR", values, 1.5), "1 5 0");
    cr_assert_str_eq(moved("translation", "LINEAR", values, 9), "1 8 0");
    cr_assert_str_eq(moved("translation", "STEP", values, 2.999), "1 4 0");
    cr_assert_str_eq(moved("translation", "STEP", values, 3), "1 8 0");
    cr_assert_str_eq(moved("weights", "LINEAR", ADD(uint8_t, 5121, "SCALAR", NORMALIZED, 0, 255), 2),
                     "1.5 0 0");
    assert_contains(moved("rotation", "LINEAR", values, 2), "animation 1 '': a rotation needs 4 numbers");
    assert_contains(moved("scale", "SMOOTH", values, 2), "\"SMOOTH\"");
}

Test(animation, turns_are_steady_and_take_the_shorter_way, .init = add_point_and_times)
{
    /* A quarter of the way to 120 degrees. */
    cr_assert_str_eq(moved("rotation", "LINEAR", FLOATS("VEC4", 0, 0, 0, 1, 0, 0, 0.8660254F, 0.5F), 1.5),
                     "0.866 0.5 0");
    cr_assert_str_eq(moved("rotation", "LINEAR", FLOATS("VEC4", 0, 0, 0, 1, 0, 0, -0.8660254F, -0.5F), 1.5),
                     "0.866 0.5 0");
    cr_assert_str_eq(moved("rotation", "LINEAR", FLOATS("VEC4", 0, 0, 1, 0, 0, 0, -1, 0), 2), "-1 0 0");
}

Test(animation, a_splines_tangents_count_for_each_second, .init = add_point_and_times)
{
    /* At t = 1/4 of 2 s, the two values weigh 27/32 and 5/32, and the tangents 9/32 and -3/32. */
    int keys = FLOATS("VEC3", 99, 99, 99, 0, 32, 0, 32, 0, 0, 0, 0, 32, 0, 64, 0, 99, 99, 99);
    cr_assert_str_eq(moved("translation", "CUBICSPLINE", keys, 1.5), "10 37 -3");
    cr_assert_str_eq(moved("translation", "CUBICSPLINE", keys, 3), "1 64 0");
}

Test(animation, those_that_share_no_node_play_together, .init = add_point_and_times)
{
    int values = FLOATS("VEC3", 3, 3, 3, 3, 3, 3);
    const char *all = formatted("%s,%s,%s", animation("translation", "STEP", values),
                                animation("scale", "STEP", values), animation("weights", "STEP", 1));
    cr_assert_str_eq(posed("{'mesh':0}", all, RG_USUAL_ANIMATIONS, 0), "5 3 3");
    cr_assert_str_eq(posed("{'mesh':0}", all, 1, 0), "3 0 0");
    cr_assert_str_eq(posed("{'mesh':0,'matrix':[0,2,0,0,2,0,0,0,0,0,2,0,7,7,7,1]}", all, 0, 0), "3 5 3");
}

Test(draco, primitives_that_share_accessors_keep_their_own_data)
{
    const char *text = scratch_read(repository_path("cases/model/_assets/draco.gltf"), NULL);
    const char *buffer = strstr(text, "{\"byteLength\": 277, \"uri\"");
    buffer = formatted("%.*s", (int)strcspn(buffer, "]"), buffer);
    /* Positions are stored as plain floats, of which this makes one 1 a 2. */
    text = replaced(text, buffer, formatted("%s,%s", buffer, replaced(buffer, "AAAIA/AAC", "AAAABAAAC")));
    text = replaced(text, "277}]", "277},{\"buffer\":1,\"byteLength\":277}]");
    text = replaced(text, "}}}}]",
                    "}}}},{\"attributes\":{\"POSITION\":0},\"indices\":5,\"extensions\":{"
                    "\"KHR_draco_mesh_compression\":{\"bufferView\":1,\"attributes\":{\"POSITION\":0}}}}]");
    const loaded *result = load(scratch_write("a.gltf", replaced(text, ", \"skin\": 0", "")));
    cr_assert_null(strchr(values_of(result, 0, "position"), '2'));
    cr_assert_not_null(strchr(values_of(result, 1, "position"), '2'));
}

Test(draco, a_mesh_too_large_for_assimp_takes_its_fallback_or_says_so)
{
    static uint8_t zeros[3 * 65537];
    FLOATS("SCALAR", 0);
    const char *primitive =
        "{'mode':0,'attributes':{'POSITION':1},'extensions':{'KHR_draco_mesh_compression':{"
        "'bufferView':0,'attributes':{'POSITION':0}}}}";
    add_bytes("", 0, "", "'bufferView':1,'componentType':5121,'type':'VEC3','count':65537");
    const char *text = scratch_read(save(primitive, "{'mesh':0}", ""), NULL);
    text = replaced(text, "\"byteOffset\":4,\"byteLength\":0", formatted("\"byteLength\":%zu", sizeof zeros));
    scratch_write_bytes("a.bin", zeros, sizeof zeros);
    cr_assert_eq(mesh_of(load(scratch_write("a.gltf", text)), 0)->vertex_count, 65537);
    expect_refusal(scratch_write("a.gltf", replaced(text, "\"bufferView\":1,", "")), "at most 65536");
}
