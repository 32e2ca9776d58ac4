/* What is timed: from the first clear to glFinish. llvmpipe's target is then finished rows of RGBA8 in
   memory, so copying it out is not counted against it. */
#include "objects.h"

#include <stdio.h>
#include <string.h>

static void bind_target(const rg_gl_objects *objects, rg_target target)
{
    glBindFramebuffer(GL_FRAMEBUFFER, objects->targets[target.id].framebuffer);
}

static void draw_mesh(const rg_mesh_desc *mesh, GLsizei instances)
{
    static const GLenum modes[] = {
        [RG_TOPOLOGY_TRIANGLES] = GL_TRIANGLES, [RG_TOPOLOGY_STRIP] = GL_TRIANGLE_STRIP,
        [RG_TOPOLOGY_FAN] = GL_TRIANGLE_FAN,    [RG_TOPOLOGY_POINTS] = GL_POINTS,
        [RG_TOPOLOGY_LINES] = GL_LINES,         [RG_TOPOLOGY_LINE_STRIP] = GL_LINE_STRIP,
        [RG_TOPOLOGY_LINE_LOOP] = GL_LINE_LOOP,
    };
    GLenum mode = modes[mesh->topology];
    if (!mesh->indices)
        glDrawArraysInstanced(mode, 0, (GLsizei)mesh->vertex_count, instances);
    else if (instances == 1)
        glDrawRangeElements(mode, 0, mesh->vertex_count - 1, (GLsizei)mesh->index_count, GL_UNSIGNED_INT,
                            NULL);
    else
        glDrawElementsInstanced(mode, (GLsizei)mesh->index_count, GL_UNSIGNED_INT, NULL, instances);
}

static void draw(const rg_frame *frame, const rg_command *command, const rg_gl_draw *prepared)
{
    const rg_draw_desc *desc = &command->draw;
    rg_size target = frame->targets[command->target.id];
    const rg_mesh_desc *mesh = &frame->meshes[desc->mesh.id - 1];
    rg_gl_set_state(desc, mesh->topology, prepared->program, target);
    rg_gl_program_use(prepared->program, desc, target);
    for (uint32_t unit = 0; unit < desc->texture_count; unit++) {
        glBindTextureUnit(unit, prepared->textures[unit]);
        glBindSampler(unit, prepared->samplers[unit]);
    }
    glBindVertexArray(prepared->vertex_array);
    rg_gl_bind_blocks(prepared->program, prepared->blocks);
    draw_mesh(mesh, (GLsizei)rg_draw_instance_count(desc));
}

static bool gl_succeeded(rg_error *error)
{
    GLenum code = glGetError();
    return code == GL_NO_ERROR || rg_fail(error, RG_ERROR_SYSTEM, "GL reports error 0x%x", code);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the signature is rg_backend's. */
static bool replay(void *state, uint8_t *pixels, rg_replay_stats *stats, rg_error *error)
{
    (void)pixels, (void)stats;
    const rg_gl_objects *objects = state;
    const rg_frame *frame = objects->frame;
    for (uint32_t id = frame->target_count; id-- > 0;)
        rg_gl_start_target(&objects->targets[id]);
    rg_target bound = {0};
    for (uint32_t i = 0; i < frame->command_count; i++) {
        const rg_command *command = &frame->commands[i];
        if (command->target.id != bound.id)
            bind_target(objects, bound = command->target);
        switch (command->kind) {
        case RG_COMMAND_CLEAR: rg_gl_clear(&command->clear); break;
        case RG_COMMAND_DRAW: draw(frame, command, &objects->draws[i]); break;
        case RG_COMMAND_SNAPSHOT: rg_gl_snapshot(objects, command); break;
        }
    }
    glFinish();
    return gl_succeeded(error);
}

static bool read_back(void *state, uint8_t *pixels, rg_error *error)
{
    const rg_gl_objects *objects = state;
    rg_size size = objects->frame->targets[0];
    bind_target(objects, (rg_target){0});
    glReadPixels(0, 0, (GLsizei)size.width, (GLsizei)size.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    for (size_t i = 0; objects->frame->opaque && i < (size_t)size.width * size.height; i++)
        pixels[4 * i + 3] = 0xff;
    return gl_succeeded(error);
}

static void *create(const rg_frame *frame, rg_pipeline pipeline, uint32_t threads, rg_error *error)
{
    (void)pipeline;
    if (!rg_gl_supports(frame, error) || !rg_gl_start(threads, error))
        return NULL;
    return rg_gl_objects_create(frame, error);
}

static void destroy(void *state)
{
    rg_gl_objects_destroy(state);
}

/* "llvmpipe (LLVM 15.0.6, 256 bits)" and "4.5 (Core Profile) Mesa 22.3.6" give "llvmpipe 22.3.6". */
static const char *name(void *state)
{
    rg_gl_objects *objects = state;
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    const char *version = (const char *)glGetString(GL_VERSION);
    const char *mesa = strstr(version, "Mesa ");
    version = mesa ? mesa + strlen("Mesa ") : version;
    snprintf(objects->name, sizeof objects->name, "%.*s %.*s", (int)strcspn(renderer, " "), renderer,
             (int)strcspn(version, " -"), version);
    return objects->name;
}

const rg_backend rg_gl_backend = {
    .create = create, .destroy = destroy, .replay = replay, .read_back = read_back, .name = name};
