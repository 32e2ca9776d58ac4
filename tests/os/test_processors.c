#include "os/processors.h"
#include "support/support.h"

#include <sched.h>

#define OTHER_MOUNTS                                                                                         \
    "22 1 8:1 / / rw,relatime shared:1 - ext4 /dev/sda1 rw\n"                                                \
    "23 22 0:21 / /proc rw,nosuid shared:12 master:3 - proc proc rw\n"
#define VERSION_2_SHOWING(cgroup)                                                                            \
    "30 22 0:26 " cgroup " /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"
#define VERSION_1_SHOWING(cgroup)                                                                            \
    "31 22 0:27 " cgroup " /sys/fs/cgroup/cpuset ro - cgroup cgroup rw,cpuset\n"                             \
    "32 22 0:28 " cgroup " /sys/fs/cgroup/cpu,cpuacct ro master:9 - cgroup cgroup rw,cpu,cpuacct\n"

static void mock_process(const char *cgroups, const char *mounts)
{
    scratch_write("proc/self/cgroup", cgroups);
    scratch_write("proc/self/mountinfo", formatted("%s%s", OTHER_MOUNTS, mounts));
}

static void limit_version_2(const char *folder, const char *text)
{
    scratch_write(formatted("sys/fs/cgroup/%s/cpu.max", folder), text);
}

static void limit_version_1(const char *folder, int quota, int period)
{
    scratch_write(formatted("sys/fs/cgroup/%s/cpu.cfs_quota_us", folder), formatted("%d\n", quota));
    scratch_write(formatted("sys/fs/cgroup/%s/cpu.cfs_period_us", folder), formatted("%d\n", period));
}

static uint32_t quota(void)
{
    return rg_cpu_quota_under(scratch_folder());
}

Test(processors, a_quota_is_rounded_up_and_nonsense_sets_none)
{
    static const struct {
        const char *text;
        uint32_t processors;
    } cases[] = {
        {"1000 100000\n", 1},
        {"100000 100000\n", 1},
        {"100001 100000\n", 2},
        {"150000 50000\n", 3},
        {"max 100000\n", RG_NO_CPU_QUOTA},
        {"17592186044415 1000\n", RG_NO_CPU_QUOTA},
        {"100000 0\n", RG_NO_CPU_QUOTA},
        {"", RG_NO_CPU_QUOTA},
    };
    mock_process("0::/\n", VERSION_2_SHOWING("/"));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        limit_version_2(".", cases[i].text);
        cr_assert_eq(quota(), cases[i].processors, "%s gave %u", cases[i].text, quota());
    }
}

Test(processors, the_tightest_ancestor_counts_and_no_relative_does)
{
    mock_process("0::/pods/pod:1/job\n", VERSION_2_SHOWING("/"));
    limit_version_2("pods/other", "100000 100000\n");
    limit_version_2("pods/pod:1/job/child", "100000 100000\n");
    limit_version_2("..", "100000 100000\n");
    cr_assert_eq(quota(), RG_NO_CPU_QUOTA);
    limit_version_2("pods/pod:1/job", "800000 100000\n");
    limit_version_2("pods/pod:1", "max 100000\n");
    cr_assert_eq(quota(), 8);
    limit_version_2("pods", "500000 100000\n");
    cr_assert_eq(quota(), 5);
    limit_version_2("pods/pod:1/job", "300000 100000\n");
    cr_assert_eq(quota(), 3);
}

Test(processors, version_1_is_read_from_the_cpu_controller_alone)
{
    mock_process("5:cpuset:/elsewhere\n4:cpu,cpuacct:/ci/job\n1:name=systemd:/elsewhere\n0::/elsewhere\n",
                 VERSION_1_SHOWING("/") "33 22 0:29 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw\n");
    limit_version_1("cpu,cpuacct/elsewhere", 100000, 100000);
    limit_version_1("cpuset/ci/job", 100000, 100000);
    limit_version_1("cpu,cpuacct/ci/job", -1, 100000);
    cr_assert_eq(quota(), RG_NO_CPU_QUOTA);
    limit_version_1("cpu,cpuacct/ci", 1250000, 500000);
    cr_assert_eq(quota(), 3);
}

Test(processors, a_container_may_be_shown_only_its_own_cgroup)
{
    limit_version_1("cpu,cpuacct", 400000, 100000);
    limit_version_1("cpu,cpuacct/step", 200000, 100000);
    mock_process("4:cpu,cpuacct:/docker/ab\n", VERSION_1_SHOWING("/docker/ab"));
    cr_assert_eq(quota(), 4);
    mock_process("4:cpu,cpuacct:/docker/ab/step\n", VERSION_1_SHOWING("/docker/ab"));
    cr_assert_eq(quota(), 2);
    mock_process("4:cpu,cpuacct:/docker/abc\n", VERSION_1_SHOWING("/docker/ab"));
    cr_assert_eq(quota(), RG_NO_CPU_QUOTA);
}

Test(processors, a_namespace_limits_only_what_is_inside_it)
{
    limit_version_2(".", "600000 100000\n");
    mock_process("0::/init.scope\n", VERSION_2_SHOWING("/"));
    cr_assert_eq(quota(), 6);
    mock_process("0::/../sibling\n", VERSION_2_SHOWING("/"));
    cr_assert_eq(quota(), RG_NO_CPU_QUOTA);
}

Test(processors, a_mount_escapes_its_blanks_and_backslashes)
{
    mock_process("0::/a\\x2db.scope\n",
                 "30 22 0:26 /a\\134x2db.scope /sys/fs/cgroup/my\\040view rw - cgroup2 none rw\n");
    limit_version_2("my view", "700000 100000\n");
    cr_assert_eq(quota(), 7);
}

Test(processors, missing_or_malformed_files_set_no_limit)
{
    limit_version_2(".", "100000 100000\n");
    cr_assert_eq(quota(), RG_NO_CPU_QUOTA);
    mock_process("0::/\n", "30 - cgroup2 none rw\n30 22 0:26 / /sys/fs/cgroup rw - cgroup2\n - \n");
    cr_assert_eq(quota(), RG_NO_CPU_QUOTA);
    mock_process("0\n0:\n", VERSION_2_SHOWING("/"));
    cr_assert_eq(quota(), RG_NO_CPU_QUOTA);
}

Test(processors, the_count_is_the_lesser_of_the_mask_and_the_quota)
{
    cpu_set_t mask;
    cr_assert_eq(sched_getaffinity(0, sizeof mask, &mask), 0);
    mock_process("0::/\n", VERSION_2_SHOWING("/"));
    limit_version_2(".", "50000 100000\n");
    cr_assert_eq(rg_processor_count_under(scratch_folder()), 1);
    limit_version_2(".", "900000000 100000\n");
    cr_assert_eq(rg_processor_count_under(scratch_folder()), (uint32_t)CPU_COUNT(&mask));

    CPU_ZERO(&mask);
    CPU_SET(sched_getcpu(), &mask);
    cr_assert_eq(sched_setaffinity(0, sizeof mask, &mask), 0);
    cr_assert_eq(rg_processor_count(), 1);
}
