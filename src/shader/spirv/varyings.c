/* What passes between the stages. The fragment stage goes first and gives slots to the varyings that it
 * reads. */
#include "shader/spirv/lowering.h"

#include "os/text.h"
#include "shader/spirv/arithmetic.h"

#include <string.h>

/* The built-in colours: the fragment stage's input, and the vertex stage's outputs for it. */
static const struct {
    const char *input, *front, *back;
} COLORS[] = {{"gl_Color", "gl_FrontColor", "gl_BackColor"},
              {"gl_SecondaryColor", "gl_FrontSecondaryColor", "gl_BackSecondaryColor"}};

/* Other names for the varyings of the built-in stages: OpenGL's, and raylib's. */
static const char *const SYNONYMS[][2] = {{"gl_Color", "color"},
                                          {"gl_FrontColor", "color"},
                                          {"gl_TexCoord", "uv"},
                                          {"fragColor", "color"},
                                          {"fragTexCoord", "uv"}};

static bool is_built_in(const char *name)
{
    return rg_starts_with(name, "gl_");
}

static bool is_synonym(const char *name, const rg_spv_varying *varying)
{
    for (size_t i = 0; i < sizeof SYNONYMS / sizeof *SYNONYMS; i++)
        if (strcmp(SYNONYMS[i][0], name) == 0 && strcmp(SYNONYMS[i][1], varying->name) == 0)
            return true;
    return false;
}

static rg_spv_varying *add_varying(rg_lowering *low, const char *name, const rg_spv_type *type, uint32_t size)
{
    rg_spv_linker *linker = low->linker;
    if (size > RG_MAX_VARYINGS - linker->slot_count)
        rg_spv_fail(low, RG_ERROR_LIMIT,
                    "the fragment shader's inputs hold more than the limit of %d numbers", RG_MAX_VARYINGS);
    rg_spv_varying *varying = &linker->varyings[linker->varying_count++];
    *varying = (rg_spv_varying){name, type, size, linker->slot_count, low->line, 0};
    linker->slot_count += size;
    return varying;
}

void rg_spv_begin_varyings(rg_lowering *low)
{
    const bool *has_stage = low->linker->has_stage;
    if (!has_stage[RG_STAGE_VERTEX] || !has_stage[RG_STAGE_FRAGMENT]) {
        add_varying(low, "uv", NULL, RG_VARYING_COLOR - RG_VARYING_UV);
        add_varying(low, "color", NULL, RG_BUILTIN_VARYINGS - RG_VARYING_COLOR);
    }
}

static void require_built_in_shape(rg_lowering *low, rg_spv_port side, const rg_spv_varying *varying)
{
    if (!is_built_in(side.notes.name) &&
        (side.type->kind > RG_SPV_VECTOR || side.type->scalar != RG_SCALAR_FLOAT ||
         side.type->size > varying->size))
        rg_spv_fail(low, RG_ERROR_INPUT, "'%s' must be a vec%u to meet the built-in %s stage",
                    side.notes.name, varying->size, low->stage == RG_STAGE_VERTEX ? "fragment" : "vertex");
}

static rg_value interpolate(rg_lowering *low, rg_spv_port input, const rg_spv_varying *varying, uint32_t i)
{
    rg_op op = input.notes.flat || !input.cells[i].is_float ? RG_OP_VARYING_FLAT
               : input.notes.no_perspective                 ? RG_OP_VARYING_AFFINE
                                                            : RG_OP_VARYING;
    return rg_op0(low->builder, op, varying->slot + i);
}

/* Built-in inputs that the stage does not hand on are 0, 0, 0, 1. */
static void give_from_built_in_stage(rg_lowering *low, rg_spv_port input)
{
    const rg_spv_varying *varying = NULL, *varyings = low->linker->varyings;
    for (uint32_t i = 0; i < low->linker->varying_count; i++)
        if (strcmp(varyings[i].name, input.notes.name) == 0 || is_synonym(input.notes.name, &varyings[i]))
            varying = &varyings[i];
    if (varying)
        require_built_in_shape(low, input, varying);
    else if (!is_built_in(input.notes.name) || input.notes.is_built_in)
        rg_spv_fail(low, RG_ERROR_INPUT,
                    "the input '%s' needs a vertex shader: the built-in stage hands on only uv and color",
                    input.notes.name);
    for (uint32_t i = 0; i < input.type->size; i++)
        rg_spv_give(low, input, i,
                    varying && i < varying->size ? interpolate(low, input, varying, i)
                                                 : rg_float(low->builder, i % 4 == 3 ? 1 : 0));
}

void rg_spv_give_varying(rg_lowering *low, rg_spv_port input)
{
    if (!low->linker->has_stage[RG_STAGE_VERTEX]) {
        give_from_built_in_stage(low, input);
        return;
    }
    const char *name = input.notes.name;
    const rg_spv_varying *back = NULL;
    for (size_t i = 0; i < sizeof COLORS / sizeof *COLORS; i++) {
        if (strcmp(input.notes.name, COLORS[i].input) != 0)
            continue;
        name = COLORS[i].front;
        if (low->linker->is_two_sided)
            back = add_varying(low, COLORS[i].back, input.type, input.type->size);
    }
    rg_spv_varying *varying = add_varying(low, name, input.type, input.type->size);
    varying->place = input.place;
    for (uint32_t i = 0; i < input.type->size; i++) {
        rg_value value = interpolate(low, input, varying, i);
        if (back)
            value = rg_glsl_select(low->builder, rg_op1(low->builder, RG_OP_FRONT_FACING, 0), value,
                                   interpolate(low, input, back, i));
        rg_spv_give(low, input, i, value);
    }
}

static void list_output(rg_lowering *low, rg_spv_port output)
{
    if (output.notes.is_built_in && output.notes.built_in != SpvBuiltInClipDistance)
        return;
    if (output.notes.is_built_in)
        output.notes.name = "gl_ClipDistance";
    rg_spv_reserve(low, &low->outputs.items, &low->outputs.capacity, low->outputs.count + 1, sizeof output);
    low->outputs.items[low->outputs.count++] = output;
}

static const rg_spv_port *output_named(rg_lowering *low, const char *name)
{
    rg_spv_spend(low, low->outputs.count);
    for (size_t i = 0; i < low->outputs.count; i++)
        if (strcmp(low->outputs.items[i].notes.name, name) == 0)
            return &low->outputs.items[i];
    return NULL;
}

/* By location if both sides give one. Where that finds no output of the type, the name decides,
   though not in OpenGL. */
static const rg_spv_port *output_for(rg_lowering *low, const rg_spv_varying *varying)
{
    const rg_spv_port *named = output_named(low, varying->name);
    for (size_t i = 0; i < low->outputs.count; i++) {
        const rg_spv_port *output = &low->outputs.items[i];
        if (!varying->type && !named && is_built_in(output->notes.name) &&
            is_synonym(output->notes.name, varying))
            return output;
        if (varying->place && output->place == varying->place &&
            (!named || (named->place && rg_spv_same_type(low, varying->type, output->type))))
            return output;
    }
    if (low->opengl && varying->place && named && named->place)
        return NULL;
    for (size_t i = 0; !named && i < sizeof COLORS / sizeof *COLORS; i++)
        if (strcmp(varying->name, COLORS[i].back) == 0)
            return output_named(low, COLORS[i].front);
    return named;
}

static void check_output(rg_lowering *low, const rg_spv_varying *varying, const rg_spv_port *output)
{
    rg_lowering *fragment = &low->linker->stages[RG_STAGE_FRAGMENT];
    if (!varying->type) {
        if (output)
            require_built_in_shape(low, *output, varying);
    } else if (!is_built_in(varying->name)) {
        fragment->line = varying->line;
        if (!output)
            rg_spv_fail_link(fragment, "the vertex shader has no output named ", varying->name, "");
        if (!rg_spv_same_type(low, varying->type, output->type))
            rg_spv_fail_link(fragment, "", varying->name,
                             " has different types in the vertex and fragment shaders");
    }
}

/* OpenGL clamps the built-in colours. */
static void output_varying(rg_lowering *low, const rg_spv_varying *varying)
{
    const rg_spv_port *output = output_for(low, varying);
    check_output(low, varying, output);
    bool is_white = !varying->type && varying->slot == RG_VARYING_COLOR;
    bool clamps = output && is_built_in(output->notes.name) && strstr(output->notes.name, "Color");
    for (uint32_t i = 0; i < varying->size; i++) {
        bool is_written = output && i < output->type->size;
        if (!is_written && !is_white && !varying->type)
            continue;
        rg_value value = is_written ? rg_spv_read(low, &output->cells[i]) : rg_float(low->builder, is_white);
        rg_opn(low->builder, RG_OP_OUTPUT, RG_OUTPUT_VARYING + varying->slot + i,
               clamps ? rg_glsl_clamp(low->builder, value, 0, 1) : value);
    }
    low->linker->shader->flat_color |= is_white && output && output->notes.flat;
}

void rg_spv_output_varyings(rg_lowering *low)
{
    rg_spv_for_each_port(low, SpvStorageClassOutput, list_output);
    for (uint32_t i = 0; i < low->linker->varying_count; i++)
        output_varying(low, &low->linker->varyings[i]);
}
