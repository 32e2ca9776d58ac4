#include "shader/messages.h"

#include "os/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ERRORS_SHOWN = 5 };

typedef struct {
    const rg_source_line *origin;
    char cause[sizeof((rg_error *)NULL)->message];
} message;

/* glslc compiles all the objects of a stage as one, and so finds some faults of linking. */
static rg_shader_fault kind_of(const char *cause)
{
    static const char *const of_linking[] = {"Linking ", "function already has a body",
                                             "overlapping use of location", "sharing the same location"};
    for (size_t i = 0; i < sizeof of_linking / sizeof *of_linking; i++)
        if (strstr(cause, of_linking[i]))
            return RG_SHADER_LINK_ERROR;
    return strstr(cause, "extension not supported") ? RG_SHADER_UNSUPPORTED : RG_SHADER_COMPILE_ERROR;
}

/* glslc starts a message with the word that it refuses, which may stand for another of the user's. */
static message read_message(const rg_source_line *origin, const char *cause)
{
    message result = {origin, ""};
    if (origin->storage && (rg_take_prefix(&cause, "'in'") || rg_take_prefix(&cause, "'out'")))
        snprintf(result.cause, sizeof result.cause, "'%s'%s", origin->storage, cause);
    else
        snprintf(result.cause, sizeof result.cause, "%s", cause);
    return result;
}

/* glslc's code for a type, such as "vf3", "mf32" or "struct-S-f11". Any other gives "", which fits all. */
static void spell_type(const char *code, char *type, size_t size)
{
    static const char kinds[] = "fiub";
    static const char *const scalars[] = {"float", "int", "uint", "bool"};
    const char *kind = strchr(kinds, code[*code == 'v']);
    if (rg_take_prefix(&code, "struct-"))
        snprintf(type, size, "%.*s", (int)strcspn(code, "-"), code);
    else if (rg_take_prefix(&code, "mf"))
        snprintf(type, size, code[0] == code[1] ? "mat%c" : "mat%cx%c", code[0], code[1]);
    else if (!kind || !*kind)
        *type = '\0';
    else if (*code == 'v')
        snprintf(type, size, "%.*svec%c", *kind != 'f', kind, code[2]);
    else
        snprintf(type, size, "%s", scalars[kind - kinds]);
}

/* Whether the codes, each ended by ";", stand for the types of a signature after its "(". */
static bool types_fit(const char *codes, const char *types)
{
    for (const char *end; *codes != ' ' && (end = strchr(codes, ';')); codes = end + 1) {
        char type[RG_MAX_SIGNATURE];
        spell_type(codes, type, sizeof type);
        size_t length = strcspn(types, ",)");
        if (!length || (*type && (length != strlen(type) || !rg_starts_with(types, type))))
            return false;
        types += length + strspn(types + length, ", ");
    }
    return *types == ')';
}

/* Finds what glslc spells as "f(vf3;f1;". NULL if only a function's body declares it. */
static const rg_source_function *find_function(const rg_source *source, const char *mangled, bool has_body)
{
    size_t length = strcspn(mangled, "(") + 1;
    for (size_t i = 0; i < source->functions.count && mangled[length - 1]; i++) {
        const rg_source_function *each = &source->functions.items[i];
        if (each->has_body == has_body && strncmp(each->signature, mangled, length) == 0 &&
            types_fit(mangled + length, each->signature + length))
            return each;
    }
    return NULL;
}

/* A second line names a function that has no body, or two of which the first calls the second. */
static void add_detail(const rg_source *source, const char *detail, message *to)
{
    static const char calling[] = " calling ";
    const char *second = strstr(detail, calling);
    const rg_source_function *function = find_function(source, detail, second != NULL);
    const rg_source_function *callee = second ? find_function(source, second + strlen(calling), true) : NULL;
    size_t length = strlen(to->cause);
    if (function && callee)
        snprintf(to->cause + length, sizeof to->cause - length, " %s%s%s", function->signature, calling,
                 callee->signature);
    else
        snprintf(to->cause + length, sizeof to->cause - length, " %s",
                 function && !second ? function->signature : detail);
    if (function)
        to->origin = &function->origin;
}

/* Lines look like "<stdin>:12: error: text". Returns how many messages there are. */
static uint32_t read_log(const rg_source *source, char *log, message messages[MAX_ERRORS_SHOWN])
{
    static const char prefix[] = "<stdin>:", marker[] = " error: ";
    uint32_t count = 0;
    char *rest = NULL;
    for (char *line = strtok_r(log, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        if (!rg_starts_with(line, prefix))
            continue;
        char *text = NULL;
        uint32_t number = (uint32_t)strtoul(line + strlen(prefix), &text, 10);
        rg_source_restore_names(text);
        if (count && rg_starts_with(text, "  "))
            add_detail(source, text + strspn(text, " "), &messages[count - 1]);
        text += *text == ':';
        if (!rg_starts_with(text, marker) || (count && strstr(text, "compilation terminated")))
            continue;
        if (count == MAX_ERRORS_SHOWN)
            break;
        messages[count++] = read_message(rg_source_line_at(source, number), text + strlen(marker));
    }
    return count;
}

void rg_report_glslc_errors(const rg_source *source, char *log, rg_shader_place *place, rg_error *error)
{
    message messages[MAX_ERRORS_SHOWN];
    uint32_t count = read_log(source, log, messages);
    if (!count)
        return;
    const rg_source_line *first = messages[0].origin;
    rg_source_blame(first, place);
    place->kind = kind_of(messages[0].cause);
    if (source->hint && source->hint_line.file == first->file && source->hint_line.line == first->line)
        rg_fail(error, RG_ERROR_INPUT, "%s (%s)", messages[0].cause, source->hint);
    else
        rg_fail(error, RG_ERROR_INPUT, "%s", messages[0].cause);
    for (const message *each = messages + 1; each != messages + count; each++)
        rg_fail(error, RG_ERROR_INPUT, "%s\n%s:%u: %s", error->message, each->origin->file,
                each->origin->line, each->cause);
}
