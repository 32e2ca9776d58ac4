/* Starts a suite from the files in init/. */
#include "cli/options.h"
#include "os/embed.h"
#include "os/file.h"
#include "os/path.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

RG_EMBED(starter_scene, "src/cli/init/triangle.lua");
RG_EMBED(starter_golden, "src/cli/init/triangle.png");
RG_EMBED(starter_github, "src/cli/init/github.yml");
RG_EMBED(starter_gitlab, "src/cli/init/gitlab.yml");

typedef struct {
    const char *name, *path, *text, *advice;
} ci_system;

static const ci_system ci_systems[] = {
    {"github", ".github/workflows/rastergate.yml", starter_github,
     "set the repository variable RASTERGATE_URL to the git URL of rastergate's source"},
    {"gitlab", ".gitlab-ci.yml", starter_gitlab,
     "set the CI/CD variable RASTERGATE_URL to the git URL of rastergate's source"},
    {"none", NULL, NULL, NULL},
};

static bool parse_ci_system(const char *text, void *target, rg_error *error)
{
    for (size_t i = 0; i < sizeof ci_systems / sizeof *ci_systems; i++) {
        if (strcasecmp(text, ci_systems[i].name) == 0) {
            *(const ci_system **)target = &ci_systems[i];
            return true;
        }
    }
    return rg_fail(error, RG_ERROR_INPUT, "expected github, gitlab or none");
}

typedef enum { FAILED, KEPT, CREATED } outcome;

static outcome create(const char *folder, const char *name, const char *bytes, size_t size, rg_error *error)
{
    char *path = rg_path_join(folder, name);
    struct stat status;
    outcome result = FAILED;
    if (!path) {
        rg_fail_memory(error);
    } else if (lstat(path, &status) == 0) {
        printf("kept    %s, which already exists\n", path);
        result = KEPT;
    } else if (rg_make_parent_folders(path, error) && rg_write_file(path, bytes, size, error)) {
        printf("created %s\n", path);
        result = CREATED;
    }
    free(path);
    return result;
}

/* The user's own file is theirs to change. */
static outcome create_gitignore(const char *folder, rg_error *error)
{
    static const char text[] = "# rastergate's reports and benchmark figures\n/build/\n";
    outcome result = create(folder, ".gitignore", text, strlen(text), error);
    if (result == KEPT)
        puts("        add the line /build/ to it, unless it ignores that folder already");
    return result;
}

static bool create_suite(const char *folder, const ci_system *ci, rg_error *error)
{
    outcome last =
        create(folder, "cases/triangle.lua", starter_scene, RG_EMBEDDED_SIZE(starter_scene), error);
    /* Our golden says nothing about a scene that was there before. */
    if (last == CREATED)
        last = create(folder, "golden/triangle.png", starter_golden, RG_EMBEDDED_SIZE(starter_golden), error);
    if (last != FAILED)
        last = create_gitignore(folder, error);
    if (last != FAILED && ci->path)
        last = create(folder, ci->path, ci->text, strlen(ci->text), error);
    return last != FAILED;
}

int rg_init_command(int argc, char **argv)
{
    const ci_system *ci = &ci_systems[0];
    const rg_option options[] = {
        {"ci", 0, "SYSTEM", "the workflow to write: github, gitlab or none (default: github)",
         parse_ci_system, &ci},
        {0},
    };
    const rg_usage usage = {
        "[DIR]",
        "Starts a suite in DIR (default: here) with one scene, its golden, a .gitignore and a CI workflow.\n"
        "Files that exist are left as they are.",
        0, 1, options};
    rg_operands operands = rg_parse_arguments(&usage, argc, argv);
    const char *folder = operands.count ? operands.words[0] : ".";

    rg_error error;
    if (!create_suite(folder, ci, &error))
        return rg_refuse("%s", error.message);

    printf("\nNext%s%s:\n"
           "  rastergate check    holds cases/ to golden/ and writes build/report/index.html\n"
           "  rastergate bless    accepts the new picture after you change a scene\n"
           "Commit cases/ and golden/, but not build/.\n",
           operands.count ? ", in " : "", operands.count ? folder : "");
    if (ci->advice)
        printf("For CI, %s.\n", ci->advice);
    return RG_EXIT_OK;
}
