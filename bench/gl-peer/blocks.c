/* Uniform blocks. Those of a program lie one after another in a buffer, of which each draw has its own. */
#include "peer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 1024 };

static GLint block_property(GLuint program, GLuint block, GLenum property)
{
    GLint value = 0;
    glGetActiveUniformBlockiv(program, block, property, &value);
    return value;
}

static size_t member_property(GLuint program, GLuint member, GLenum property)
{
    GLint value = 0;
    glGetActiveUniformsiv(program, 1, &member, property, &value);
    return (size_t)value;
}

/* GL calls a member "Block.member" where the frame has "instance.member", or "instance[1].member" in an array
   of blocks. Gives the frame's name, without the "[0]" that GL adds to an array. */
static void name_member(const rg_gl_program *program, const rg_frame *frame, GLuint block, GLuint member,
                        char name[LONGEST_NAME])
{
    char block_name[RG_NAME_SIZE] = "", member_name[LONGEST_NAME / 2] = "";
    glGetActiveUniformBlockName(program->name, block, sizeof block_name, NULL, block_name);
    glGetActiveUniformName(program->name, member, sizeof member_name, NULL, member_name);
    size_t length = strlen(member_name), stem = strcspn(block_name, "[");
    if (length > 3 && strcmp(member_name + length - 3, "[0]") == 0)
        member_name[length - 3] = '\0';
    rg_name instance;
    if (strncmp(member_name, block_name, stem) == 0 && member_name[stem] == '.' &&
        rg_gl_find_block_instance(frame, &program->recipe, block_name, &instance))
        snprintf(name, LONGEST_NAME, "%s%s%s", instance.text, block_name + stem, member_name + stem);
    else
        snprintf(name, LONGEST_NAME, "%s", member_name);
}

static bool place_member(rg_gl_program *program, const rg_frame *frame, GLuint block, GLuint member,
                         rg_error *error)
{
    char name[LONGEST_NAME];
    name_member(program, frame, block, member, name);
    size_t matrix_stride = member_property(program->name, member, GL_UNIFORM_MATRIX_STRIDE);
    bool by_rows = member_property(program->name, member, GL_UNIFORM_IS_ROW_MAJOR);
    for (size_t i = 0; i < program->uniforms.count; i++) {
        if (strcmp(program->uniforms.items[i].name, name) != 0)
            continue;
        rg_gl_member placed = {
            .uniform = i,
            .offset = program->block_bytes + member_property(program->name, member, GL_UNIFORM_OFFSET),
            .per_element = member_property(program->name, member, GL_UNIFORM_ARRAY_STRIDE),
            .per_column = by_rows ? 4 : matrix_stride,
            .per_row = by_rows ? matrix_stride : 4,
        };
        return rg_array_push(&program->members, placed) || rg_fail_memory(error);
    }
    return true; /* GL keeps the members of a block that no stage of ours reads */
}

static bool place_block(rg_gl_program *program, const rg_frame *frame, GLuint block, rg_error *error)
{
    GLint count = block_property(program->name, block, GL_UNIFORM_BLOCK_ACTIVE_UNIFORMS), alignment = 1;
    GLint *members = calloc((size_t)count + 1, sizeof *members);
    if (!members)
        return rg_fail_memory(error);
    glGetActiveUniformBlockiv(program->name, block, GL_UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES, members);
    bool placed = true;
    for (GLint i = 0; placed && i < count; i++)
        placed = place_member(program, frame, block, (GLuint)members[i], error);
    free(members);

    glUniformBlockBinding(program->name, block, block);
    glGetIntegerv(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT, &alignment);
    GLint size = block_property(program->name, block, GL_UNIFORM_BLOCK_DATA_SIZE);
    rg_gl_block range = {(GLintptr)program->block_bytes, size};
    program->block_bytes += (size_t)(size + alignment - 1) / (size_t)alignment * (size_t)alignment;
    return placed && (rg_array_push(&program->blocks, range) || rg_fail_memory(error));
}

bool rg_gl_place_blocks(rg_gl_program *program, const rg_frame *frame, rg_error *error)
{
    GLint count = 0;
    glGetProgramiv(program->name, GL_ACTIVE_UNIFORM_BLOCKS, &count);
    for (GLuint block = 0; block < (GLuint)count; block++)
        if (!place_block(program, frame, block, error))
            return false;
    return true;
}

static void store_member(const rg_gl_program *program, const rg_gl_member *member, const uint32_t *words,
                         uint8_t *bytes)
{
    const rg_gl_uniform *uniform = &program->uniforms.items[member->uniform];
    for (size_t i = 0; i < (size_t)uniform->count * uniform->columns * uniform->rows; i++) {
        size_t column = i / uniform->rows;
        size_t offset = member->offset + column / uniform->columns * member->per_element +
                        column % uniform->columns * member->per_column + i % uniform->rows * member->per_row;
        if (offset + sizeof *words <= program->block_bytes)
            memcpy(bytes + offset, &words[uniform->word + i], sizeof *words);
    }
}

GLuint rg_gl_fill_blocks(const rg_gl_program *program, const rg_draw_desc *draw)
{
    uint8_t *bytes = calloc(program->block_bytes, 1);
    if (!bytes)
        return 0;
    for (size_t i = 0; i < program->members.count; i++)
        store_member(program, &program->members.items[i], draw->uniforms, bytes);
    GLuint buffer = rg_gl_create_buffer(bytes, program->block_bytes);
    free(bytes);
    return buffer;
}

void rg_gl_bind_blocks(const rg_gl_program *program, GLuint buffer)
{
    for (GLuint i = 0; i < program->blocks.count; i++)
        glBindBufferRange(GL_UNIFORM_BUFFER, i, buffer, program->blocks.items[i].offset,
                          program->blocks.items[i].size);
}
