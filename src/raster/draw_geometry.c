#include "raster/draw_geometry.h"

#include "raster/bits.h"

uint32_t rg_draw_instance_count(const rg_draw_desc *draw)
{
    return draw->has_instances ? draw->instances : 1;
}

const rg_attribute *rg_draw_attribute(const rg_frame *frame, const rg_draw_desc *draw, const char *name)
{
    const rg_attribute *attribute = rg_mesh_attribute(&frame->meshes[draw->mesh.id - 1], name);
    if (attribute || !draw->instance_attributes.id)
        return attribute;
    return rg_mesh_attribute(&frame->meshes[draw->instance_attributes.id - 1], name);
}

static bool check_instance_attributes(const rg_frame *frame, const rg_draw_desc *draw, rg_error *error)
{
    if (draw->instance_attributes.id > frame->mesh_count)
        return rg_fail(error, RG_ERROR_INPUT, "the draw's instance attributes are not in the frame");
    const rg_mesh_desc *instances = &frame->meshes[draw->instance_attributes.id - 1];
    if (instances->vertex_count < rg_draw_instance_count(draw))
        return rg_fail(error, RG_ERROR_INPUT, "the draw has %u instances, but attributes for only %u",
                       rg_draw_instance_count(draw), instances->vertex_count);
    for (uint32_t i = 0; i < instances->attribute_count; i++) {
        const char *name = instances->attributes[i].name.text;
        if (rg_mesh_attribute(&frame->meshes[draw->mesh.id - 1], name))
            return rg_fail(error, RG_ERROR_INPUT, "both the mesh and the instances have an attribute '%s'",
                           name);
    }
    return true;
}

static bool check_instances(const rg_frame *frame, const rg_draw_desc *draw, rg_error *error)
{
    const rg_mesh_desc *mesh = &frame->meshes[draw->mesh.id - 1];
    uint32_t each = rg_umax(mesh->vertex_count, rg_mesh_primitive_count(mesh));
    if ((uint64_t)each * rg_draw_instance_count(draw) > RG_MAX_INSTANCED)
        return rg_fail(error, RG_ERROR_LIMIT, "%u instances of %u %s are past the limit of %d in a draw",
                       draw->instances, each, each == mesh->vertex_count ? "vertices" : "primitives",
                       RG_MAX_INSTANCED);
    return !draw->instance_attributes.id || check_instance_attributes(frame, draw, error);
}

static bool check_viewport(rg_rect viewport, rg_error *error)
{
    if (viewport.width < 0 || viewport.height < 0)
        return rg_fail(error, RG_ERROR_INPUT, "the viewport has a negative size, %dx%d", viewport.width,
                       viewport.height);
    if (rg_min(viewport.x, viewport.y) < -RG_MAX_VIEWPORT ||
        rg_max(rg_max(viewport.x, viewport.y), rg_max(viewport.width, viewport.height)) > RG_MAX_VIEWPORT)
        return rg_fail(error, RG_ERROR_LIMIT,
                       "a viewport of %dx%d at %d,%d is past the limit of %d pixels for each number",
                       viewport.width, viewport.height, viewport.x, viewport.y, RG_MAX_VIEWPORT);
    return true;
}

bool rg_check_draw_geometry(const rg_frame *frame, const rg_draw_desc *draw, rg_error *error)
{
    /* Compared as bits, so that the caller's floating-point mode plays no part. */
    uint32_t size = rg_bits_of(draw->point_size);
    if (size > rg_bits_of(-0.0f))
        return rg_fail(error, RG_ERROR_INPUT, "the point size is negative");
    if ((int32_t)size > (int32_t)rg_bits_of(RG_MAX_POINT_SIZE))
        return rg_fail(error, RG_ERROR_LIMIT, "the point size is past the limit of %d", RG_MAX_POINT_SIZE);
    if (!check_instances(frame, draw, error) ||
        (draw->has_viewport && !check_viewport(draw->viewport, error)))
        return false;
    return draw->vertex_program.id || rg_draw_attribute(frame, draw, "position") ||
           rg_fail(error, RG_ERROR_INPUT, "the mesh has no position");
}
