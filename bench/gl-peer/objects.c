#include "objects.h"

#include <stdlib.h>
#include <string.h>

static const char *why_unsupported(const rg_frame *frame, const rg_draw_desc *draw)
{
    const rg_program stages[] = {draw->vertex_program, draw->fragment_program};
    for (int i = 0; i < 2; i++)
        if (stages[i].id && !*frame->programs[stages[i].id - 1].source)
            return "a lane program that has no GLSL";
    if (rg_gl_needs_fixed_function(frame, draw))
        return "varyings that only the fixed-function stages join";
    if (frame->meshes[draw->mesh.id - 1].topology == RG_TOPOLOGY_RECTANGLES)
        return "rectangles";
    for (int shift = 0; shift < 32; shift += 8)
        if ((draw->keep_color >> shift & 0xff) % 0xff != 0)
            return "a mask on part of a channel";
    return NULL;
}

bool rg_gl_supports(const rg_frame *frame, rg_error *error)
{
    for (uint32_t i = 0; i < frame->command_count; i++) {
        const rg_command *command = &frame->commands[i];
        const char *why = command->kind == RG_COMMAND_DRAW ? why_unsupported(frame, &command->draw) : NULL;
        if (command->kind == RG_COMMAND_SNAPSHOT && command->snapshot_of.source == RG_SNAPSHOT_PLANE)
            why = "a snapshot of a plane's words";
        if (why)
            return rg_fail(error, RG_ERROR_UNAVAILABLE, "GL cannot draw %s", why);
    }
    return true;
}

static void note_textures(const rg_gl_objects *objects, uint32_t index)
{
    const rg_draw_desc *draw = &objects->frame->commands[index].draw;
    for (uint32_t i = 0; i < draw->texture_count; i++) {
        rg_gl_texture *texture = &objects->textures[draw->textures[i].texture.id - 1];
        texture->mipmapped |= draw->textures[i].sampler.mipmap != RG_MIPMAP_NONE;
        texture->last_use = index;
    }
}

static GLuint sampler_for(rg_gl_objects *objects, const rg_sampler *sampler)
{
    GLuint *name = &objects->samplers[sampler->min_filter][sampler->mag_filter][sampler->mipmap]
                                     [sampler->wrap_u][sampler->wrap_v][sampler->wrap_w][sampler->compare];
    if (!*name)
        *name = rg_gl_create_sampler(sampler);
    return *name;
}

static bool prepare_draw(rg_gl_objects *objects, uint32_t index, rg_error *error)
{
    const rg_command *command = &objects->frame->commands[index];
    const rg_draw_desc *desc = &command->draw;
    rg_gl_draw *draw = &objects->draws[index];
    const rg_gl_program *program = rg_gl_program_for(&objects->programs, objects->frame, command, error);
    if (!program)
        return false;
    bool same_vertices = index > 0 && draw[-1].program == program &&
                         command[-1].draw.mesh.id == desc->mesh.id &&
                         command[-1].draw.instance_attributes.id == desc->instance_attributes.id;
    *draw = same_vertices ? draw[-1] : (rg_gl_draw){.program = program};
    for (uint32_t i = 0; i < desc->texture_count; i++) {
        draw->textures[i] = objects->textures[desc->textures[i].texture.id - 1].name;
        draw->samplers[i] = sampler_for(objects, &desc->textures[i].sampler);
    }
    if (program->blocks.count && !(draw->blocks = rg_gl_fill_blocks(program, desc)))
        return rg_fail_memory(error);
    return same_vertices || rg_gl_create_vertex_array(objects, draw, desc, error);
}

static bool prepare(rg_gl_objects *objects, rg_error *error)
{
    const rg_frame *frame = objects->frame;
    objects->targets = calloc(frame->target_count, sizeof *objects->targets);
    objects->textures = calloc(frame->texture_count + 1, sizeof *objects->textures);
    objects->mesh_buffers = calloc(frame->mesh_count + 1, sizeof *objects->mesh_buffers);
    objects->draws = calloc(frame->command_count + 1, sizeof *objects->draws);
    if (!objects->targets || !objects->textures || !objects->mesh_buffers || !objects->draws)
        return rg_fail_memory(error);
    for (uint32_t i = 0; i < frame->command_count; i++)
        if (frame->commands[i].kind == RG_COMMAND_DRAW)
            note_textures(objects, i);
    rg_gl_create_targets(objects);
    for (uint32_t i = 0; i < frame->texture_count; i++)
        if (frame->textures[i].texels)
            objects->textures[i].name =
                rg_gl_create_texture(&frame->textures[i], objects->textures[i].mipmapped);
    for (uint32_t i = 0; i < frame->command_count; i++)
        if (frame->commands[i].kind == RG_COMMAND_DRAW && !prepare_draw(objects, i, error))
            return false;
    return true;
}

rg_gl_objects *rg_gl_objects_create(const rg_frame *frame, rg_error *error)
{
    rg_gl_objects *objects = calloc(1, sizeof *objects);
    if (!objects) {
        rg_fail_memory(error);
        return NULL;
    }
    objects->frame = frame;
    if (prepare(objects, error))
        return objects;
    rg_gl_objects_destroy(objects);
    return NULL;
}

void rg_gl_objects_destroy(rg_gl_objects *objects)
{
    rg_gl_programs_destroy(objects->programs);
    free(objects->targets);
    free(objects->textures);
    free(objects->mesh_buffers);
    free(objects->draws);
    free(objects);
}
