/* A peer for `rastergate bench`: a plain renderer of clears and of triangles in one colour.

       cc -O2 flat.c $(pkg-config --cflags --libs rastergate-peer) -o flat
       rastergate bench bench/fill-blend.lua --peer ./flat */
#include <player/peer.h>

#include <math.h>
#include <string.h>

typedef struct {
    float x, y;
} point;

static bool is_supported(const rg_frame *frame, const rg_command *command)
{
    if (command->target.id != 0 || command->kind != RG_COMMAND_DRAW)
        return command->target.id == 0 && command->kind == RG_COMMAND_CLEAR;
    const rg_draw_desc *draw = &command->draw;
    const rg_mesh_desc *mesh = &frame->meshes[draw->mesh.id - 1];
    return !draw->has_transform && !draw->vertex_program.id && !draw->fragment_program.id &&
           !draw->texture_count && !draw->cull && !draw->has_scissor && !draw->alpha_test &&
           !draw->depth_test && !draw->keep_color && draw->blend.mode <= RG_BLEND_ALPHA &&
           mesh->topology <= RG_TOPOLOGY_STRIP && mesh->attribute_count == 1 &&
           mesh->attributes[0].components == 2;
}

/* A real renderer would upload its textures and compile its shaders here. */
static void *create(const rg_frame *frame, rg_pipeline pipeline, uint32_t threads, rg_error *error)
{
    (void)pipeline, (void)threads;
    for (uint32_t i = 0; i < frame->command_count; i++) {
        if (!is_supported(frame, &frame->commands[i])) {
            rg_fail(error, RG_ERROR_UNAVAILABLE, "flat draws only 2D triangles of one colour");
            return NULL;
        }
    }
    return (void *)frame;
}

static void destroy(void *state)
{
    (void)state;
}

static point corner_at(const rg_mesh_desc *mesh, uint32_t place)
{
    size_t vertex = mesh->indices ? mesh->indices[place] : place;
    return (point){mesh->attributes[0].values[2 * vertex], mesh->attributes[0].values[2 * vertex + 1]};
}

/* The first pixel whose centre is not before `position`. */
static size_t first_pixel(float position, uint32_t count)
{
    return (size_t)fminf(fmaxf(ceilf(position - 0.5f), 0), (float)count);
}

static void fill_triangle(const point corners[3], const float color[4], float opacity, rg_size size,
                          uint8_t *pixels)
{
    for (size_t row = 0; row < size.height; row++) {
        float y = (float)row + 0.5f, left = INFINITY, right = -INFINITY;
        for (int i = 0; i < 3; i++) {
            point a = corners[i], b = corners[(i + 1) % 3];
            if ((a.y <= y) == (b.y <= y))
                continue;
            float x = (a.x * (b.y - y) + b.x * (y - a.y)) / (b.y - a.y);
            left = fminf(left, x);
            right = fmaxf(right, x);
        }
        uint8_t *bytes = pixels + 4 * row * size.width;
        size_t end = 4 * first_pixel(right, size.width);
        for (size_t i = 4 * first_pixel(left, size.width); i < end; i++)
            bytes[i] = (uint8_t)(255 * color[i % 4] + (1 - opacity) * (float)bytes[i] + 0.5f);
    }
}

static void draw_mesh(const rg_frame *frame, const rg_draw_desc *draw, uint8_t *pixels)
{
    float color[4] = {1, 1, 1, 1};
    for (int c = 0; draw->has_color && c < 4; c++)
        color[c] = fminf(fmaxf(draw->color[c], 0), 1);
    float opacity = draw->blend.mode == RG_BLEND_ALPHA ? color[3] : 1;
    for (int c = 0; c < 3; c++)
        color[c] *= opacity;
    const rg_mesh_desc *mesh = &frame->meshes[draw->mesh.id - 1];
    for (uint32_t i = 0; i < rg_mesh_primitive_count(mesh); i++) {
        uint32_t first = mesh->topology == RG_TOPOLOGY_STRIP ? i : 3 * i;
        point corners[] = {corner_at(mesh, first), corner_at(mesh, first + 1), corner_at(mesh, first + 2)};
        fill_triangle(corners, color, opacity, frame->targets[0], pixels);
    }
}

static void clear(uint32_t color, rg_size size, uint8_t *pixels)
{
    for (size_t i = 0; i < (size_t)size.width * size.height; i++)
        memcpy(pixels + 4 * i, &color, 4);
}

static bool replay(void *state, uint8_t *pixels, rg_replay_stats *stats, rg_error *error)
{
    (void)stats, (void)error;
    const rg_frame *frame = state;
    clear(0xff000000, frame->targets[0], pixels); /* a picture starts opaque black */
    for (uint32_t i = 0; i < frame->command_count; i++) {
        const rg_command *command = &frame->commands[i];
        if (command->kind == RG_COMMAND_DRAW)
            draw_mesh(frame, &command->draw, pixels);
        else if (command->clear.has_color)
            clear(command->clear.color, frame->targets[0], pixels);
    }
    return true;
}

static const char *name(void *state)
{
    (void)state;
    return "flat";
}

int main(void)
{
    return rg_player_serve(
        &(rg_backend){.create = create, .destroy = destroy, .replay = replay, .name = name});
}
