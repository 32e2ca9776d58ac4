/* Rewrites OBJ and MTL text into the plain form that Assimp reads rightly. It silently drops indented lines,
   keywords in capitals, numbers such as ".5", and a texture whose options leave out a number. */
#include "model/import.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char BLANKS[] = " \t", LINE_ENDS[] = "\r\n", SPACE[] = " \t\r\n";

typedef struct {
    const char *text;
    int length;
} span;

static const char *line_end(const char *at)
{
    return at + strcspn(at, LINE_ENDS);
}

static const char *next_line(const char *at)
{
    at = line_end(at);
    return at + strspn(at, SPACE);
}

static bool has_keyword(const char *line, const char *keyword)
{
    size_t length = strlen(keyword);
    return strncasecmp(line, keyword, length) == 0 && line[length] && strchr(BLANKS, line[length]);
}

/* What follows the keyword, without blanks around it. */
static span argument_of(const char *line)
{
    line += strcspn(line, SPACE);
    line += strspn(line, BLANKS);
    const char *end = line_end(line);
    while (end > line && isspace((unsigned char)end[-1]))
        end--;
    return (span){line, (int)(end - line)};
}

static void put_statement(const char *keyword, const char *line, FILE *out)
{
    span argument = argument_of(line);
    fprintf(out, "%s %.*s\n", keyword, argument.length, argument.text);
}

/* Copies a statement of numbers, up to a comment and across continued lines. Returns how many there are. */
static int put_numbers(const char *keyword, const char **at, FILE *out)
{
    fputs(keyword, out);
    *at = argument_of(*at).text;
    int count = 0;
    for (size_t length; (length = strcspn(*at, " \t\r\n#\\")) || **at == '\\'; count += length > 0) {
        fputs(**at == '.' ? " 0" : " ", out);
        fwrite(*at, 1, length, out);
        *at += length ? length + strspn(*at + length, BLANKS) : 1 + strspn(*at + 1, SPACE);
    }
    return count;
}

static bool close_text(FILE *out, const rg_bytes *text, rg_error *error)
{
    bool written = out && !ferror(out);
    return (out && fclose(out) == 0 && written && text->data) || rg_fail_memory(error);
}

/* Names may hold blanks, so only the extension tells where one of several ends. */
static void put_libraries(span names, FILE *out)
{
    const char *start = names.text, *end = names.text + names.length;
    for (const char *at = start; at < end; at++) {
        if (has_keyword(at, ".mtl") && at + 4 < end) {
            fprintf(out, "mtllib %.*s\n", (int)(at + 4 - start), start);
            start = at + 4 + strspn(at + 4, BLANKS);
        }
    }
    fprintf(out, "mtllib %.*s\n", (int)(end - start), start);
}

/* Leaves out what draws nothing: comments, points, lines and curves. */
static void put_geometry(const char *line, FILE *out)
{
    static const char *const numeric[] = {"v", "vt", "vn", "f", NULL};
    for (; *line; line = next_line(line)) {
        const char *const *keyword = numeric;
        while (*keyword && !has_keyword(line, *keyword))
            keyword++;
        if (*keyword) {
            bool lacks_v = put_numbers(*keyword, &line, out) == 1 && strcmp(*keyword, "vt") == 0;
            fputs(lacks_v ? " 0\n" : "\n", out);
        } else if (has_keyword(line, "usemtl")) {
            put_statement("usemtl", line, out);
        } else if (has_keyword(line, "o")) {
            put_statement("o", line, out);
        } else if (has_keyword(line, "g")) {
            put_statement("g", line, out);
        }
    }
}

bool rg_obj_tidy(const char *text, rg_bytes *tidy, rg_error *error)
{
    FILE *out = open_memstream(&tidy->data, &tidy->size);
    if (out) {
        text += strspn(text, SPACE);
        /* A material must be known before it is used. */
        for (const char *line = text; *line; line = next_line(line))
            if (has_keyword(line, "mtllib"))
                put_libraries(argument_of(line), out);
        put_geometry(text, out);
    }
    return close_text(out, tidy, error);
}

/* One number stands for all three. */
static void put_color(const char *line, FILE *out)
{
    const char *grey = argument_of(line).text;
    int length = (int)strcspn(grey, " \t\r\n#");
    if (put_numbers("Kd", &line, out) == 1)
        fprintf(out, " %.*s %.*s", length, grey, length, grey);
    fputc('\n', out);
}

static json_t *add_material(rg_import *import, const char *path, span name)
{
    json_t *material = json_pack("{so}", "file", json_string_nocheck(path));
    bool added =
        json_object_setn_new_nocheck(import->materials, name.text, (size_t)name.length, material) == 0;
    return added ? material : NULL;
}

static bool keep_map(json_t *material, const char *key, span map)
{
    return !material || !map.length ||
           json_object_set_new(material, key, json_stringn_nocheck(map.text, (size_t)map.length)) == 0;
}

static bool put_materials(rg_import *import, const char *path, const char *line, FILE *out)
{
    json_t *material = NULL;
    bool ok = true;
    for (line += strspn(line, SPACE); ok && *line; line = next_line(line)) {
        if (has_keyword(line, "newmtl")) {
            material = add_material(import, path, argument_of(line));
            ok = material != NULL;
            put_statement("newmtl", line, out);
            /* Assimp would make it grey, but exporters leave Kd out to mean the texture as it is. */
            fputs("Kd 1 1 1\n", out);
        } else if (has_keyword(line, "Kd")) {
            put_color(line, out);
        } else if (has_keyword(line, "map_Kd")) {
            ok = keep_map(material, "map_Kd", argument_of(line));
        } else if (has_keyword(line, "map_d")) {
            ok = keep_map(material, "map_d", argument_of(line));
        } else if (has_keyword(line, "d") || has_keyword(line, "Tr")) {
            put_statement(has_keyword(line, "d") ? "d" : "Tr", line, out);
        }
    }
    /* Faces before any usemtl get the material that was named last. */
    fputs("newmtl " AI_DEFAULT_MATERIAL_NAME "\n", out);
    return ok || rg_fail_memory(import->error);
}

bool rg_mtl_tidy(rg_import *import, const char *path, rg_bytes *file)
{
    rg_bytes tidy = {0};
    FILE *out = open_memstream(&tidy.data, &tidy.size);
    bool ok = out && put_materials(import, path, file->data + rg_bom_length(file->data, file->size), out);
    ok = close_text(out, &tidy, import->error) && ok;
    free(file->data);
    *file = tidy;
    return ok;
}
