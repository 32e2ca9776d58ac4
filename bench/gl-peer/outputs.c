/* The colour outputs of a scene's fragment shader, as GL itself reports them. */
#include "peer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Returns how many colours it has. */
static int add_output(GLuint program, GLuint index, rg_gl_output outputs[RG_MAX_COLORS])
{
    static const GLenum wanted[] = {GL_LOCATION, GL_TYPE, GL_ARRAY_SIZE};
    GLint values[3];
    char name[RG_NAME_SIZE] = "";
    glGetProgramResourceiv(program, GL_PROGRAM_OUTPUT, index, 3, wanted, 3, NULL, values);
    glGetProgramResourceName(program, GL_PROGRAM_OUTPUT, index, sizeof name, NULL, name);
    int location = values[0], stem = (int)strcspn(name, "["), count = 0;
    for (; location >= 0 && count < values[2] && location + count < RG_MAX_COLORS; count++) {
        rg_gl_output *output = &outputs[location + count];
        output->components = values[1] == GL_FLOAT ? 1 : (uint32_t)(values[1] - GL_FLOAT_VEC2 + 2);
        if (name[stem])
            snprintf(output->expression, sizeof output->expression, "%.*s[%d]", stem, name, count);
        else
            snprintf(output->expression, sizeof output->expression, "%s", name);
    }
    return count;
}

bool rg_gl_find_outputs(const rg_frame *frame, const rg_gl_recipe *recipe,
                        rg_gl_output outputs[RG_MAX_COLORS])
{
    char *source = rg_gl_source(frame, recipe, RG_STAGE_FRAGMENT, NULL);
    if (!source)
        return false;
    GLuint program = glCreateShaderProgramv(GL_FRAGMENT_SHADER, 1, (const char *const *)&source);
    free(source);
    GLint count = 0, colors = 0;
    glGetProgramInterfaceiv(program, GL_PROGRAM_OUTPUT, GL_ACTIVE_RESOURCES, &count);
    for (GLuint i = 0; i < (GLuint)count; i++)
        colors += add_output(program, i, outputs);
    glDeleteProgram(program);
    for (uint32_t i = 1; recipe->plain_target && colors == 1 && i < RG_MAX_COLORS; i++)
        if (outputs[i].components) {
            outputs[0] = outputs[i];
            outputs[i] = (rg_gl_output){0};
        }
    return true;
}
