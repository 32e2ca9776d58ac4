/* To add a field, see docs/extending.md. Rows that are not optional are version 1: they never change. */
#include "raster/fields.h"
#include "raster/names.h"

/* These name members of RECORD, which each table defines. */
#define FIELD(key, kind, member) .name = (key), .type = RG_FIELD_##kind, .offset = offsetof(RECORD, member)
#define GUARD(member) .guard = (1 + offsetof(RECORD, member))
#define LIST(member, most, counted)                                                                          \
    .counter = (1 + offsetof(RECORD, member)), .limit = (most), .what = (counted)
#define NAMES(list, last_of_version_1) .names = (list), .version_1_names = (last_of_version_1) + 1
#define TABLE(rows)                                                                                          \
    {                                                                                                        \
        rows, sizeof(rows) / sizeof *(rows), sizeof(RECORD)                                                  \
    }

#define RECORD rg_target_desc
static const rg_field target[] = {
    {FIELD("size", WORD, width), .length = 2},
    {FIELD("format", ENUM, format), .optional = true, .names = rg_format_names},
    {FIELD("colors", WORD, colors), .optional = true, .limit = RG_MAX_COLORS, .what = "colours in a target"},
};
const rg_field_table rg_target_fields = TABLE(target);
#undef RECORD

/* The texels follow. */
#define RECORD rg_texture_desc
static const rg_field texture[] = {
    {FIELD("size", WORD, width), .length = 2},
    {FIELD("format", ENUM, format), .names = rg_format_names, .what = "texture format", .optional = true},
    {FIELD("kind", ENUM, kind), .names = rg_texture_kind_names, .what = "texture kind", .optional = true},
    {FIELD("layers", WORD, layers), .limit = RG_MAX_LAYERS, .what = "layers in a texture", .optional = true},
    {FIELD("level_count", WORD, level_count), .optional = true},
};
const rg_field_table rg_texture_fields = TABLE(texture);
#undef RECORD

#define RECORD rg_buffer_desc
static const rg_field buffer[] = {
    {FIELD("words", WORD, words), LIST(word_count, RG_MAX_BUFFER_WORDS, "words in a buffer")},
};
const rg_field_table rg_buffer_fields = TABLE(buffer);
#undef RECORD

/* The attributes, the indices and what each primitive has follow. */
#define RECORD rg_mesh_desc
static const rg_field mesh[] = {
    {FIELD("topology", ENUM, topology), NAMES(rg_topology_names, RG_TOPOLOGY_RECTANGLES)},
    {FIELD("vertex_count", WORD, vertex_count), .limit = RG_MAX_VERTICES, .what = "vertices in a mesh"},
};
const rg_field_table rg_mesh_fields = TABLE(mesh);
#undef RECORD

/* The instructions, the inputs and the texts follow. */
#define RECORD rg_program_desc
static const rg_field program[] = {
    {FIELD("stage", ENUM, stage), NAMES(rg_stage_names, RG_STAGE_FRAGMENT)},
    {FIELD("variable_count", WORD, variable_count)},
};
const rg_field_table rg_program_fields = TABLE(program);
#undef RECORD

#define RECORD rg_texture_binding
static const rg_field binding[] = {
    {FIELD("texture", ID, texture)},
    {FIELD("min_filter", ENUM, sampler.min_filter), NAMES(rg_filter_names, RG_FILTER_LINEAR)},
    {FIELD("mag_filter", ENUM, sampler.mag_filter), NAMES(rg_filter_names, RG_FILTER_LINEAR)},
    {FIELD("mipmap", ENUM, sampler.mipmap), NAMES(rg_mipmap_names, RG_MIPMAP_LINEAR)},
    {FIELD("wrap_u", ENUM, sampler.wrap_u), NAMES(rg_wrap_names, RG_WRAP_MIRROR)},
    {FIELD("wrap_v", ENUM, sampler.wrap_v), NAMES(rg_wrap_names, RG_WRAP_MIRROR)},
    {FIELD("wrap_w", ENUM, sampler.wrap_w), .names = rg_wrap_names, .what = "sampler", .optional = true},
    {FIELD("compare", ENUM, sampler.compare), .names = rg_compare_names, .what = "sampler", .optional = true},
};
static const rg_field_table binding_fields = TABLE(binding);
#undef RECORD

#define RECORD rg_blend_rule
static const rg_field blend_rule[] = {
    {FIELD("source", ENUM, source), NAMES(rg_factor_names, RG_FACTOR_ONE_MINUS_DST_ALPHA)},
    {FIELD("destination", ENUM, destination), NAMES(rg_factor_names, RG_FACTOR_ONE_MINUS_DST_ALPHA)},
    {FIELD("equation", ENUM, equation), NAMES(rg_equation_names, RG_EQUATION_MAX)},
};
static const rg_field_table blend_rule_fields = TABLE(blend_rule);
#undef RECORD

#define RECORD rg_blend
static const rg_field blend[] = {
    {FIELD("mode", ENUM, mode), NAMES(rg_blend_mode_names, RG_BLEND_FACTORS)},
    {FIELD("color", GROUP, color), .group = &blend_rule_fields},
    {FIELD("alpha", GROUP, alpha), .group = &blend_rule_fields},
    {FIELD("constant", FLOAT, constant), .optional = true, .length = 4},
};
static const rg_field_table blend_fields = TABLE(blend);
#undef RECORD

#define RECORD rg_stencil
static const rg_field stencil[] = {
    {FIELD("compare", ENUM, compare), .names = rg_compare_names},
    {FIELD("reference", BYTE, reference)},
    {FIELD("read_mask", BITS_OFF, ignore_bits)},
    {FIELD("write_mask", BITS_OFF, keep_bits)},
    {FIELD("fail", ENUM, fail), .names = rg_stencil_action_names},
    {FIELD("depth_fail", ENUM, depth_fail), .names = rg_stencil_action_names},
    {FIELD("pass", ENUM, pass), .names = rg_stencil_action_names},
};
static const rg_field_table stencil_fields = TABLE(stencil);
#undef RECORD

#define RECORD rg_depth_bias
static const rg_field depth_bias[] = {
    {FIELD("constant", FLOAT, constant)},
    {FIELD("slope", FLOAT, slope)},
};
static const rg_field_table depth_bias_fields = TABLE(depth_bias);
#undef RECORD

#define RECORD rg_draw_desc
static const rg_field draw[] = {
    {FIELD("mesh", ID, mesh)},
    {FIELD("transform", FLOAT, transform), .length = 16, GUARD(has_transform)},
    {FIELD("color", FLOAT, color), .length = 4, GUARD(has_color), .what = "colour"},
    {FIELD("vertex_program", ID, vertex_program)},
    {FIELD("fragment_program", ID, fragment_program)},
    {FIELD("uniforms", WORD, uniforms), LIST(uniform_count, RG_MAX_UNIFORM_WORDS, "uniform words in a draw")},
    {FIELD("textures", GROUP, textures), .group = &binding_fields,
     LIST(texture_count, RG_MAX_BINDINGS, "textures in a draw")},
    {FIELD("buffers", ID, buffers), LIST(buffer_count, RG_MAX_BINDINGS, "buffers in a draw")},
    {FIELD("flat_color", FLAG, flat_color)},
    {FIELD("affine", FLAG, affine)},
    {FIELD("cull", ENUM, cull), NAMES(rg_cull_names, RG_CULL_FRONT)},
    {FIELD("scissor", INT, scissor), .length = 4, GUARD(has_scissor)},
    {FIELD("alpha_test", ENUM, alpha_test), NAMES(rg_compare_names, RG_COMPARE_NEVER)},
    {FIELD("alpha_reference", BYTE, alpha_reference)},
    {FIELD("depth_test", ENUM, depth_test), NAMES(rg_compare_names, RG_COMPARE_NEVER)},
    {FIELD("keep_depth", FLAG, keep_depth), .not_in_json = true},
    {FIELD("blend", GROUP, blend), .group = &blend_fields},
    {FIELD("color_mask", KEPT, keep_color)},
    {FIELD("stencil", GROUP, stencil), .optional = true, .group = &stencil_fields},
    {FIELD("back_stencil", GROUP, back_stencil), .optional = true, .group = &stencil_fields,
     GUARD(has_back_stencil)},
    {FIELD("point_size", FLOAT, point_size), .optional = true},
    {FIELD("instances", WORD, instances), .optional = true, GUARD(has_instances), .limit = RG_MAX_INSTANCES,
     .what = "instances in a draw"},
    {FIELD("instance_attributes", ID, instance_attributes), .optional = true},
    {FIELD("viewport", INT, viewport), .optional = true, .length = 4, GUARD(has_viewport)},
    {FIELD("depth_bias", GROUP, depth_bias), .optional = true, .group = &depth_bias_fields},
};
const rg_field_table rg_draw_fields = TABLE(draw);
#undef RECORD

#define RECORD rg_clear_desc
static const rg_field clear[] = {
    {FIELD("color", COLOR, color), GUARD(has_color)},
    {FIELD("depth_bits", WORD, depth), GUARD(has_depth)},
    {FIELD("float_color", FLOAT, float_color), .optional = true, .length = 4, GUARD(has_float_color),
     .what = "colour"},
    {FIELD("stencil", BYTE, stencil), .optional = true, GUARD(has_stencil)},
    {FIELD("extra", WORD, extra), .optional = true, .length = RG_EXTRA_PLANES, GUARD(has_extra)},
};
const rg_field_table rg_clear_fields = TABLE(clear);
#undef RECORD

/* Its texture is not stored: it takes the next id. */
#define RECORD rg_snapshot_desc
static const rg_field snapshot[] = {
    {FIELD("source", ENUM, source), .optional = true, .names = rg_snapshot_source_names},
    {FIELD("number", WORD, number), .optional = true},
    {FIELD("rect", INT, rect), .optional = true, .length = 4, GUARD(has_rect)},
};
const rg_field_table rg_snapshot_fields = TABLE(snapshot);
#undef RECORD

const rg_field_table *rg_command_fields(rg_command_kind kind)
{
    switch (kind) {
    case RG_COMMAND_CLEAR: return &rg_clear_fields;
    case RG_COMMAND_DRAW: return &rg_draw_fields;
    case RG_COMMAND_SNAPSHOT: return &rg_snapshot_fields;
    }
    return NULL;
}
