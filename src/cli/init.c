/* Starts a suite from the files in init/. */
#include "cli/options.h"
#include "os/embed.h"
#include "os/file.h"
#include "os/path.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

RG_EMBED(starter_scene, "src/cli/init/triangle.lua");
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

static bool create_unless_present(const char *folder, const char *name, const char *text, rg_error *error)
{
    char *path = rg_path_join(folder, name);
    if (!path)
        return rg_fail_memory(error);
    struct stat status;
    bool present = lstat(path, &status) == 0;
    bool ok =
        present || (rg_make_parent_folders(path, error) && rg_write_file(path, text, strlen(text), error));
    if (ok)
        printf(present ? "kept    %s, which already exists\n" : "created %s\n", path);
    free(path);
    return ok;
}

int rg_init_command(int argc, char **argv)
{
    const ci_system *ci = &ci_systems[0];
    const rg_option options[] = {
        {"ci", 0, "SYSTEM", "the workflow to write: github, gitlab or none (default: github)",
         parse_ci_system, &ci},
        {0},
    };
    const rg_usage usage = {"[DIR]",
                            "Starts a suite in DIR (default: here) with one scene and a CI workflow.\n"
                            "Files that exist are left as they are.",
                            0, 1, options};
    rg_operands operands = rg_parse_arguments(&usage, argc, argv);
    const char *folder = operands.count ? operands.words[0] : ".";

    rg_error error;
    if (!create_unless_present(folder, "cases/triangle.lua", starter_scene, &error) ||
        (ci->path && !create_unless_present(folder, ci->path, ci->text, &error)))
        return rg_refuse("%s", error.message);

    printf("\nNext%s%s:\n"
           "  rastergate check    passes; its report is build/report/index.html\n"
           "  edit cases/triangle.lua, and check fails and says why\n"
           "  rastergate bless    accepts the new picture\n"
           "Commit cases/ and golden/, but not build/.\n",
           operands.count ? ", in " : "", operands.count ? folder : "");
    if (ci->advice)
        printf("For CI, %s.\n", ci->advice);
    return RG_EXIT_OK;
}
