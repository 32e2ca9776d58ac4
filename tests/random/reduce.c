/* Each attempt edits a shallow copy of the frame, and a trip through a frame file makes it a real one. */
#include "random/reduce.h"

#include "raster/topology.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    rg_frame *best;
    frame_test *fails;
    void *context;
} reducer;

static rg_frame *copy_of(const rg_frame *view, rg_error *error)
{
    uint8_t *bytes;
    size_t size;
    if (!rg_frame_encode(view, &bytes, &size, error))
        return NULL;
    rg_frame *frame = rg_frame_decode(bytes, size, error);
    free(bytes);
    return frame;
}

static void *duplicate(const void *array, size_t count, size_t element_size)
{
    void *copy = calloc(count + 1, element_size);
    return copy && count ? memcpy(copy, array, count * element_size) : copy;
}

/* Takes `view` as the best so far if it is valid and still fails. */
static bool adopt(reducer *self, const rg_frame *view)
{
    rg_error error;
    rg_frame *candidate = copy_of(view, &error);
    bool better = candidate && self->fails(candidate, self->context);
    rg_frame_destroy(better ? self->best : candidate);
    if (better)
        self->best = candidate;
    return better;
}

/* A snapshot holds a texture's number, so a blank texture takes its place. */
static void drop_command(reducer *self, uint32_t index)
{
    static const uint8_t blank[4];
    rg_frame view = *self->best;
    view.commands = duplicate(view.commands, view.command_count, sizeof *view.commands);
    view.textures = duplicate(view.textures, view.texture_count, sizeof *view.textures);
    if (view.commands && view.textures) {
        rg_command *command = &view.commands[index];
        if (command->kind == RG_COMMAND_SNAPSHOT)
            view.textures[command->snapshot.id - 1] =
                (rg_texture_desc){.width = 1, .height = 1, .texels = blank};
        memmove(command, command + 1, (--view.command_count - index) * sizeof *command);
        adopt(self, &view);
    }
    free(view.commands);
    free(view.textures);
}

static bool drop_primitives(reducer *self, uint32_t index, uint32_t count, bool from_front)
{
    rg_frame view = *self->best;
    view.meshes = duplicate(view.meshes, view.mesh_count, sizeof *view.meshes);
    uint32_t *in_order = calloc(self->best->meshes[index].vertex_count + (size_t)1, sizeof *in_order);
    bool better = false;
    if (view.meshes && in_order) {
        rg_mesh_desc *mesh = &view.meshes[index];
        if (!mesh->indices) {
            for (; mesh->index_count < mesh->vertex_count; mesh->index_count++)
                in_order[mesh->index_count] = mesh->index_count;
            mesh->indices = in_order;
        }
        uint32_t corners = count * rg_shape_of(mesh->topology).step;
        mesh->index_count -= corners;
        mesh->primitive_origins = NULL;
        if (from_front) {
            mesh->indices += corners;
            mesh->primitive_words += (size_t)count * mesh->words_per_primitive;
        }
        better = adopt(self, &view);
    }
    free(view.meshes);
    free(in_order);
    return better;
}

static void shrink_mesh(reducer *self, uint32_t index)
{
    for (uint32_t step = rg_mesh_primitive_count(&self->best->meshes[index]) / 2; step > 0;)
        if (step >= rg_mesh_primitive_count(&self->best->meshes[index]) ||
            !(drop_primitives(self, index, step, false) || drop_primitives(self, index, step, true)))
            step /= 2;
}

/* Resources that no draw names stay as empty ones, so that the others keep their numbers. */
static void empty_unused(reducer *self)
{
    rg_frame view = *self->best;
    view.meshes = calloc(view.mesh_count + (size_t)1, sizeof *view.meshes);
    view.programs = calloc(view.program_count + (size_t)1, sizeof *view.programs);
    if (view.meshes && view.programs) {
        for (uint32_t i = 0; i < view.program_count; i++)
            view.programs[i] = (rg_program_desc){.name = "", .source = "", .interface = ""};
        for (uint32_t i = 0; i < view.command_count; i++) {
            if (view.commands[i].kind != RG_COMMAND_DRAW)
                continue;
            const rg_draw_desc *draw = &view.commands[i].draw;
            view.meshes[draw->mesh.id - 1] = self->best->meshes[draw->mesh.id - 1];
            uint32_t instances = draw->instance_attributes.id;
            if (instances)
                view.meshes[instances - 1] = self->best->meshes[instances - 1];
            const uint32_t programs[2] = {draw->vertex_program.id, draw->fragment_program.id};
            for (size_t stage = 0; stage < 2; stage++)
                if (programs[stage])
                    view.programs[programs[stage] - 1] = self->best->programs[programs[stage] - 1];
        }
        adopt(self, &view);
    }
    free(view.meshes);
    free(view.programs);
}

rg_frame *reduce_frame(const rg_frame *frame, frame_test *fails, void *context, rg_error *error)
{
    reducer self = {copy_of(frame, error), fails, context};
    if (!self.best)
        return NULL;
    for (uint32_t i = self.best->command_count; i-- > 0;)
        drop_command(&self, i);
    empty_unused(&self);
    for (uint32_t i = 0; i < self.best->mesh_count; i++)
        shrink_mesh(&self, i);
    return self.best;
}
