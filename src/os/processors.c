/* The formats are those of proc(5), cgroups(7), and the kernel's cgroup-v2.rst and sched-bwc.rst.
   Whatever cannot be read or understood sets no limit. */
#include "os/processors.h"

#include "os/file.h"
#include "os/path.h"
#include "os/text.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_FILE = 1 << 26, MOST_PROCESSORS = 8192 };

typedef struct {
    const char *file_system;
    const char *controller; /* in /proc/self/cgroup, where version 2 has an empty list */
    const char *quota_file, *period_file;
} cgroup_version;

static const cgroup_version VERSIONS[] = {
    {"cgroup", "cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us"},
    {"cgroup2", "", "cpu.max", "cpu.max"},
};

typedef struct {
    const char *cgroup; /* the one that appears at `folder`; a container is often shown only its own */
    const char *folder, *file_system, *options;
} mount;

static uint32_t least(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static char *read_text(const char *folder, const char *name)
{
    char *path = rg_format("%s/%s", folder, name);
    rg_bytes text = {0};
    rg_error ignored;
    if (path)
        rg_read_file(path, LARGEST_FILE, &text, &ignored);
    free(path);
    return text.data;
}

static bool list_has(const char *list, const char *item)
{
    for (;; list++) {
        size_t length = strcspn(list, ",");
        if (length == strlen(item) && rg_starts_with(list, item))
            return true;
        list += length;
        if (!*list)
            return false;
    }
}

/* Version 1 has a number in each file, and -1 for no quota. Version 2 has "QUOTA PERIOD", or "max PERIOD". */
static uint32_t quota_in(const char *folder, const cgroup_version *version)
{
    char *text = read_text(folder, version->quota_file);
    long long quota = text ? strtoll(text, NULL, 10) : 0;
    free(text);
    text = quota > 0 ? read_text(folder, version->period_file) : NULL;
    const char *space = text ? strchr(text, ' ') : NULL;
    long long period = text ? strtoll(space ? space : text, NULL, 10) : 0;
    free(text);
    if (period <= 0 || quota / period >= RG_NO_CPU_QUOTA)
        return RG_NO_CPU_QUOTA;
    return (uint32_t)((quota - 1) / period + 1);
}

static uint32_t quota_through(const char *root, const mount *view, const char *cgroup,
                              const cgroup_version *version)
{
    if (!rg_path_is_inside(cgroup, view->cgroup))
        return RG_NO_CPU_QUOTA;
    const char *below = cgroup + (strcmp(view->cgroup, "/") == 0 ? 0 : strlen(view->cgroup));
    /* A cgroup outside the namespace's root starts with "/..". */
    if (rg_path_is_inside(below, "/.."))
        return RG_NO_CPU_QUOTA;
    char *folder = rg_format("%s%s%s/", root, view->folder, below);
    if (!folder)
        return RG_NO_CPU_QUOTA;
    uint32_t quota = RG_NO_CPU_QUOTA;
    for (char *slash; (slash = strrchr(folder + strlen(root) + strlen(view->folder), '/'));) {
        *slash = '\0';
        quota = least(quota, quota_in(folder, version));
    }
    free(folder);
    return quota;
}

/* Blanks and backslashes in a mount's paths are written as \ooo. */
static char *unescape(char *path)
{
    char *out = path;
    for (const char *in = path; *in; in++) {
        if (*in == '\\' && strspn(in + 1, "01234567") >= 3) {
            *out++ = (char)((in[1] - '0') * 64 + (in[2] - '0') * 8 + (in[3] - '0'));
            in += 3;
        } else {
            *out++ = *in;
        }
    }
    *out = '\0';
    return path;
}

/* ID PARENT DEVICE ROOT FOLDER FLAGS [TAG...] - TYPE SOURCE OPTIONS */
static bool parse_mount(char *line, mount *view)
{
    char *tail = strstr(line, " - "), *fields[5];
    if (!tail)
        return false;
    tail += strlen(" - ");
    view->file_system = strsep(&tail, " ");
    strsep(&tail, " ");
    view->options = tail;
    for (int i = 0; i < 5; i++)
        fields[i] = strsep(&line, " ");
    if (!view->options || !fields[4])
        return false;
    view->cgroup = unescape(fields[3]);
    view->folder = unescape(fields[4]);
    return true;
}

static uint32_t quota_of(const char *root, const char *cgroup, const cgroup_version *version)
{
    uint32_t quota = RG_NO_CPU_QUOTA;
    char *mounts = read_text(root, "proc/self/mountinfo");
    for (char *rest = mounts; rest;) {
        mount view;
        if (parse_mount(strsep(&rest, "\n"), &view) && strcmp(view.file_system, version->file_system) == 0 &&
            (!*version->controller || list_has(view.options, version->controller)))
            quota = least(quota, quota_through(root, &view, cgroup, version));
    }
    free(mounts);
    return quota;
}

uint32_t rg_cpu_quota_under(const char *root)
{
    uint32_t quota = RG_NO_CPU_QUOTA;
    char *memberships = read_text(root, "proc/self/cgroup");
    for (char *rest = memberships; rest;) {
        /* ID:CONTROLLERS:CGROUP */
        char *cgroup = strsep(&rest, "\n");
        strsep(&cgroup, ":");
        const char *controllers = strsep(&cgroup, ":");
        for (size_t i = 0; cgroup && i < sizeof VERSIONS / sizeof *VERSIONS; i++)
            if (list_has(controllers, VERSIONS[i].controller))
                quota = least(quota, quota_of(root, cgroup, &VERSIONS[i]));
    }
    free(memberships);
    return quota;
}

uint32_t rg_processor_count_under(const char *root)
{
    /* The kernel refuses a mask narrower than its own, and one cpu_set_t holds only 1,024. */
    cpu_set_t mask[MOST_PROCESSORS / CPU_SETSIZE];
    if (sched_getaffinity(0, sizeof mask, mask) != 0)
        return 1;
    return least((uint32_t)CPU_COUNT_S(sizeof mask, mask), rg_cpu_quota_under(root));
}

uint32_t rg_processor_count(void)
{
    static _Atomic uint32_t count;
    if (count == 0)
        count = rg_processor_count_under("");
    return count;
}
