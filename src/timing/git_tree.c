/* `git archive` would leave out what is marked export-ignore, and `git worktree` would write to the
   repository. So the commit is read into an index of our own, and checked out from there. */
#include "timing/git_tree.h"

#include "os/path.h"
#include "os/process.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_WORDS = 32, LONGEST_LISTING = 1 << 30 };

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    const char *folder;
    const char *scratch; /* that holds the index to use; NULL for the repository's */
    rg_bytes input;
} git_setting;

/* Free `out`, which may be NULL, after a success. */
static bool git(const git_setting *setting, const char *const *words, rg_bytes *out, rg_error *error)
{
    char *index = setting->scratch ? rg_need_text("GIT_INDEX_FILE=%s/index", setting->scratch) : NULL;
    /* A hook that runs us sets these variables for its own repository and folder. The options keep git from
       writing beside the repository's index, and from running the user's hooks on ours. */
    /* clang-format off */
    const char *arguments[MOST_WORDS] = {
        "env", "-u", "GIT_DIR", "-u", "GIT_WORK_TREE", index ? index : "--unset=GIT_INDEX_FILE",
        "git", "-C", setting->folder, "-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false",
        "-c", "core.fsmonitor=false", "-c", "core.hooksPath=/dev/null"};
    /* clang-format on */
    size_t count = 0;
    while (arguments[count])
        count++;
    while (*words)
        arguments[count++] = *words++;
    const rg_process_desc desc = {.arguments = arguments,
                                  .input = setting->input.data,
                                  .input_size = setting->input.size,
                                  .output_limit = LONGEST_LISTING};
    rg_process_result result;
    bool ran = rg_run(&desc, &result, error) && rg_process_succeeded(&result, "git", error) &&
               (!result.out_truncated || rg_fail(error, RG_ERROR_LIMIT, "git listed over 1 GiB of names"));
    if (ran && out) {
        *out = result.out;
        result.out = (rg_bytes){0};
    }
    rg_process_result_free(&result);
    free(index);
    return ran;
}

/* The one line that git prints, to be freed; NULL on failure. */
static char *ask(const char *folder, const char *const *words, rg_error *error)
{
    rg_bytes out = {0};
    if (git(&(git_setting){.folder = folder}, words, &out, error) && out.size > 0)
        out.data[out.size - 1] = '\0';
    return out.data;
}

char *rg_git_top(const char *folder, rg_error *error)
{
    return ask(folder, WORDS("rev-parse", "--show-toplevel"), error);
}

static bool refuse_ref(const char *top, const char *ref, rg_error *error)
{
    char *answer = ask(top, WORDS("rev-parse", "--is-shallow-repository"), NULL);
    bool shallow = answer && strcmp(answer, "true") == 0;
    free(answer);
    return rg_fail(error, RG_ERROR_INPUT, "'%s' is not a commit of the repository %s%s", ref, top,
                   shallow ? ", which is a shallow clone: fetch that ref or the whole history first" : "");
}

/* In two steps, since a ref such as ':/text' would take the suffix for a part of itself. */
static bool find_commit(rg_git_tree *tree, const char *ref, rg_error *error)
{
    char *object = ask(tree->top, WORDS("rev-parse", "--verify", "--end-of-options", ref), NULL);
    if (object && *object != '^') {
        char *peeled = rg_need_text("%s^{commit}", object);
        tree->commit = ask(tree->top, WORDS("rev-parse", "--verify", peeled), NULL);
        free(peeled);
    }
    free(object);
    return tree->commit || refuse_ref(tree->top, ref, error);
}

static bool check_out(const rg_git_tree *tree, const rg_texts *names, rg_error *error)
{
    if (names->count == 0)
        return true;
    git_setting setting = {.folder = tree->top, .scratch = tree->scratch.path};
    FILE *stream = rg_need(open_memstream(&setting.input.data, &setting.input.size));
    for (size_t i = 0; i < names->count; i++)
        fwrite(names->items[i], 1, strlen(names->items[i]) + 1, stream);
    char *prefix = rg_need_text("--prefix=%s/", tree->copy);
    bool done = (fclose(stream) == 0 || rg_fail_memory(error)) &&
                git(&setting, WORDS("-c", "core.symlinks=true", "checkout-index", prefix, "-z", "--stdin"),
                    NULL, error);
    free(prefix);
    free(setting.input.data);
    return done;
}

char *rg_git_tree_path(const rg_git_tree *tree, const char *real_path)
{
    if (!rg_path_is_inside(real_path, tree->top))
        return rg_need_copy(real_path);
    return rg_need_text("%s/%s", tree->copy, real_path + strlen(tree->top));
}

/* Whether a path that counts from the top passes above it. */
static bool climbs_out(const char *path)
{
    int depth = 0;
    for (; *path && depth >= 0; path += strspn(path, "/")) {
        size_t length = strcspn(path, "/");
        bool dots = length <= 2 && strspn(path, ".") == length;
        depth += dots ? 1 - (int)length : 1;
        path += length;
    }
    return depth < 0;
}

/* In the copy, an absolute link would lead back to today's files, and one that leaves the work tree would
   lead nowhere. */
static bool mend_link(const rg_git_tree *tree, const char *name, rg_error *error)
{
    char *link = rg_need_text("%s/%s", tree->copy, name);
    char target[PATH_MAX] = "";
    bool mended = readlink(link, target, sizeof target - 1) > 0;
    char *folder = rg_need(rg_path_folder(name));
    char *from_top = rg_need(rg_path_join(folder, target));
    if (mended && (*target == '/' || climbs_out(from_top))) {
        char *today = rg_need(rg_path_join(tree->top, from_top));
        char *then = rg_git_tree_path(tree, realpath(today, target) ? target : today);
        mended = unlink(link) == 0 && symlink(then, link) == 0;
        free(then);
        free(today);
    }
    if (!mended)
        rg_fail(error, RG_ERROR_SYSTEM, "cannot make the link %s: %s", link, strerror(errno));
    free(from_top);
    free(folder);
    free(link);
    return mended;
}

static bool open_in(rg_git_tree *tree, const char *top, const char *ref, const char *copy, rg_error *error);

/* One that is not checked out, or lacks that commit, stays empty: it matters only if a scene reads from it.
 */
static void open_submodule(rg_git_tree *tree, const char *name, const char *commit, const char *copy)
{
    char *top = rg_need_text("%s/%s", tree->top, name);
    char *found = rg_git_top(top, NULL);
    rg_git_tree submodule = {0};
    if (found && strcmp(found, top) == 0 && open_in(&submodule, top, commit, copy, NULL))
        rg_need_push(&tree->submodules, submodule);
    else
        rg_git_tree_close(&submodule);
    free(found);
    free(top);
}

/* An entry is "MODE OBJECT STAGE\tNAME". */
static bool add_entry(rg_git_tree *tree, char *entry, rg_texts *links, rg_error *error)
{
    const char *name = entry + strcspn(entry, "\t") + 1;
    char *path = rg_need_text("%s/%s", tree->copy, name);
    bool added = rg_make_parent_folders(path, error);
    if (rg_starts_with(entry, "160000 ")) {
        char *commit = entry + strlen("160000 ");
        commit[strcspn(commit, " ")] = '\0';
        open_submodule(tree, name, commit, path);
    } else {
        rg_texts_add(rg_starts_with(entry, "120000 ") ? links : &tree->files, name);
    }
    free(path);
    return added;
}

static bool make_folders_and_links(rg_git_tree *tree, rg_error *error)
{
    const git_setting setting = {.folder = tree->top, .scratch = tree->scratch.path};
    rg_bytes listing = {0};
    rg_texts links = {0};
    bool made = git(&setting, WORDS("read-tree", "--no-recurse-submodules", tree->commit), NULL, error) &&
                git(&setting, WORDS("ls-files", "--stage", "-z"), &listing, error);
    for (size_t at = 0, length = 0; made && at < listing.size; at += length + 1) {
        length = strlen(listing.data + at);
        made = add_entry(tree, listing.data + at, &links, error);
    }
    made = made && check_out(tree, &links, error);
    for (size_t i = 0; made && i < links.count; i++)
        made = mend_link(tree, links.items[i], error);
    rg_texts_free(&links);
    free(listing.data);
    return made;
}

static bool open_in(rg_git_tree *tree, const char *top, const char *ref, const char *copy, rg_error *error)
{
    *tree = (rg_git_tree){.top = rg_need_copy(top)};
    if (!find_commit(tree, ref, error) || !rg_scratch_open(&tree->scratch, error))
        return false;
    tree->copy = copy ? rg_need_copy(copy) : rg_need_text("%s/files", tree->scratch.path);
    return rg_make_folders(tree->copy, error) && make_folders_and_links(tree, error);
}

bool rg_git_tree_open(rg_git_tree *tree, const char *top, const char *ref, rg_error *error)
{
    return open_in(tree, top, ref, NULL, error);
}

void rg_git_tree_close(rg_git_tree *tree)
{
    for (size_t i = 0; i < tree->submodules.count; i++)
        rg_git_tree_close(&tree->submodules.items[i]);
    rg_scratch_close(&tree->scratch);
    free(tree->submodules.items);
    rg_texts_free(&tree->files);
    free(tree->copy);
    free(tree->commit);
    free(tree->top);
    *tree = (rg_git_tree){0};
}

bool rg_git_tree_fill(rg_git_tree *tree, const char *real_path, rg_error *error)
{
    rg_texts wanted = {0};
    size_t left = 0;
    for (size_t i = 0; i < tree->files.count; i++) {
        char *name = tree->files.items[i];
        char *path = rg_need_text("%s/%s", tree->copy, name);
        if (rg_path_is_inside(path, real_path))
            rg_need_push(&wanted, name);
        else
            tree->files.items[left++] = name;
        free(path);
    }
    tree->files.count = left;
    bool filled = check_out(tree, &wanted, error);
    rg_texts_free(&wanted);
    for (size_t i = 0; filled && i < tree->submodules.count; i++)
        filled = rg_git_tree_fill(&tree->submodules.items[i], real_path, error);
    return filled;
}

bool rg_git_tree_old_scene(const rg_git_tree *tree, const char *real_path, char **path, rg_error *error)
{
    *path = NULL;
    rg_bytes renames = {0};
    /* Unlike `git diff`, this never refreshes the index. It gives a status, the old name and the new one. */
    if (!git(&(git_setting){.folder = tree->top},
             WORDS("diff-index", "--find-renames", "--diff-filter=R", "--name-status", "-z", tree->commit,
                   "--", ":(icase)*.lua", ":(icase)*.rdp"),
             &renames, error))
        return false;
    for (const char *at = renames.data; !*path && at < renames.data + renames.size;) {
        const char *old_name = at + strlen(at) + 1;
        const char *new_name = old_name + strlen(old_name) + 1;
        char *today = rg_need(rg_path_join(tree->top, new_name));
        if (strcmp(today, real_path) == 0)
            *path = rg_need_text("%s/%s", tree->copy, old_name);
        free(today);
        at = new_name + strlen(new_name) + 1;
    }
    free(renames.data);
    return true;
}
