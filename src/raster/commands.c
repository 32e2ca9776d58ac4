/* Validating and recording draws. */
#include "raster/bits.h"
#include "raster/draw_geometry.h"
#include "raster/fields.h"
#include "raster/frame_storage.h"
#include "raster/names.h"
#include "raster/planes.h"
#include "raster/texture_shape.h"

uint32_t rg_pack_color(const float color[4])
{
    uint32_t operands[RG_MAX_OPERANDS] = {0};
    memcpy(operands, color, 4 * sizeof *color);
    return rg_op_evaluate(RG_OP_PACK, operands, 0);
}

uint32_t rg_depth_bits(float depth)
{
    return rg_op_evaluate(RG_OP_FCLAMP, (uint32_t[RG_MAX_OPERANDS]){rg_bits_of(depth), 0, RG_FAR_DEPTH}, 0);
}

rg_command *rg_frame_begin_command(rg_frame *frame, rg_command_kind kind, rg_target target, rg_origin origin,
                                   rg_error *error)
{
    if (target.id >= frame->target_count || origin.file.id > frame->file_count) {
        rg_fail(error, RG_ERROR_INPUT, "the command names a target or file that the frame lacks");
        return NULL;
    }
    if (!rg_frame_make_room(frame, &frame->commands, &frame->storage->capacity.commands, frame->command_count,
                            sizeof *frame->commands, "draws and clears", error))
        return NULL;
    rg_command *command = &frame->commands[frame->command_count];
    *command = (rg_command){.kind = kind, .target = target, .origin = origin};
    return command;
}

/* What the table of fields cannot say. */
static bool check_state(const rg_draw_desc *draw, rg_error *error)
{
    if (draw->has_scissor && (draw->scissor.width < 0 || draw->scissor.height < 0))
        return rg_fail(error, RG_ERROR_INPUT, "the scissor has a negative size, %dx%d", draw->scissor.width,
                       draw->scissor.height);
    return true;
}

static bool check_bindings(const rg_frame *frame, const rg_draw_desc *draw, rg_error *error)
{
    for (uint32_t i = 0; i < draw->texture_count; i++)
        if (draw->textures[i].texture.id - 1 >= frame->texture_count)
            return rg_fail(error, RG_ERROR_INPUT, "the draw's texture %u is not in the frame", i);
    for (uint32_t i = 0; i < draw->buffer_count; i++)
        if (draw->buffers[i].id - 1 >= frame->buffer_count)
            return rg_fail(error, RG_ERROR_INPUT, "the draw's buffer %u is not in the frame", i);
    return true;
}

static bool supplies(uint32_t has, uint32_t needs, const char *what, rg_error *error)
{
    return has >= needs ||
           rg_fail(error, RG_ERROR_INPUT, "the program needs %u %s but gets %u", needs, what, has);
}

static bool check_samplers(const rg_frame *frame, const rg_draw_desc *draw, const rg_program_needs *needs,
                           rg_error *error)
{
    for (uint32_t i = 0; i < needs->textures; i++)
        for (rg_sampler_type type = RG_SAMPLER_2D; type <= RG_SAMPLER_SHADOW; type++)
            if (needs->sampler_types[i] >> type & 1 &&
                !rg_texture_suits(frame, &draw->textures[i], type, rg_sampler_type_names[type], error))
                return rg_fail_in(error, "the draw's texture %u", i);
    return true;
}

static bool check_program(const rg_frame *frame, const rg_draw_desc *draw, rg_program program, rg_stage stage,
                          rg_error *error)
{
    if (!program.id)
        return stage == RG_STAGE_VERTEX || !draw->texture_count ||
               rg_texture_suits(frame, draw->textures, RG_SAMPLER_2D, "a draw without a fragment shader",
                                error);
    if (program.id > frame->program_count || frame->programs[program.id - 1].stage != stage)
        return rg_fail(error, RG_ERROR_INPUT, "program %u is not a %s program of the frame", program.id,
                       stage == RG_STAGE_VERTEX ? "vertex" : "fragment");
    const rg_program_needs *needs = &frame->storage->needs[program.id - 1];
    return supplies(draw->uniform_count, needs->uniform_words, "uniform words", error) &&
           supplies(draw->texture_count, needs->textures, "textures", error) &&
           check_samplers(frame, draw, needs, error) &&
           supplies(draw->buffer_count, needs->buffers, "buffers", error) &&
           supplies(frame->meshes[draw->mesh.id - 1].words_per_primitive, needs->primitive_words,
                    "words for each primitive", error);
}

static bool check_draw(const rg_frame *frame, const rg_draw_desc *draw, rg_error *error)
{
    if (draw->mesh.id - 1 >= frame->mesh_count)
        return rg_fail(error, RG_ERROR_INPUT, "the draw's mesh is not in the frame");
    return rg_fields_check(&rg_draw_fields, draw, error) && check_state(draw, error) &&
           rg_check_draw_geometry(frame, draw, error) && check_bindings(frame, draw, error) &&
           check_program(frame, draw, draw->vertex_program, RG_STAGE_VERTEX, error) &&
           check_program(frame, draw, draw->fragment_program, RG_STAGE_FRAGMENT, error);
}

static bool check_planes(const rg_frame *frame, rg_target target, rg_program program, rg_error *error)
{
    const rg_program_needs *needs =
        program.id ? &frame->storage->needs[program.id - 1] : &(rg_program_needs){0};
    const rg_target_desc *desc = &frame->target_descs[target.id];
    if (needs->reads_packed_color && desc->format != RG_FORMAT_RGBA8)
        return rg_fail(error, RG_ERROR_INPUT,
                       "this draw blends by itself, so it needs an rgba8 target, not %s",
                       rg_format_names[desc->format]);
    rg_plane_set missing = (needs->planes_read | needs->planes_written) & ~rg_target_planes(desc);
    return !missing || rg_fail(error, RG_ERROR_INPUT, "the program uses plane %d, which the target lacks",
                               __builtin_ctzll(missing));
}

static void resolve_defaults(rg_draw_desc *draw)
{
    static const rg_factor factors[RG_BLEND_FACTORS][4] = {
        [RG_BLEND_NONE] = {RG_FACTOR_ONE, RG_FACTOR_ZERO, RG_FACTOR_ONE, RG_FACTOR_ZERO},
        [RG_BLEND_ALPHA] = {RG_FACTOR_SRC_ALPHA, RG_FACTOR_ONE_MINUS_SRC_ALPHA, RG_FACTOR_ONE,
                            RG_FACTOR_ONE_MINUS_SRC_ALPHA},
        [RG_BLEND_PREMULTIPLIED] = {RG_FACTOR_ONE, RG_FACTOR_ONE_MINUS_SRC_ALPHA, RG_FACTOR_ONE,
                                    RG_FACTOR_ONE_MINUS_SRC_ALPHA},
        [RG_BLEND_ADD] = {RG_FACTOR_SRC_ALPHA, RG_FACTOR_ONE, RG_FACTOR_ZERO, RG_FACTOR_ONE},
    };
    if (draw->blend.mode != RG_BLEND_FACTORS) {
        const rg_factor *named = factors[draw->blend.mode];
        draw->blend.color = (rg_blend_rule){named[0], named[1], RG_EQUATION_ADD};
        draw->blend.alpha = (rg_blend_rule){named[2], named[3], RG_EQUATION_ADD};
    }
    if (!draw->has_back_stencil)
        draw->back_stencil = draw->stencil;
    for (uint32_t i = 0; i < 16 && !draw->has_transform; i++)
        draw->transform[i] = i % 5 == 0 ? 1.0f : 0.0f;
    for (uint32_t i = 0; i < 4 && !draw->has_color; i++)
        draw->color[i] = 1.0f;
}

/* A draw that only asks for a wrap mode on every axis then fits version 1. The bindings are the frame's own.
 */
static void drop_unused_wraps(const rg_frame *frame, const rg_draw_desc *draw)
{
    rg_texture_binding *bindings = (rg_texture_binding *)draw->textures;
    for (uint32_t i = 0; i < draw->texture_count; i++)
        if (frame->textures[bindings[i].texture.id - 1].kind != RG_TEXTURE_3D)
            bindings[i].sampler.wrap_w = RG_WRAP_REPEAT;
}

bool rg_frame_draw(rg_frame *frame, rg_target target, rg_origin origin, const rg_draw_desc *desc,
                   rg_error *error)
{
    rg_draw_desc draw = *desc;
    if (!check_draw(frame, &draw, error) || !rg_fields_keep(frame, &rg_draw_fields, &draw, error))
        return false;
    rg_command *command = rg_frame_begin_command(frame, RG_COMMAND_DRAW, target, origin, error);
    if (!command || !check_planes(frame, target, draw.fragment_program, error))
        return false;
    resolve_defaults(&draw);
    drop_unused_wraps(frame, &draw);
    command->draw = draw;
    frame->command_count++;
    return true;
}

rg_origin rg_frame_origin(const rg_frame *frame, uint32_t command, uint32_t primitive)
{
    const rg_command *recorded = &frame->commands[command];
    if (recorded->kind != RG_COMMAND_DRAW)
        return recorded->origin;
    const rg_mesh_desc *mesh = &frame->meshes[recorded->draw.mesh.id - 1];
    uint32_t count = rg_mesh_primitive_count(mesh);
    if (mesh->primitive_origins && primitive < count * rg_draw_instance_count(&recorded->draw))
        return mesh->primitive_origins[primitive % count];
    return recorded->origin;
}
