#include "player/machine.h"

#include "raster/replay.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Finds the first line "KEY : VALUE" of a file in /proc. */
static bool read_field(const char *path, const char *key, char *value, size_t size)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    char line[512];
    bool found = false;
    while (!found && fgets(line, sizeof line, file)) {
        const char *colon = strchr(line, ':');
        found = colon && strncmp(line, key, strlen(key)) == 0;
        if (found) {
            const char *text = colon + 1 + strspn(colon + 1, " \t");
            snprintf(value, size, "%.*s", (int)strcspn(text, "\n"), text);
        }
    }
    fclose(file);
    return found;
}

#ifdef __aarch64__
/* QEMU shows either its x86 host's file, or a CPU of implementer 0 whose part number is 'Q'. */
static void describe_cpu(rg_machine *machine)
{
    char implementer[16] = "";
    char part[16] = "";
    read_field("/proc/cpuinfo", "CPU implementer", implementer, sizeof implementer);
    read_field("/proc/cpuinfo", "CPU part", part, sizeof part);
    machine->emulated = read_field("/proc/cpuinfo", "vendor_id", machine->cpu, sizeof machine->cpu) ||
                        (strcmp(implementer, "0x00") == 0 && strcmp(part, "0x051") == 0);
    if (machine->emulated)
        snprintf(machine->cpu, sizeof machine->cpu, "emulated AArch64");
    else
        snprintf(machine->cpu, sizeof machine->cpu, "AArch64, implementer %s, part %s", implementer, part);
}
#else
static void describe_cpu(rg_machine *machine)
{
    if (!read_field("/proc/cpuinfo", "model name", machine->cpu, sizeof machine->cpu))
        snprintf(machine->cpu, sizeof machine->cpu, "unknown");
}
#endif

void rg_machine_describe(rg_machine *machine)
{
    *machine = (rg_machine){
        .cpu_count = (uint32_t)sysconf(_SC_NPROCESSORS_ONLN),
#ifdef __clang__
        .compiler = "clang " __clang_version__,
#else
        .compiler = "gcc " __VERSION__,
#endif
    };
    for (rg_pipeline pipeline = 0; pipeline < RG_PIPELINE_COUNT; pipeline++)
        machine->pipelines |= (uint32_t)rg_pipeline_is_native(pipeline, NULL) << pipeline;
    describe_cpu(machine);
}

/* getrusage would include what the parent held before the exec. */
uint64_t rg_machine_peak_bytes(void)
{
    char kilobytes[32] = "0";
    read_field("/proc/self/status", "VmHWM", kilobytes, sizeof kilobytes);
    return strtoull(kilobytes, NULL, 10) * 1024;
}
