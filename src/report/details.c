#include "report/formats.h"

#include "results/command.h"

#include <stdlib.h>

static void put_command(const char *label, const rg_texts *arguments, FILE *stream)
{
    if (arguments->count == 0)
        return;
    char *line = rg_command_line(arguments);
    fprintf(stream, "\n%s: %s", label, line);
    free(line);
}

char *rg_report_details(const rg_result *result)
{
    char *text = NULL;
    size_t size;
    FILE *stream = rg_need(open_memstream(&text, &size));
    fputs(result->message, stream);
    for (size_t i = 0; i < result->explanation.count; i++)
        fprintf(stream, "\n%s", result->explanation.items[i].text);
    put_command("Reproduce", &result->reproduce, stream);
    put_command("Accept", &result->accept, stream);
    bool whole = !ferror(stream);
    return rg_need(fclose(stream) == 0 && whole ? text : NULL);
}
