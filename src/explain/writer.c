#include "explain/writer.h"

#include "os/path.h"

#include "raster/array.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void rg_explanation_free(rg_explanation *explanation)
{
    for (uint32_t i = 0; i < explanation->line_count; i++) {
        free(explanation->lines[i].text);
        free(explanation->lines[i].file);
    }
    free(explanation->lines);
    *explanation = (rg_explanation){0};
}

static bool make_room(rg_explanation *explanation)
{
    return rg_array_reserve(&explanation->lines, &explanation->line_capacity,
                            explanation->line_count + (size_t)1, sizeof *explanation->lines);
}

__attribute__((format(printf, 4, 0))) static void
append(rg_writer *writer, const char *file, const char *place, const char *format, va_list arguments)
{
    char *body = NULL;
    if (writer->failed || !make_room(writer->explanation) || vasprintf(&body, format, arguments) < 0) {
        writer->failed = true;
        return;
    }
    char *text = NULL;
    writer->failed = asprintf(&text, "%*s%s%s%s", 2 * writer->indent, "", file, place, body) < 0;
    if (!writer->failed)
        writer->explanation->lines[writer->explanation->line_count++] = (rg_explanation_line){.text = text};
    free(body);
}

void rg_say(rg_writer *writer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    append(writer, "", "", format, arguments);
    va_end(arguments);
}

void rg_say_at(rg_writer *writer, rg_origin origin, const char *format, ...)
{
    const char *file = rg_frame_file_name(writer->frame, origin.file);
    bool has_lines = origin.line && !rg_path_has_extension(file, ".rdp");
    rg_phrase line = has_lines ? rg_phrase_of(":%u: ", origin.line) : (rg_phrase){": "};
    line = origin.file.id ? line : (rg_phrase){""};
    rg_phrase place =
        origin.stream_offset ? rg_phrase_of("%sstream byte %u: ", line.text, origin.stream_offset - 1) : line;
    va_list arguments;
    va_start(arguments, format);
    append(writer, file, place.text, format, arguments);
    va_end(arguments);
}

void rg_blame(rg_writer *writer, rg_origin origin)
{
    if (writer->failed || !origin.file.id)
        return;
    rg_explanation_line *last = &writer->explanation->lines[writer->explanation->line_count - 1];
    last->file = strdup(rg_frame_file_name(writer->frame, origin.file));
    last->line = origin.line;
    writer->failed = !last->file;
}

bool rg_writer_finish(const rg_writer *writer, rg_error *error)
{
    return !writer->failed || rg_fail_memory(error);
}
