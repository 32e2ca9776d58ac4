/* What bindings may ask of the running scene. */
#include "scene/context.h"

#include <stdlib.h>
#include <string.h>

rg_frame *rg_lua_frame(lua_State *L)
{
    return rg_lua_context(L)->frame;
}

bool rg_lua_is_drawing(lua_State *L)
{
    return rg_lua_context(L)->drawing;
}

void rg_lua_require_drawing(lua_State *L)
{
    if (!rg_lua_is_drawing(L))
        rg_lua_fail(L, "this can only be called while the scene's `draw` function runs");
}

rg_target rg_lua_target(lua_State *L)
{
    return rg_lua_context(L)->target;
}

rg_path_rule *rg_lua_path_rule(lua_State *L)
{
    return &rg_lua_context(L)->path_rule;
}

bool rg_lua_find_line(lua_State *L, const char *file, lua_Debug *found)
{
    /* Finding a level takes time in proportion to its depth, and a stack that overflowed is very deep. */
    enum { LEVELS = 1000 };
    for (int level = 0; level < LEVELS && lua_getstack(L, level, found); level++) {
        lua_getinfo(L, "Sl", found);
        if (found->currentline > 0 && found->source[0] == '@' && (!file || !strcmp(found->source + 1, file)))
            return true;
    }
    lua_State *main = rg_lua_context(L)->main;
    return L != main && rg_lua_find_line(main, file, found);
}

rg_origin rg_lua_origin(lua_State *L)
{
    rg_context *context = rg_lua_context(L);
    lua_Debug place;
    if (!rg_lua_find_line(L, NULL, &place))
        return (rg_origin){0};
    if (strcmp(rg_frame_file_name(context->frame, context->last_file), place.source + 1) != 0) {
        rg_error error;
        context->last_file = rg_frame_add_file(context->frame, place.source + 1, &error);
        if (!context->last_file.id)
            rg_lua_raise(L, &error);
    }
    return (rg_origin){.file = context->last_file, .line = (uint32_t)place.currentline};
}

static rg_resource *add_resource(rg_resource **list, rg_resource resource)
{
    rg_resource *added = malloc(sizeof *added);
    if (added) {
        *added = resource;
        added->next = *list;
        *list = added;
    }
    return added;
}

void *rg_lua_front_end(lua_State *L, const rg_front_end *front_end)
{
    rg_context *context = rg_lua_context(L);
    for (rg_resource *known = context->front_ends; known; known = known->next)
        if (known->front_end == front_end)
            return known->pointer;

    void *state = calloc(1, front_end->state_size ? front_end->state_size : 1);
    if (!state)
        rg_lua_fail_memory(L);
    rg_lua_defer(L, free, state);
    if (!add_resource(&context->front_ends,
                      (rg_resource){.front_end = front_end, .release = front_end->destroy, .pointer = state}))
        rg_lua_fail_memory(L);
    return state;
}

void rg_lua_defer(lua_State *L, void (*release)(void *), void *pointer)
{
    if (!add_resource(&rg_lua_context(L)->deferred, (rg_resource){.release = release, .pointer = pointer})) {
        release(pointer);
        rg_lua_fail_memory(L);
    }
}

rg_target rg_lua_begin_commands(lua_State *L, const rg_front_end *front_end)
{
    rg_context *context = rg_lua_context(L);
    rg_lua_require_drawing(L);
    const rg_front_end *previous = context->recording;
    context->recording = front_end;
    rg_error error;
    if (previous && previous != front_end && previous->flush &&
        !previous->flush(rg_lua_front_end(L, previous), &error))
        rg_lua_raise(L, &error);
    return context->target;
}

void rg_lua_end_commands(lua_State *L)
{
    rg_lua_begin_commands(L, NULL);
    rg_error error;
    for (rg_resource *known = rg_lua_context(L)->front_ends; known; known = known->next)
        if (known->front_end->finish && !known->front_end->finish(known->pointer, &error))
            rg_lua_raise(L, &error);
}

static void release_all(rg_resource *list)
{
    while (list) {
        rg_resource *next = list->next;
        if (list->release)
            list->release(list->pointer);
        free(list);
        list = next;
    }
}

void rg_context_release(rg_context *context)
{
    release_all(context->front_ends);
    release_all(context->deferred);
    free(context->in_transit);
    rg_path_rule_free(&context->path_rule);
}

void *rg_lua_scratch(lua_State *L, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes))
        rg_lua_fail_memory(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    return lua_newuserdatauv(L, bytes, 0);
}

void rg_lua_push_cache(lua_State *L, const char *name)
{
    luaL_getsubtable(L, LUA_REGISTRYINDEX, "caches");
    luaL_getsubtable(L, -1, name);
    lua_remove(L, -2);
}
