#include "os/file.h"
#include "os/hash.h"
#include "os/path.h"
#include "support/support.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static rg_error error;
static rg_bytes bytes;

static const char *listing(void)
{
    return run_program("ls", "-A").out;
}

static void assert_path(char *path, const char *expected)
{
    cr_assert_str_eq(path, expected);
    free(path);
}

Test(file, reads_up_to_the_limit_and_names_it_beyond)
{
    const char *path = scratch_write_bytes("a", "ab\0de", 5);
    cr_assert(rg_read_file(path, 5, &bytes, &error));
    cr_assert_eq(bytes.size, 5);
    cr_assert_arr_eq(bytes.data, "ab\0de", 6);
    free(bytes.data);
    cr_assert_not(rg_read_file(path, 4, &bytes, &error));
    cr_assert_eq(error.code, RG_ERROR_LIMIT);
    assert_contains(error.message, "limit of 4 bytes");
}

Test(file, stops_reading_an_endless_descriptor)
{
    cr_assert_not(rg_read_descriptor(open("/dev/zero", O_RDONLY), "zeros", 100000, &bytes, &error));
    cr_assert_eq(error.code, RG_ERROR_LIMIT);
    cr_assert_null(bytes.data);
}

Test(file, refuses_a_fifo_and_a_folder)
{
    cr_assert_eq(mkfifo(scratch_path("fifo"), 0600), 0);
    cr_assert_not(rg_read_file(scratch_path("fifo"), 10, &bytes, &error));
    assert_contains(error.message, "not a regular file");
    cr_assert_not(rg_read_file(scratch_folder(), 10, &bytes, &error));
    assert_contains(error.message, "a folder");
}

Test(file, replaces_only_on_commit)
{
    const char *path = scratch_write("a", "old");
    rg_output output;
    cr_assert(rg_output_open(&output, path, &error));
    fputs("dropped", output.stream);
    rg_output_abandon(&output);
    cr_assert(rg_output_open(&output, path, &error));
    fputs("new", output.stream);
    fflush(output.stream);
    cr_assert_str_eq(scratch_read("a", NULL), "old");
    cr_assert(rg_output_commit(&output, &error));
    cr_assert_str_eq(scratch_read("a", NULL), "new");
    cr_assert_str_eq(listing(), "a\n");
}

Test(file, a_failed_write_keeps_the_old_file)
{
    const char *path = scratch_write("a", "old");
    signal(SIGXFSZ, SIG_IGN);
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, before.rlim_max});
    bool written = rg_write_file(path, "too long", 8, &error);
    setrlimit(RLIMIT_FSIZE, &before);
    cr_assert_not(written);
    assert_contains(error.message, "File too large");
    cr_assert_str_eq(scratch_read("a", NULL), "old");
    cr_assert_str_eq(listing(), "a\n");
}

Test(file, a_kill_while_writing_leaves_nothing)
{
    const char *path = scratch_write("a", "old");
    if (open(scratch_folder(), O_TMPFILE | O_WRONLY, 0600) < 0)
        cr_skip_test("this file system has no unnamed files");
    pid_t writer = fork();
    if (writer == 0) {
        rg_output output;
        if (rg_output_open(&output, path, &error) && fputs("half", output.stream) >= 0 &&
            !fflush(output.stream))
            raise(SIGKILL);
        _exit(1);
    }
    int status = 0;
    waitpid(writer, &status, 0);
    cr_assert(WIFSIGNALED(status));
    cr_assert_str_eq(scratch_read("a", NULL), "old");
    cr_assert_str_eq(listing(), "a\n");
}

Test(file, writes_through_a_descriptor_link_and_into_a_fifo)
{
    int log = open(scratch_write("log", "first "), O_WRONLY);
    cr_assert(rg_write_file(formatted("/dev/fd/%d", log), "second", 6, &error), "%s", error.message);
    cr_assert_str_eq(scratch_read("log", NULL), "first second");

    cr_assert_eq(mkfifo(scratch_path("fifo"), 0600), 0);
    int reader = open(scratch_path("fifo"), O_RDONLY | O_NONBLOCK);
    cr_assert(rg_write_file(scratch_path("fifo"), "through", 7, &error));
    cr_assert(rg_read_descriptor(reader, "fifo", 100, &bytes, &error));
    assert_path(bytes.data, "through");
}

Test(file, finds_a_byte_order_mark)
{
    cr_assert_eq(rg_bom_length("\xef\xbb\xbfx", 4), 3);
    cr_assert_eq(rg_bom_length("\xef\xbb\xbf", 2), 0);
    cr_assert_eq(rg_bom_length("text", 4), 0);
}

Test(path, joins_and_splits)
{
    assert_path(rg_path_join("a/", "b"), "a/b");
    assert_path(rg_path_join(".", "b"), "b");
    assert_path(rg_path_join("a", "/b"), "/b");
    assert_path(rg_path_folder("b"), ".");
    assert_path(rg_path_folder("/a/b"), "/a");
    cr_assert_str_eq(rg_path_name("a/b.png"), "b.png");
    cr_assert(rg_path_has_extension("a.PNG", ".png"));
    cr_assert_not(rg_path_has_extension("png", ".png"));
    cr_assert(rg_path_is_inside("/a/b", "/a") && rg_path_is_inside("/a", "/a") &&
              rg_path_is_inside("/a", "/"));
    cr_assert_not(rg_path_is_inside("/ab", "/a"));
}

Test(path, makes_folders_and_says_what_is_in_the_way)
{
    cr_assert(rg_make_folders(scratch_path("a//b/c/"), &error));
    cr_assert(rg_is_folder(scratch_path("a/b/c")));
    scratch_write("a/file", "");
    cr_assert_not(rg_make_folders(scratch_path("a/file/d"), &error));
    assert_contains(error.message, "a/file:");
}

Test(path, removing_a_tree_does_not_follow_links)
{
    scratch_write("kept/file", "");
    scratch_write("tree/file", "");
    cr_assert_eq(symlink("../kept", scratch_path("tree/link")), 0);
    rg_remove_tree(scratch_path("tree"));
    cr_assert(scratch_exists("kept/file"));
    cr_assert_not(scratch_exists("tree"));
}

Test(path, finds_only_executable_programs)
{
    scratch_write("first/tool", "");
    chmod(scratch_write("second/tool", ""), 0700);
    setenv("PATH", formatted(":%s::%s:", scratch_path("first"), scratch_path("second")), 1);
    assert_path(rg_find_program("tool"), scratch_path("second/tool"));
    cr_assert_null(rg_find_program("other"));
}

Test(hash, is_xxh3_and_minds_where_pieces_divide)
{
    rg_hash empty = rg_hash_bytes("", 0);
    cr_assert_str_eq(empty.hex, "99aa06d3014798d86001c324468d497f");
    rg_hash one = {0}, other = {0};
    rg_hash_add(&one, "ab", 2);
    rg_hash_add(&one, "c", 1);
    rg_hash_add(&other, "a", 1);
    rg_hash_add(&other, "bc", 2);
    cr_assert_str_neq(one.hex, other.hex);
}
