#include "gate/pairs.h"

#include "image/formats.h"
#include "os/json.h"
#include "os/listing.h"
#include "os/path.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *const *folders;
    bool exact;
    rg_listing pngs[RG_SIDES], all[RG_SIDES];
    rg_pairs *pairs;
    rg_texts left_out;
} pairing;

static bool has_png(const pairing *state, rg_side side, const char *name, size_t length)
{
    return rg_listing_find(&state->pngs[side], name, length);
}

static rg_pair make_pair(const pairing *state, const char *name, bool is_png)
{
    rg_pair pair = {.name = rg_as_utf8(name), .is_png = is_png};
    char *file = rg_need_text("%s%s", name, is_png ? ".png" : "");
    for (rg_side side = 0; side < RG_SIDES; side++) {
        const rg_listed_file *found =
            rg_listing_find(is_png ? &state->pngs[side] : &state->all[side], name, strlen(name));
        pair.exists[side] = found;
        pair.paths[side] =
            found ? rg_need_copy(found->path) : rg_need(rg_path_join(state->folders[side], file));
    }
    pair.file = pair.paths[RG_GOLDEN_SIDE] + strlen(pair.paths[RG_GOLDEN_SIDE]) - strlen(file);
    free(file);
    return pair;
}

static void free_pair(rg_pair *pair)
{
    free(pair->name);
    free(pair->paths[RG_GOLDEN_SIDE]);
    free(pair->paths[RG_ACTUAL_SIDE]);
}

static void add_png(pairing *state, const char *name)
{
    rg_need_push(state->pairs, make_pair(state, name, true));
}

/* A renderer's own output often stays beside the PNG that was made from it, and a tolerance that is meant for
   that PNG cannot be applied to a format that we do not read. */
static bool is_source_of_png(const pairing *state, const rg_pair *pair, const char *name)
{
    bool has_twin = (!state->exact && rg_kind_of_name(name) != RG_NAME_OF_READ_FORMAT) ||
                    pair->exists[RG_GOLDEN_SIDE] != pair->exists[RG_ACTUAL_SIDE];
    for (rg_side side = 0; side < RG_SIDES; side++)
        has_twin &= !pair->exists[side] || has_png(state, side, name, (size_t)(strrchr(name, '.') - name)) ||
                    has_png(state, side, name, strlen(name));
    return has_twin;
}

static void add_other(pairing *state, const char *name)
{
    bool hidden = name[0] == '.' || strstr(name, "/."), is_png = rg_path_has_extension(name, ".png");
    bool is_picture = rg_kind_of_name(name) != RG_NAME_OF_NO_PICTURE;
    if (hidden ? !is_picture : is_png)
        return;
    rg_pair pair = make_pair(state, name, false);
    if (!hidden && is_picture && !is_source_of_png(state, &pair, name)) {
        if (has_png(state, RG_GOLDEN_SIDE, name, strlen(name)) ||
            has_png(state, RG_ACTUAL_SIDE, name, strlen(name))) {
            char *taken = pair.name; /* by a.ppm.png */
            pair.name = rg_need_text("%s (not the PNG)", taken);
            free(taken);
        }
        rg_need_push(state->pairs, pair);
        return;
    }
    bool same = false;
    rg_error error;
    if (!rg_compare_files(pair.paths[RG_GOLDEN_SIDE], pair.paths[RG_ACTUAL_SIDE], &same, &error) || !same)
        rg_texts_add(&state->left_out, pair.name);
    free_pair(&pair);
}

static void add_each_name(pairing *state, const rg_listing sides[RG_SIDES],
                          void (*add)(pairing *, const char *))
{
    for (rg_side side = 0; side < RG_SIDES; side++) {
        for (size_t i = 0; i < sides[side].count; i++) {
            const char *name = sides[side].items[i].name;
            if (side == RG_GOLDEN_SIDE || !rg_listing_find(&sides[RG_GOLDEN_SIDE], name, strlen(name)))
                add(state, name);
        }
    }
}

static void warn_of_left_out(const rg_texts *names, rg_texts *warnings)
{
    enum { MOST_NAMED = 10 };
    for (size_t i = 0; i < names->count && i < MOST_NAMED; i++)
        rg_texts_format(warnings, "%s is not the same in both folders, but is not compared", names->items[i]);
    if (names->count > MOST_NAMED)
        rg_texts_format(warnings, "nor are %zu more such files", names->count - MOST_NAMED);
}

bool rg_pair_files(const char *const folders[RG_SIDES], bool exact, rg_pairs *pairs, rg_texts *warnings,
                   rg_error *error)
{
    pairing state = {.folders = folders, .exact = exact, .pairs = pairs};
    bool ok = true;
    for (rg_side side = 0; ok && side < RG_SIDES; side++)
        ok = rg_list_files(folders[side], ".png", RG_LIST_PRIVATE, &state.pngs[side], error) &&
             rg_list_files(folders[side], "", RG_LIST_EVERYTHING, &state.all[side], error);
    if (ok) {
        add_each_name(&state, state.pngs, add_png);
        add_each_name(&state, state.all, add_other);
        warn_of_left_out(&state.left_out, warnings);
    }
    for (rg_side side = 0; side < RG_SIDES; side++) {
        rg_listing_free(&state.pngs[side]);
        rg_listing_free(&state.all[side]);
    }
    rg_texts_free(&state.left_out);
    return ok;
}

void rg_pairs_free(rg_pairs *pairs)
{
    for (size_t i = 0; i < pairs->count; i++)
        free_pair(&pairs->items[i]);
    free(pairs->items);
}
