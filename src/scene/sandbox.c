/* The limits of time and memory. Passing one jumps out of Lua altogether and drops its heap, so nothing in
   the scene can catch it. */
#include "scene/context.h"

#include <errno.h>
#include <fenv.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define TIMER_SIGNAL (SIGRTMIN + 3)

enum { TICK_NANOSECONDS = 50 * 1000 * 1000 };

static _Thread_local rg_context *volatile running;

static _Noreturn void escape(lua_State *L)
{
    rg_sandbox *sandbox = &rg_lua_context(L)->sandbox;
    sandbox->interruptible = false;
    if (!rg_lua_context(L)->failure.line)
        rg_lua_locate_failure(L);
    siglongjmp(sandbox->escape, 1);
}

static void on_instruction(lua_State *L, lua_Debug *event)
{
    (void)event;
    escape(L);
}

/* The first tick asks the interpreter to stop, which gives an exact line. Later ones find it in a coroutine
   or in a library function that does not return, such as a pattern that backtracks. */
static void on_tick(int signal)
{
    (void)signal;
    rg_context *context = running;
    if (!context || !context->main)
        return;
    lua_sethook(context->main, on_instruction, LUA_MASKCOUNT, 1);
    if (context->sandbox.ticks++ > 0 && context->sandbox.interruptible)
        escape(context->main);
}

static bool start_timer(double seconds, timer_t *timer, rg_error *error)
{
    struct sigaction action = {.sa_handler = on_tick, .sa_flags = SA_RESTART};
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = TIMER_SIGNAL};
    event._sigev_un._tid = gettid();
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, TIMER_SIGNAL);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
    if (sigaction(TIMER_SIGNAL, &action, NULL) != 0 || timer_create(CLOCK_MONOTONIC, &event, timer) != 0)
        return rg_fail(error, RG_ERROR_SYSTEM, "cannot start the scene's timer: %s", strerror(errno));

    int64_t nanoseconds = seconds < 1e9 ? (int64_t)(seconds * 1e9) + 1 : INT64_MAX;
    struct itimerspec schedule = {.it_value = {nanoseconds / 1000000000, nanoseconds % 1000000000},
                                  .it_interval = {0, TICK_NANOSECONDS}};
    timer_settime(*timer, 0, &schedule, NULL);
    return true;
}

/* After a refusal Lua may collect garbage and ask once more. Anything else means that memory has run out. */
static void *grow(rg_context *context, void *memory, size_t old_size, size_t new_size)
{
    rg_sandbox *sandbox = &context->sandbox;
    bool retry = sandbox->refused_size == new_size;
    if (sandbox->exhausted || (sandbox->refused_size && !retry)) {
        sandbox->exhausted = true;
        return NULL;
    }
    void *grown = rg_heap_resize(&sandbox->heap, memory, old_size, new_size);
    sandbox->refused_size = grown ? 0 : new_size;
    sandbox->exhausted = !grown && retry;
    /* A first attempt to resize may be for Lua's stack, which cannot be read meanwhile. */
    if (!grown && context->main && (retry || !memory))
        rg_lua_locate_failure(context->main);
    else if (retry)
        context->failure.line = 0;
    return grown;
}

static void *allocate(void *opaque, void *memory, size_t old_size, size_t new_size)
{
    rg_context *context = opaque;
    sig_atomic_t interruptible = context->sandbox.interruptible;
    context->sandbox.interruptible = false;
    if (!memory)
        old_size = 0;
    void *result = new_size > old_size ? grow(context, memory, old_size, new_size)
                                       : rg_heap_resize(&context->sandbox.heap, memory, old_size, new_size);
    context->sandbox.interruptible = interruptible;
    return result;
}

static bool out_of_memory(const rg_sandbox *sandbox)
{
    return sandbox->exhausted || sandbox->refused_size;
}

void rg_sandbox_charge(lua_State *L, size_t bytes)
{
    rg_sandbox *sandbox = &rg_lua_context(L)->sandbox;
    if (!rg_heap_charge(&sandbox->heap, bytes)) {
        lua_gc(L, LUA_GCCOLLECT);
        sandbox->exhausted |= !rg_heap_charge(&sandbox->heap, 0);
    }
    if (sandbox->ticks || out_of_memory(sandbox))
        escape(L);
}

void rg_sandbox_check(lua_State *L)
{
    rg_context *context = rg_lua_context(L);
    size_t added = context->frame->bytes - context->sandbox.frame_bytes;
    context->sandbox.frame_bytes = context->frame->bytes;
    rg_sandbox_charge(L, added);
}

void rg_sandbox_call(lua_State *L, int arguments, int results)
{
    rg_sandbox *sandbox = &rg_lua_context(L)->sandbox;
    sandbox->interruptible = true;
    lua_call(L, arguments, results);
    sandbox->interruptible = false;
    rg_sandbox_check(L);
}

bool rg_sandbox_try(lua_State *L, int arguments, int results)
{
    rg_sandbox *sandbox = &rg_lua_context(L)->sandbox;
    sandbox->interruptible = true;
    int status = lua_pcall(L, arguments, results, 0);
    sandbox->interruptible = false;
    rg_sandbox_check(L);
    return status == LUA_OK;
}

static bool fail_limit(rg_context *context)
{
    const rg_sandbox *sandbox = &context->sandbox;
    char text[128];
    if (out_of_memory(sandbox) && sandbox->heap.system_refused)
        return rg_context_fail(context, RG_ERROR_MEMORY, "out of memory");
    if (out_of_memory(sandbox))
        snprintf(text, sizeof text, "the scene needs more than the memory limit of %zu MiB",
                 sandbox->heap.limit >> 20);
    else
        snprintf(text, sizeof text, "the scene ran past the time limit of %g s", sandbox->seconds);
    return rg_context_fail(context, RG_ERROR_LIMIT, text);
}

static bool run_body(rg_context *context, lua_CFunction body, void *argument)
{
    lua_State *L = lua_newstate(allocate, context);
    if (!L)
        return fail_limit(context);
    *(rg_context **)lua_getextraspace(L) = context;
    context->main = L;

    lua_pushcfunction(L, rg_lua_record_failure);
    lua_pushcfunction(L, body);
    lua_pushlightuserdata(L, argument);
    int status = lua_pcall(L, 1, 0, 1);
    context->sandbox.interruptible = false;
    if (out_of_memory(&context->sandbox))
        return fail_limit(context);
    /* Lua calls no handler for these. */
    if (status == LUA_ERRMEM || status == LUA_ERRERR)
        return rg_context_fail(context, RG_ERROR_INPUT, lua_tostring(L, -1));
    return status == LUA_OK;
}

static bool run_or_escape(rg_context *context, lua_CFunction body, void *argument)
{
    if (sigsetjmp(context->sandbox.escape, 1))
        return fail_limit(context);
    return run_body(context, body, argument);
}

bool rg_sandbox_run(rg_context *context, lua_CFunction body, void *argument)
{
    timer_t timer = NULL;
    if (!start_timer(context->sandbox.seconds, &timer, context->error))
        return rg_context_fail(context, context->error->code, context->error->message);
    fenv_t callers_mode;
    fegetenv(&callers_mode);
    fesetenv(FE_DFL_ENV);

    running = context;
    bool succeeded = run_or_escape(context, body, argument);
    running = NULL;

    timer_delete(timer);
    fesetenv(&callers_mode);
    context->main = NULL;
    rg_heap_release(&context->sandbox.heap);
    return succeeded;
}
