/* What drawing a loaded model needs beyond its parts. */
#include "model/model.h"
#include "model/vector.h"

#include <stdlib.h>
#include <string.h>

static int by_turn(const void *first, const void *second)
{
    const rg_model_turn *a = first;
    const rg_model_turn *b = second;
    if (a->blended != b->blended)
        return a->blended - b->blended;
    if (a->distance != b->distance)
        return a->distance > b->distance ? -1 : 1;
    return (a->part > b->part) - (a->part < b->part);
}

void rg_model_order(const rg_model *model, const rg_matrix *transform, rg_model_turn *turns)
{
    for (uint32_t i = 0; i < model->parts.count; i++) {
        const rg_model_part *part = &model->parts.items[i];
        double clip[4];
        rg_matrix_apply(transform, (double[]){part->center[0], part->center[1], part->center[2], 1}, clip);
        bool blended = part->material.alpha_mode == RG_ALPHA_BLEND;
        /* Before the division by w, z grows with distance under both kinds of projection. */
        turns[i] = (rg_model_turn){.part = i, .blended = blended, .distance = blended ? clip[2] : 0};
    }
    qsort(turns, model->parts.count, sizeof *turns, by_turn);
}

enum { POSITION, NORMAL, UV, COLOR, ATTRIBUTE_COUNT, FLOATS_PER_VERTEX = 3 + 3 + 2 + 4 };

static const rg_attribute shader_attributes[ATTRIBUTE_COUNT] = {
    {{"position"}, 3, NULL}, {{"normal"}, 3, NULL}, {{"uv"}, 2, NULL}, {{"color"}, 4, NULL}};

/* Copies vertex order[i], or vertex i without an order, to each place i. */
static void gather(const rg_attribute *from, const uint32_t *order, size_t count, float *values)
{
    for (size_t i = 0; from && i < count; i++)
        memcpy(&values[i * from->components], &from->values[(order ? order[i] : i) * from->components],
               from->components * sizeof *values);
}

static bool is_zero(const float *normal)
{
    return normal[0] == 0 && normal[1] == 0 && normal[2] == 0;
}

static bool needs_flat_normals(const rg_mesh_desc *mesh, bool lighting)
{
    const rg_attribute *normals = rg_mesh_attribute(mesh, "normal");
    bool lacking = !normals;
    for (size_t i = 0; lighting && !lacking && i < mesh->vertex_count; i++)
        lacking = is_zero(&normals->values[3 * i]);
    return lacking && mesh->topology == RG_TOPOLOGY_TRIANGLES;
}

/* In place of those that are zero. */
static void make_flat_normals(const float *positions, size_t count, float *normals)
{
    for (size_t i = 0; i < count; i++) {
        if (!is_zero(&normals[3 * i]))
            continue;
        const float *corners = &positions[i / 3 * 9];
        rg_vector first = rg_load_vector(corners);
        rg_vector normal = rg_cross(rg_add_scaled(rg_load_vector(corners + 3), first, -1),
                                    rg_add_scaled(rg_load_vector(corners + 6), first, -1));
        rg_store_vector(rg_normalize(normal), &normals[3 * i]);
    }
}

rg_mesh rg_model_shader_mesh(rg_model_part *part, bool lighting, rg_frame *frame, rg_error *error)
{
    rg_mesh *made = &part->shader_meshes[lighting];
    if (made->id)
        return *made;
    const rg_mesh_desc *source = &frame->meshes[part->mesh.id - 1];
    bool flat = needs_flat_normals(source, lighting);
    size_t count = flat ? source->index_count : source->vertex_count;
    float *storage = calloc(count, FLOATS_PER_VERTEX * sizeof *storage);
    if (!storage)
        return (rg_mesh){rg_fail_memory(error)};

    rg_attribute attributes[ATTRIBUTE_COUNT];
    float *values[ATTRIBUTE_COUNT];
    for (size_t i = 0; i < ATTRIBUTE_COUNT; i++) {
        attributes[i] = shader_attributes[i];
        attributes[i].values = values[i] = i ? values[i - 1] + count * attributes[i - 1].components : storage;
        gather(rg_mesh_attribute(source, attributes[i].name.text), flat ? source->indices : NULL, count,
               values[i]);
    }
    if (flat)
        make_flat_normals(values[POSITION], count, values[NORMAL]);
    bool colored = rg_mesh_attribute(source, "color") != NULL;
    for (size_t i = 0; i < 4 * count; i++)
        values[COLOR][i] = (colored ? values[COLOR][i] : 1) * part->material.color[i % 4];

    rg_mesh_desc desc = {
        .topology = source->topology,
        .vertex_count = (uint32_t)count,
        .attributes = attributes,
        .attribute_count = ATTRIBUTE_COUNT,
        .indices = flat ? NULL : source->indices,
        .index_count = flat ? 0 : source->index_count,
        .name = source->name,
    };
    *made = rg_frame_add_mesh(frame, &desc, error);
    free(storage);
    return *made;
}

static rg_value emit_base_color(rg_builder *builder, bool textured)
{
    static const char *const names[] = {"u", "v", "red", "green", "blue", "alpha"};
    rg_value in[RG_BUILTIN_VARYINGS] = {0};
    for (uint32_t i = textured ? RG_VARYING_UV : RG_VARYING_COLOR; i < RG_BUILTIN_VARYINGS; i++)
        in[i] = rg_label(builder, rg_opn(builder, RG_OP_VARYING, i, 0), names[i]);
    const rg_value *tint = &in[RG_VARYING_COLOR];
    if (!textured)
        return rg_emit(builder,
                       (rg_instruction){.op = RG_OP_PACK, .operands = {tint[0], tint[1], tint[2], tint[3]}});
    rg_value texel =
        rg_op3(builder, RG_OP_SAMPLE, in[RG_VARYING_UV], in[RG_VARYING_UV + 1], rg_float(builder, 0));
    return rg_emit(builder, (rg_instruction){.op = RG_OP_MODULATE,
                                             .operands = {texel, tint[0], tint[1], tint[2], tint[3]}});
}

/* The same program for other renderers. */
#define MASK_GLSL(base)                                                                                      \
    "#version 450\nin vec2 uv;\nin vec4 color;\nuniform sampler2D image;\nuniform float cutoff;\nout vec4 "  \
    "result;\n"                                                                                              \
    "void main() {\n  vec4 base = roundEven(clamp(" base ", 0.0, 1.0) * 255.0) * (1.0 / 255.0);\n"           \
    "  if (base.a < cutoff) discard;\n  result = vec4(base.rgb, 1.0);\n}\n"
#define MASK_INTERFACE(samplers)                                                                             \
    "{\"uniforms\":[{\"name\":\"cutoff\",\"type\":\"float\",\"rows\":1,\"columns\":1,\"count\":1,\"word\":"  \
    "0}],"                                                                                                   \
    "\"samplers\":[" samplers "]}"

rg_program rg_model_add_mask_program(rg_frame *frame, bool textured, rg_error *error)
{
    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value color = rg_label_as(builder, emit_base_color(builder, textured), RG_TYPE_COLOR, "base color");
    rg_value alpha = rg_opn(builder, RG_OP_UNPACK, 3, color);
    rg_value cutoff = rg_label(builder, rg_opn(builder, RG_OP_UNIFORM, 0, 0), "cutoff");
    rg_op1(builder, RG_OP_DISCARD, rg_op2(builder, RG_OP_FLT, alpha, cutoff));
    rg_value opaque = rg_bits(builder, 0xff000000U);
    rg_opn(builder, RG_OP_OUTPUT, RG_OUTPUT_COLOR, rg_op2(builder, RG_OP_OR, color, opaque));

    rg_program program = {0};
    rg_program_desc desc;
    if (rg_builder_finish(builder, &desc, error)) {
        desc.name = "the alpha mask of a model";
        desc.source = textured ? MASK_GLSL("color * texture(image, uv)") : MASK_GLSL("color");
        desc.interface = textured ? MASK_INTERFACE("{\"name\":\"image\",\"binding\":0}") : MASK_INTERFACE("");
        program = rg_frame_add_program(frame, &desc, error);
    }
    rg_builder_destroy(builder);
    return program;
}
