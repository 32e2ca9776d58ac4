/* The [vertex data] section: a line of headings such as "color/float/vec4", then a row for each vertex. */
#include "piglit/recorder.h"

#include "raster/bits.h"

#include <stdio.h>
#include <string.h>

enum { MOST_COLUMNS = 256 };

static const char *const integer_types[] = {"byte", "ubyte", "short", "ushort", "int", "uint", NULL};

/* A count, or a type of GLSL. That of a matrix stands for one of its columns. */
static uint32_t count_components(const char *shape)
{
    static const char *const scalars[] = {"float", "int", "uint", NULL};
    char last = shape[strlen(shape) - 1];
    return rg_piglit_choice(shape, scalars) >= 0 ? 1
           : last >= '1' && last <= '4'          ? (uint32_t)(last - '0')
                                                 : 0;
}

static bool add_column(rg_piglit_vertex_data *data, const char *heading, uint32_t line,
                       rg_piglit_fault *fault)
{
    char name[48], type[16], shape[16], matrix_column[2] = "";
    int length = 0;
    int count = sscanf(heading, "%47[^/]/%15[^/]/%15[^/]%n/%1[0-3]%n", name, type, shape, &length,
                       matrix_column, &length);
    if (count < 3 || heading[length])
        return rg_piglit_fail(fault, line, "expected a heading such as color/float/4, not '%.80s'", heading);
    rg_piglit_column column = {.first = data->row_length,
                               .components = count_components(shape),
                               .is_integer = rg_piglit_choice(type, integer_types) >= 0};
    if (!column.is_integer && strcmp(type, "float") != 0)
        return rg_piglit_lack(fault, line, "it has vertex data of the type %s", type);
    if (!column.components)
        return rg_piglit_fail(fault, line, "'%s' is neither a count from 1 to 4 nor a type of GLSL", shape);
    if (data->columns.count == MOST_COLUMNS)
        return rg_piglit_lack(fault, line, "there are more than the limit of %d headings", MOST_COLUMNS);
    if (*matrix_column)
        snprintf(column.name.text, sizeof column.name.text, "%s[%s]", name, matrix_column);
    else
        snprintf(column.name.text, sizeof column.name.text, "%s", name);
    rg_need_push(&data->columns, column);
    data->row_length += column.components;
    return true;
}

static bool add_value(rg_piglit_vertex_data *data, const char *word, bool is_integer, uint32_t line,
                      rg_piglit_fault *fault)
{
    int64_t integer = 0;
    float real = 0;
    if (is_integer ? !rg_piglit_integer(word, &integer) : !rg_piglit_float(word, &real))
        return rg_piglit_fail(fault, line, "'%.40s' is not %s", word,
                              is_integer ? "an integer of 32 bits" : "a number");
    if (!rg_is_finite(real))
        return rg_piglit_lack(fault, line, "it has vertex data that is not finite");
    rg_need_push(&data->values, is_integer ? (double)integer : (double)real);
    return true;
}

static bool add_row(rg_piglit_vertex_data *data, const char *const *words, rg_piglit_line line,
                    rg_piglit_fault *fault)
{
    if (line.word_count != data->row_length)
        return rg_piglit_fail(fault, line.number, "the headings call for %u number%s, but this row has %u",
                              data->row_length, rg_plural(data->row_length), line.word_count);
    for (size_t i = 0; i < data->columns.count; i++)
        for (uint32_t k = 0; k < data->columns.items[i].components; k++)
            if (!add_value(data, *words++, data->columns.items[i].is_integer, line.number, fault))
                return false;
    data->row_count++;
    return true;
}

bool rg_piglit_read_vertex_data(const rg_piglit_script *script, rg_piglit_vertex_data *data,
                                rg_piglit_fault *fault)
{
    for (size_t i = 0; i < script->vertex_data.count; i++) {
        rg_piglit_line line = script->vertex_data.items[i];
        const char *const *words = script->words.items + line.first_word;
        for (uint32_t k = 0; i == 0 && k < line.word_count; k++)
            if (!add_column(data, words[k], line.number, fault))
                return false;
        if (i > 0 && !add_row(data, words, line, fault))
            return false;
    }
    return true;
}
