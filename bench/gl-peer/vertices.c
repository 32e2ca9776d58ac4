/* Vertex arrays: a mesh's attributes, in the types that a program reads them as. */
#include "objects.h"

#include "raster/bits.h"
#include "shader/fixed_state.h"
#include "shader/source.h"

#include <stdio.h>
#include <stdlib.h>

/* A mesh's buffer holds its indices and then each attribute. */
static GLintptr attribute_offset(const rg_mesh_desc *mesh, uint32_t attribute)
{
    GLintptr words = mesh->indices ? mesh->index_count : 0;
    for (uint32_t i = 0; i < attribute; i++)
        words += (GLintptr)mesh->attributes[i].components * mesh->vertex_count;
    return words * 4;
}

static GLuint create_mesh_buffer(const rg_mesh_desc *mesh)
{
    GLuint buffer = rg_gl_create_buffer(NULL, (size_t)attribute_offset(mesh, mesh->attribute_count));
    glNamedBufferSubData(buffer, 0, attribute_offset(mesh, 0), mesh->indices);
    for (uint32_t i = 0; i < mesh->attribute_count; i++) {
        GLintptr offset = attribute_offset(mesh, i);
        glNamedBufferSubData(buffer, offset, attribute_offset(mesh, i + 1) - offset,
                             mesh->attributes[i].values);
    }
    return buffer;
}

static GLenum scalar_of(GLenum type)
{
    switch (type) {
    case GL_INT:
    case GL_INT_VEC2:
    case GL_INT_VEC3:
    case GL_INT_VEC4: return GL_INT;
    case GL_UNSIGNED_INT:
    case GL_UNSIGNED_INT_VEC2:
    case GL_UNSIGNED_INT_VEC3:
    case GL_UNSIGNED_INT_VEC4: return GL_UNSIGNED_INT;
    default: return GL_FLOAT;
    }
}

/* A frame holds floats, which are converted as our shaders do. 0 when memory is short. */
static GLuint create_values(const float *values, size_t count, GLenum scalar)
{
    if (scalar == GL_FLOAT)
        return rg_gl_create_buffer(values, count * sizeof *values);
    uint32_t *integers = calloc(count + 1, sizeof *integers);
    if (!integers)
        return 0;
    for (size_t i = 0; i < count; i++)
        integers[i] = rg_op_evaluate(scalar == GL_INT ? RG_OP_FLOAT_TO_INT : RG_OP_FLOAT_TO_UINT,
                                     (uint32_t[RG_MAX_OPERANDS]){rg_bits_of(values[i])}, 0);
    GLuint buffer = rg_gl_create_buffer(integers, count * sizeof *integers);
    free(integers);
    return buffer;
}

typedef struct {
    GLuint buffer;
    GLintptr offset;
    GLsizei stride;
    GLint components;
    bool per_instance;
} feed;

static void connect_slot(GLuint vertex_array, GLuint slot, GLenum scalar, feed from)
{
    glEnableVertexArrayAttrib(vertex_array, slot);
    if (scalar == GL_FLOAT)
        glVertexArrayAttribFormat(vertex_array, slot, from.components, scalar, GL_FALSE, 0);
    else
        glVertexArrayAttribIFormat(vertex_array, slot, from.components, scalar, 0);
    glVertexArrayVertexBuffer(vertex_array, slot, from.buffer, from.offset, from.stride);
    glVertexArrayBindingDivisor(vertex_array, slot, from.per_instance);
}

static GLuint mesh_buffer(const rg_gl_objects *objects, rg_mesh mesh)
{
    GLuint *buffer = &objects->mesh_buffers[mesh.id - 1];
    if (!*buffer)
        *buffer = create_mesh_buffer(&objects->frame->meshes[mesh.id - 1]);
    return *buffer;
}

static feed feed_for(const rg_gl_objects *objects, const rg_draw_desc *draw, const char *name, GLenum scalar)
{
    static const float absent[4] = {0, 0, 0, 1}, white[4] = {1, 1, 1, 1};
    const rg_attribute *attribute = rg_draw_attribute(objects->frame, draw, name);
    if (!attribute)
        return (feed){.buffer = create_values(strcmp(name, "color") == 0 ? white : absent, 4, scalar),
                      .components = 4};
    bool per_instance = attribute != rg_mesh_attribute(&objects->frame->meshes[draw->mesh.id - 1], name);
    rg_mesh holder = per_instance ? draw->instance_attributes : draw->mesh;
    const rg_mesh_desc *mesh = &objects->frame->meshes[holder.id - 1];
    feed from = {.stride = (GLsizei)attribute->components * 4,
                 .components = (GLint)attribute->components,
                 .per_instance = per_instance};
    if (scalar == GL_FLOAT) {
        from.buffer = mesh_buffer(objects, holder);
        from.offset = attribute_offset(mesh, (uint32_t)(attribute - mesh->attributes));
    } else {
        from.buffer =
            create_values(attribute->values, (size_t)attribute->components * mesh->vertex_count, scalar);
    }
    return from;
}

/* 0 for what is not a matrix. */
static GLuint columns_of(GLenum type)
{
    static const GLenum matrices[] = {GL_FLOAT_MAT2,   GL_FLOAT_MAT2x3, GL_FLOAT_MAT2x4,
                                      GL_FLOAT_MAT3x2, GL_FLOAT_MAT3,   GL_FLOAT_MAT3x4,
                                      GL_FLOAT_MAT4x2, GL_FLOAT_MAT4x3, GL_FLOAT_MAT4};
    for (GLuint i = 0; i < sizeof matrices / sizeof *matrices; i++)
        if (matrices[i] == type)
            return 2 + i / 3;
    return 0;
}

static bool connect_input(const rg_gl_objects *objects, const rg_gl_draw *draw, const rg_draw_desc *desc,
                          GLuint input)
{
    char name[RG_NAME_SIZE] = "";
    GLint length = 0;
    GLenum type = 0;
    glGetActiveAttrib(draw->program->name, input, sizeof name, NULL, &length, &type, name);
    GLint location = glGetAttribLocation(draw->program->name, name);
    if (location < 0)
        return true;
    const char *wanted =
        desc->vertex_program.id ? rg_fixed_attribute(rg_source_user_name(name)) : name + strlen("rg_");
    if (!columns_of(type))
        wanted = rg_raylib_attribute(objects->frame, desc, wanted);
    for (GLuint column = 0; column < rg_umax(columns_of(type), 1); column++) {
        char column_name[RG_NAME_SIZE + 16];
        snprintf(column_name, sizeof column_name, "%s[%u]", wanted, column);
        feed from = feed_for(objects, desc, columns_of(type) ? column_name : wanted, scalar_of(type));
        if (!from.buffer)
            return false;
        connect_slot(draw->vertex_array, (GLuint)location + column, scalar_of(type), from);
    }
    return true;
}

bool rg_gl_create_vertex_array(rg_gl_objects *objects, rg_gl_draw *draw, const rg_draw_desc *desc,
                               rg_error *error)
{
    glCreateVertexArrays(1, &draw->vertex_array);
    glVertexArrayElementBuffer(draw->vertex_array, mesh_buffer(objects, desc->mesh));
    GLint inputs = 0;
    glGetProgramiv(draw->program->name, GL_ACTIVE_ATTRIBUTES, &inputs);
    for (GLuint input = 0; input < (GLuint)inputs; input++)
        if (!connect_input(objects, draw, desc, input))
            return rg_fail_memory(error);
    return true;
}
