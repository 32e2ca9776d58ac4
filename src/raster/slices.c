#include "raster/slices.h"

enum {
    /* Instances are put together until they have this many words or primitives. */
    INSTANCED_WORDS = RG_PART_WORDS / 4,
    INSTANCED_PRIMITIVES = 1 << 20,
};

static rg_viewport viewport_of(const rg_draw_desc *draw, rg_rect view)
{
    float left = (float)(view.x * RG_SUBPIXELS), top = (float)(view.y * RG_SUBPIXELS);
    if (!draw->has_transform && !draw->vertex_program.id)
        return (rg_viewport){RG_SUBPIXELS, RG_SUBPIXELS, left, top};
    float half_width = (float)view.width * ((float)RG_SUBPIXELS * 0.5f),
          half_height = (float)view.height * ((float)RG_SUBPIXELS * 0.5f);
    return (rg_viewport){half_width, -half_height, left + half_width, top + half_height};
}

/* Up to the last that the kernel gives. Those that it leaves out are 0, and cut nothing. */
static uint32_t count_clip_distances(const rg_kernel *kernel)
{
    uint32_t count = RG_MAX_CLIP_DISTANCES;
    while (count && !kernel->has_output[RG_OUTPUT_CLIP_DISTANCE + count - 1])
        count--;
    return count;
}

void rg_prepare_slicing(rg_job *job, rg_size target)
{
    const rg_draw_desc *draw = &job->command->draw;
    rg_rect view =
        draw->has_viewport ? draw->viewport : (rg_rect){0, 0, (int32_t)target.width, (int32_t)target.height};
    job->view = (rg_box){view.x, view.y, view.x + view.width - 1, view.y + view.height - 1};
    job->viewport = viewport_of(draw, view);
    job->kind = rg_shape_of(job->mesh->topology).kind;
    job->instance_count = rg_draw_instance_count(draw);
    job->primitive_count = rg_mesh_primitive_count(job->mesh);
    job->vertex_words = RG_VERTEX_WORDS + job->fragment.kernel->varying_count + (job->kind == RG_POINT);
    job->clip_words = RG_POSITION_WORDS + count_clip_distances(job->vertex.kernel);
}

static void take_instances(rg_slice *slice, uint32_t words_each)
{
    const rg_job *job = slice->job;
    slice->primitive_count = job->primitive_count;
    slice->vertex_count = job->mesh->vertex_count;
    slice->instance_count = job->instance_count - slice->first_instance;
    if (slice->instance_count == 1)
        return;
    uint32_t fitting = rg_umin(INSTANCED_WORDS / rg_umax(words_each, 1),
                               INSTANCED_PRIMITIVES / rg_umax(job->primitive_count, 1));
    slice->instance_count = rg_umin(slice->instance_count, rg_umax(fitting, 1));
}

/* Takes as many primitives as would fit if they shared no vertex. Their vertices are the range that their
   indices span, unless one for each corner is fewer. */
static void take_primitives(rg_slice *slice, uint32_t most_vertices)
{
    const rg_mesh_desc *mesh = slice->job->mesh;
    rg_topology_shape shape = rg_shape_of(mesh->topology);
    slice->instance_count = 1;
    slice->primitive_count = rg_umin(slice->job->primitive_count - slice->first_primitive,
                                     (most_vertices - shape.corners) / shape.step);
    uint32_t first = slice->first_primitive * shape.step;
    uint32_t end = rg_umin(first + (slice->primitive_count - 1) * shape.step + shape.corners,
                           rg_mesh_corner_count(mesh));
    slice->by_corner = true;
    slice->first_vertex = first;
    slice->vertex_count = end - first + shape.returns;
    if (!mesh->indices)
        return;
    uint32_t least = mesh->indices[shape.returns ? 0 : first], greatest = least;
    for (uint32_t corner = first; corner < end && greatest - least < slice->vertex_count; corner++) {
        least = rg_umin(least, mesh->indices[corner]);
        greatest = rg_umax(greatest, mesh->indices[corner]);
    }
    if (greatest - least < slice->vertex_count) {
        slice->by_corner = false;
        slice->first_vertex = least;
        slice->vertex_count = greatest - least + 1;
    }
}

bool rg_slice_advance(rg_slice *slice)
{
    const rg_job *job = slice->job;
    slice->first_primitive += slice->primitive_count;
    if (slice->first_primitive == job->primitive_count) {
        slice->first_primitive = 0;
        slice->first_instance += slice->instance_count;
    }
    if (slice->first_instance == job->instance_count)
        return false;
    uint32_t words = job->vertex_words + job->clip_words;
    if ((uint64_t)job->mesh->vertex_count * words <= (uint64_t)2 * RG_PART_WORDS)
        take_instances(slice, job->mesh->vertex_count * words);
    else if (job->primitive_count)
        take_primitives(slice, RG_PART_WORDS / words);
    else
        return false;
    return true;
}

size_t rg_slice_place(rg_slice *slice, size_t first)
{
    size_t vertices = (size_t)slice->instance_count * slice->vertex_count;
    slice->vertices = (uint32_t)first;
    slice->clip_values = (uint32_t)rg_whole_vectors(first + vertices * slice->job->vertex_words);
    slice->clip_stride = (uint32_t)rg_whole_vectors(vertices);
    return slice->clip_values + (size_t)slice->clip_stride * slice->job->clip_words;
}
