/* Targets, clears and snapshots. A target has only the attachments that something reads, and a snapshot is
   the attachment itself wherever a GL program would sample that. */
#include "objects.h"

#include "raster/bits.h"

static void note_command(rg_gl_target *target, const rg_command *command)
{
    if (!target->touched && command->kind == RG_COMMAND_CLEAR)
        target->first_clear = command->clear;
    target->touched = true;
    if (command->kind == RG_COMMAND_SNAPSHOT) {
        target->has_color |= command->snapshot_of.source == RG_SNAPSHOT_COLOR;
        target->has_depth |= command->snapshot_of.source == RG_SNAPSHOT_DEPTH;
    } else if (command->kind == RG_COMMAND_DRAW) {
        target->has_depth |= command->draw.depth_test != RG_COMPARE_OFF;
        target->has_stencil |= rg_gl_uses_stencil(&command->draw);
    }
}

static void create_target(rg_gl_target *target, const rg_target_desc *desc)
{
    rg_texture_desc size = {.width = desc->width, .height = desc->height};
    GLenum buffers[RG_MAX_COLORS] = {GL_NONE};
    glCreateFramebuffers(1, &target->framebuffer);
    glNamedFramebufferParameteri(target->framebuffer, GL_FRAMEBUFFER_DEFAULT_WIDTH, (GLint)desc->width);
    glNamedFramebufferParameteri(target->framebuffer, GL_FRAMEBUFFER_DEFAULT_HEIGHT, (GLint)desc->height);
    for (uint32_t i = 0; target->has_color && i < rg_target_colors(desc); i++) {
        buffers[i] = GL_COLOR_ATTACHMENT0 + i;
        target->colors[i] = rg_gl_create_storage(&size, rg_gl_format(desc->format), false);
        glNamedFramebufferTexture(target->framebuffer, buffers[i], target->colors[i], 0);
    }
    glNamedFramebufferDrawBuffers(target->framebuffer, (GLsizei)rg_target_colors(desc), buffers);
    if (!target->has_depth && !target->has_stencil)
        return;
    target->depth = rg_gl_create_storage(
        &size, target->has_stencil ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F, false);
    glNamedFramebufferTexture(target->framebuffer,
                              target->has_stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT,
                              target->depth, 0);
}

static GLuint source_of(const rg_gl_target *target, const rg_snapshot_desc *of)
{
    return of->source == RG_SNAPSHOT_DEPTH ? target->depth : target->colors[of->number];
}

/* Goes backwards, so that each target's `next_change` is known. */
static void create_snapshots(const rg_gl_objects *objects)
{
    const rg_frame *frame = objects->frame;
    for (uint32_t i = frame->command_count; i-- > 0;) {
        const rg_command *command = &frame->commands[i];
        rg_gl_target *target = &objects->targets[command->target.id];
        if (command->kind != RG_COMMAND_SNAPSHOT) {
            target->next_change = i;
            continue;
        }
        const rg_texture_desc *desc = &frame->textures[command->snapshot.id - 1];
        rg_gl_texture *texture = &objects->textures[command->snapshot.id - 1];
        texture->is_copy =
            command->snapshot_of.has_rect || texture->mipmapped || target->next_change <= texture->last_use;
        texture->name = texture->is_copy
                            ? rg_gl_create_storage(desc, rg_gl_format(desc->format), texture->mipmapped)
                            : source_of(target, &command->snapshot_of);
    }
}

void rg_gl_create_targets(const rg_gl_objects *objects)
{
    const rg_frame *frame = objects->frame;
    objects->targets[0].has_color = true;
    for (uint32_t i = 0; i < frame->command_count; i++)
        note_command(&objects->targets[frame->commands[i].target.id], &frame->commands[i]);
    for (uint32_t i = 0; i < frame->target_count; i++) {
        objects->targets[i].next_change = UINT32_MAX;
        create_target(&objects->targets[i], &frame->target_descs[i]);
    }
    create_snapshots(objects);
}

void rg_gl_clear(const rg_clear_desc *desc)
{
    GLfloat color[4];
    for (uint32_t i = 0; i < 4; i++)
        color[i] =
            desc->has_float_color ? desc->float_color[i] : (GLfloat)(desc->color >> 8 * i & 0xff) / 255;
    glDisable(GL_SCISSOR_TEST);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
    glStencilMask(0xff);
    glClearColor(color[0], color[1], color[2], color[3]);
    glClearDepthf(rg_float_of(desc->depth));
    glClearStencil(desc->stencil);
    glClear((desc->has_color ? GL_COLOR_BUFFER_BIT : 0) | (desc->has_depth ? GL_DEPTH_BUFFER_BIT : 0) |
            (desc->has_stencil ? GL_STENCIL_BUFFER_BIT : 0));
}

void rg_gl_start_target(const rg_gl_target *target)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    rg_gl_clear(&(rg_clear_desc){.has_color = target->has_color && !target->first_clear.has_color,
                                 .has_depth = target->depth && !target->first_clear.has_depth,
                                 .has_stencil = target->has_stencil && !target->first_clear.has_stencil,
                                 .color = RG_OPAQUE_BLACK,
                                 .depth = RG_FAR_DEPTH});
}

void rg_gl_snapshot(const rg_gl_objects *objects, const rg_command *command)
{
    const rg_gl_texture *texture = &objects->textures[command->snapshot.id - 1];
    const rg_texture_desc *desc = &objects->frame->textures[command->snapshot.id - 1];
    const rg_gl_target *target = &objects->targets[command->target.id];
    const rg_snapshot_desc *of = &command->snapshot_of;
    if (!texture->is_copy)
        return;
    GLint x = of->has_rect ? of->rect.x : 0, y = of->has_rect ? of->rect.y : 0;
    if (of->source == RG_SNAPSHOT_DEPTH && target->has_stencil)
        glCopyTextureSubImage2D(texture->name, 0, 0, 0, x, y, (GLsizei)desc->width, (GLsizei)desc->height);
    else
        glCopyImageSubData(source_of(target, of), GL_TEXTURE_2D, 0, x, y, 0, texture->name, GL_TEXTURE_2D, 0,
                           0, 0, 0, (GLsizei)desc->width, (GLsizei)desc->height, 1);
    if (texture->mipmapped)
        glGenerateTextureMipmap(texture->name);
}
