#include "scene/sandbox/limits.h"

#include "scene/sandbox/heap.h"
#include "scene/sandbox/place.h"

#include <errno.h>
#include <fenv.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define TIMER_SIGNAL (SIGRTMIN + 3)

enum { TICK_NANOSECONDS = 50 * 1000 * 1000 };
enum { PASSED_LIMIT = 1, ABANDONED };

static _Thread_local rg_sandbox *volatile running;

static _Noreturn void escape(lua_State *L)
{
    rg_limits *limits = &rg_lua_sandbox(L)->limits;
    limits->interruptible = false;
    if (!rg_lua_sandbox(L)->failure.line)
        rg_lua_locate_failure(L);
    siglongjmp(limits->escape, PASSED_LIMIT);
}

void rg_sandbox_abandon(lua_State *L)
{
    rg_limits *limits = &rg_lua_sandbox(L)->limits;
    limits->interruptible = false;
    siglongjmp(limits->escape, ABANDONED);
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
    rg_sandbox *sandbox = running;
    if (!sandbox || !sandbox->main)
        return;
    lua_sethook(sandbox->main, on_instruction, LUA_MASKCOUNT, 1);
    if (sandbox->limits.ticks++ > 0 && sandbox->limits.interruptible)
        escape(sandbox->main);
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
        return rg_fail(error, RG_ERROR_UNAVAILABLE, "cannot start the scene's timer: %s", strerror(errno));

    int64_t nanoseconds = seconds < 1e9 ? (int64_t)(seconds * 1e9) + 1 : INT64_MAX;
    struct itimerspec schedule = {.it_value = {nanoseconds / 1000000000, nanoseconds % 1000000000},
                                  .it_interval = {0, TICK_NANOSECONDS}};
    timer_settime(*timer, 0, &schedule, NULL);
    return true;
}

/* After a refusal Lua may collect garbage and ask once more. Anything else means that memory has run out. */
static void *grow(rg_sandbox *sandbox, void *memory, size_t old_size, size_t new_size)
{
    rg_limits *limits = &sandbox->limits;
    bool retry = limits->refused_size == new_size;
    if (limits->exhausted || (limits->refused_size && !retry)) {
        limits->exhausted = true;
        return NULL;
    }
    void *grown = rg_heap_resize(&limits->heap, memory, old_size, new_size);
    limits->refused_size = grown ? 0 : new_size;
    limits->exhausted = !grown && retry;
    /* A first attempt to resize may be for Lua's stack, which cannot be read meanwhile. */
    if (!grown && sandbox->main && (retry || !memory))
        rg_lua_locate_failure(sandbox->main);
    else if (retry)
        sandbox->failure.line = 0;
    return grown;
}

static void *allocate(void *opaque, void *memory, size_t old_size, size_t new_size)
{
    rg_sandbox *sandbox = opaque;
    sig_atomic_t interruptible = sandbox->limits.interruptible;
    sandbox->limits.interruptible = false;
    if (!memory)
        old_size = 0;
    void *result = new_size > old_size ? grow(sandbox, memory, old_size, new_size)
                                       : rg_heap_resize(&sandbox->limits.heap, memory, old_size, new_size);
    sandbox->limits.interruptible = interruptible;
    return result;
}

static bool out_of_memory(const rg_limits *limits)
{
    return limits->exhausted || limits->refused_size;
}

void rg_sandbox_charge(lua_State *L, size_t bytes)
{
    rg_limits *limits = &rg_lua_sandbox(L)->limits;
    if (!rg_heap_charge(&limits->heap, bytes)) {
        lua_gc(L, LUA_GCCOLLECT);
        limits->exhausted |= !rg_heap_charge(&limits->heap, 0);
    }
    if (limits->ticks || out_of_memory(limits))
        escape(L);
}

void rg_sandbox_check(lua_State *L)
{
    rg_sandbox *sandbox = rg_lua_sandbox(L);
    size_t added = sandbox->frame->bytes - sandbox->limits.frame_bytes;
    sandbox->limits.frame_bytes = sandbox->frame->bytes;
    rg_sandbox_charge(L, added);
}

void rg_sandbox_call(lua_State *L, int arguments, int results)
{
    rg_limits *limits = &rg_lua_sandbox(L)->limits;
    limits->interruptible = true;
    lua_call(L, arguments, results);
    limits->interruptible = false;
    rg_sandbox_check(L);
}

bool rg_sandbox_try(lua_State *L, int arguments, int results)
{
    rg_limits *limits = &rg_lua_sandbox(L)->limits;
    limits->interruptible = true;
    int status = lua_pcall(L, arguments, results, 0);
    limits->interruptible = false;
    rg_sandbox_check(L);
    return status == LUA_OK;
}

static bool fail_limit(rg_sandbox *sandbox)
{
    const rg_limits *limits = &sandbox->limits;
    char text[128];
    if (out_of_memory(limits) && limits->heap.system_refused)
        return rg_sandbox_fail(sandbox, RG_ERROR_MEMORY, "out of memory");
    if (out_of_memory(limits))
        snprintf(text, sizeof text, "the scene needs more than the memory limit of %zu MiB",
                 limits->heap.limit >> 20);
    else
        snprintf(text, sizeof text, "the scene ran past the time limit of %g s", limits->seconds);
    return rg_sandbox_fail(sandbox, RG_ERROR_LIMIT, text);
}

static bool run_body(rg_sandbox *sandbox, lua_CFunction handler, lua_CFunction body, void *argument)
{
    lua_State *L = lua_newstate(allocate, sandbox);
    if (!L)
        return fail_limit(sandbox);
    *(rg_sandbox **)lua_getextraspace(L) = sandbox;
    sandbox->main = L;

    lua_pushcfunction(L, handler);
    lua_pushcfunction(L, body);
    lua_pushlightuserdata(L, argument);
    int status = lua_pcall(L, 1, 0, 1);
    sandbox->limits.interruptible = false;
    if (out_of_memory(&sandbox->limits))
        return fail_limit(sandbox);
    /* Lua calls no handler for these. */
    if (status == LUA_ERRMEM || status == LUA_ERRERR)
        return rg_sandbox_fail(sandbox, RG_ERROR_INPUT, lua_tostring(L, -1));
    return status == LUA_OK;
}

static bool run_or_escape(rg_sandbox *sandbox, lua_CFunction handler, lua_CFunction body, void *argument)
{
    switch (sigsetjmp(sandbox->limits.escape, 1)) {
    case PASSED_LIMIT: return fail_limit(sandbox);
    case ABANDONED: return false;
    default: return run_body(sandbox, handler, body, argument);
    }
}

bool rg_sandbox_run(rg_sandbox *sandbox, lua_CFunction handler, lua_CFunction body, void *argument)
{
    timer_t timer = NULL;
    if (!start_timer(sandbox->limits.seconds, &timer, sandbox->error))
        return rg_sandbox_fail(sandbox, sandbox->error->code, sandbox->error->message);
    fenv_t callers_mode;
    fegetenv(&callers_mode);
    fesetenv(FE_DFL_ENV);

    running = sandbox;
    bool succeeded = run_or_escape(sandbox, handler, body, argument);
    running = NULL;

    timer_delete(timer);
    fesetenv(&callers_mode);
    sandbox->main = NULL;
    rg_heap_release(&sandbox->limits.heap);
    return succeeded;
}
