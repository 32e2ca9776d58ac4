#include "objects.h"

#include <stdlib.h>
#include <string.h>

static const char *why_unsupported(const rg_frame *frame, const rg_draw_desc *draw)
{
    const rg_program stages[] = {draw->vertex_program, draw->fragment_program};
    for (int i = 0; i < 2; i++)
        if (stages[i].id && !*frame->programs[stages[i].id - 1].source)
            return "a lane program that has no GLSL";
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
        if (why)
            return rg_fail(error, RG_ERROR_UNAVAILABLE, "GL cannot draw %s", why);
    }
    return true;
}

static void note_uses(rg_gl_objects *objects, const rg_command *command)
{
    rg_gl_target *target = &objects->targets[command->target.id];
    if (!target->touched && command->kind == RG_COMMAND_CLEAR) {
        target->clears_color = command->clear.has_color;
        target->clears_depth = command->clear.has_depth;
    }
    target->touched = true;
    if (command->kind != RG_COMMAND_DRAW)
        return;
    target->has_depth |= command->draw.depth_test != RG_COMPARE_OFF;
    for (uint32_t i = 0; i < command->draw.texture_count; i++) {
        const rg_texture_binding *binding = &command->draw.textures[i];
        objects->textures[binding->texture.id - 1].mipmapped |= binding->sampler.mipmap != RG_MIPMAP_NONE;
    }
}

static GLuint create_storage(GLenum format, uint32_t width, uint32_t height, bool mipmapped)
{
    return rg_gl_create_storage(&(rg_texture_desc){.width = width, .height = height}, format, mipmapped);
}

static void create_target(rg_gl_target *target, rg_size size)
{
    glCreateFramebuffers(1, &target->framebuffer);
    target->color = create_storage(GL_RGBA8, size.width, size.height, false);
    glNamedFramebufferTexture(target->framebuffer, GL_COLOR_ATTACHMENT0, target->color, 0);
    if (target->has_depth)
        glNamedFramebufferTexture(target->framebuffer, GL_DEPTH_ATTACHMENT,
                                  create_storage(GL_DEPTH_COMPONENT32F, size.width, size.height, false), 0);
}

static void create_texture(rg_gl_texture *texture, const rg_texture_desc *desc)
{
    texture->name = desc->texels ? rg_gl_create_texture(desc, texture->mipmapped)
                                 : rg_gl_create_storage(desc, rg_gl_format(desc->format), texture->mipmapped);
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
    const rg_gl_program *program = rg_gl_program_for(&objects->programs, objects->frame, desc, error);
    if (!program)
        return false;
    bool same_vertices =
        index > 0 && draw[-1].program == program && command[-1].draw.mesh.id == desc->mesh.id;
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
        note_uses(objects, &frame->commands[i]);
    for (uint32_t i = 0; i < frame->target_count; i++)
        create_target(&objects->targets[i], frame->targets[i]);
    for (uint32_t i = 0; i < frame->texture_count; i++)
        create_texture(&objects->textures[i], &frame->textures[i]);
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
