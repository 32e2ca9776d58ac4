#include "scene/dump_scene.h"

#include "os/file.h"
#include "os/need.h"
#include "os/path.h"
#include "rdp/rdp.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

struct rg_scene_dump {
    rg_bytes file;
    bool is_mapped;
    rg_rdp_dump *frames;
    bool is_stuck; /* it failed to advance */
};

bool rg_is_dump(const char *path)
{
    return rg_path_has_extension(path, RG_DUMP_EXTENSION);
}

/* A fork copies the page tables of the heap, but not those of a shared mapping. */
static void move_off_the_heap(rg_scene_dump *dump)
{
    void *copy = mmap(NULL, dump->file.size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (copy == MAP_FAILED)
        return;
    memcpy(copy, dump->file.data, dump->file.size);
    free(dump->file.data);
    dump->file.data = copy;
    dump->is_mapped = true;
}

static rg_scene_dump *open_dump(const char *path, bool is_for_forks, rg_error *error)
{
    rg_scene_dump *dump = rg_need(calloc(1, sizeof *dump));
    bool is_read = rg_read_file(path, RG_SCENE_FILE_BYTES, &dump->file, error);
    if (is_read && is_for_forks)
        move_off_the_heap(dump);
    if (is_read && ((dump->frames = rg_rdp_dump_open(dump->file.data, dump->file.size, error)) ||
                    rg_fail_in(error, "%s", path)))
        return dump;
    rg_scene_dump_close(dump);
    return NULL;
}

rg_scene_dump *rg_scene_dump_open(const char *path, rg_error *error)
{
    return open_dump(path, true, error);
}

void rg_scene_dump_close(rg_scene_dump *dump)
{
    if (!dump)
        return;
    rg_rdp_dump_close(dump->frames);
    if (dump->is_mapped)
        munmap(dump->file.data, dump->file.size);
    else
        free(dump->file.data);
    free(dump);
}

void rg_scene_dump_approach(rg_scene_dump *dump, uint32_t number)
{
    enum { LONGEST_REACH = 64 };
    while (!dump->is_stuck && rg_rdp_dump_reach(dump->frames, number) > LONGEST_REACH)
        dump->is_stuck = !rg_rdp_dump_advance(dump->frames, number, NULL);
}

void rg_scene_dump_pass(rg_scene_dump *dump, uint32_t number)
{
    enum { LONG_REACH = 8 };
    if (!dump->is_stuck && rg_rdp_dump_reach(dump->frames, number) >= LONG_REACH)
        dump->is_stuck = !rg_rdp_dump_advance(dump->frames, number + 1, NULL);
}

const rg_rdp_dump *rg_scene_dump_of(const rg_scene_dump *dump, const void *bytes, size_t size)
{
    return dump && dump->file.size == size && memcmp(dump->file.data, bytes, size) == 0 ? dump->frames : NULL;
}

static void keep_warning(void *context, rg_origin command, const char *text)
{
    rg_scene *scene = context;
    scene->warnings =
        rg_need(reallocarray(scene->warnings, scene->warning_count + 1, sizeof *scene->warnings));
    scene->warnings[scene->warning_count++] = (rg_scene_message){
        rg_need_copy(rg_frame_file_name(scene->frame, command.file)), command.line, rg_need_copy(text)};
}

static void describe(const rg_rdp_dump *dump, uint32_t number, rg_scene *scene)
{
    uint32_t count = rg_rdp_dump_frame_count(dump);
    rg_size size = rg_rdp_dump_frame_size(dump, number);
    scene->width = size.width;
    scene->height = size.height;
    scene->size_line = 1;
    scene->frames = count > 1 ? rg_need(calloc(count, sizeof *scene->frames)) : NULL;
    for (; scene->frames && scene->frame_count < count; scene->frame_count++)
        scene->frames[scene->frame_count] = (int32_t)scene->frame_count;
    scene->described = true;
}

static bool record(const rg_rdp_dump *dump, uint32_t number, const char *path, rg_scene *scene,
                   rg_error *error)
{
    scene->frame = rg_frame_create(scene->width, scene->height, error);
    rg_file file = scene->frame ? rg_frame_add_file(scene->frame, path, error) : (rg_file){0};
    rg_rdp *rdp = file.id ? rg_rdp_create(scene->frame, (rg_target){0}, error) : NULL;
    if (rdp) {
        rg_rdp_set_origin(rdp, (rg_origin){.file = file, .line = 1});
        rg_rdp_on_warning(rdp, keep_warning, scene);
    }
    bool ok = rdp && rg_rdp_dump_replay(dump, number, rdp, error);
    rg_rdp_destroy(rdp);
    if (ok)
        return true;
    rg_frame_destroy(scene->frame);
    scene->frame = NULL;
    return rg_fail_in(error, "%s", path);
}

bool rg_run_dump(const rg_scene_request *request, rg_scene *scene, rg_error *error)
{
    char *real_path = realpath(request->path, NULL);
    if (real_path)
        rg_need_push(&scene->inputs, real_path);
    rg_scene_dump *own = request->dump ? NULL : open_dump(request->path, false, error);
    const rg_scene_dump *dump = request->dump ? request->dump : own;
    if (!dump)
        return false;
    uint32_t number = request->has_frame ? (uint32_t)request->frame : 0;
    describe(dump->frames, number, scene);
    if (own && !request->describe_only)
        rg_scene_dump_approach(own, number);
    bool ok = request->describe_only || record(dump->frames, number, request->path, scene, error);
    rg_scene_dump_close(own);
    return ok;
}
