/* `next`, which keeps the first key of a table at hand. */
#include "scenes.h"

/* It walks the whole table at each call. `ranks` gives the place of each key in `pool`, which is in order. */
#define MODEL                                                                                                \
    "local snapshots = {}\n"                                                                                 \
    "local function model_next(t, key)\n"                                                                    \
    "  if key == nil then snapshots[t] = nil\n"                                                              \
    "  elseif not snapshots[t] then\n"                                                                       \
    "    snapshots[t] = {} for i, k in ipairs(pool) do snapshots[t][i] = rawget(t, k) ~= nil end\n"          \
    "  end\n"                                                                                                \
    "  for i = key == nil and 1 or ranks[key] + 1, #pool do\n"                                               \
    "    local value = rawget(t, pool[i])\n"                                                                 \
    "    if value ~= nil and (key == nil or snapshots[t][i]) then return pool[i], value end\n"               \
    "  end\n"                                                                                                \
    "end\n"

#define POOL                                                                                                 \
    "local long, pool, ranks = ('x'):rep(50), {-1.5}, {}\n"                                                  \
    "for i = 0, 30 do pool[#pool + 1] = i end\n"                                                             \
    "for _, k in ipairs {30.5, 1 << 40, '', 'a', 'name', long .. 1, long .. 2, false, true} do\n"            \
    "  pool[#pool + 1] = k end\n"                                                                            \
    "local tables = { {}, {1, 2, 3}, setmetatable({}, {__newindex = rawset}) }\n"                            \
    "for _, t in ipairs(tables) do pool[#pool + 1] = t end\n"                                                \
    "for i = 1, 5 do pool[#pool + 1] = function() return i end end\n"                                        \
    "for i, k in ipairs(pool) do ranks[k] = i end\n"

Test(next, agrees_with_a_naive_model_whatever_happens_between_calls)
{
    static const char steps[] =
        "local function check(t, key)\n"
        "  local k, v = next(t, key) local wanted_k, wanted_v = model_next(t, key)\n"
        "  assert(k == wanted_k and v == wanted_v, tostring(k) .. ' for ' .. tostring(wanted_k)) return k\n"
        "end\n"
        "local function small(t) return #t < 20 end\n"
        "local changes = {\n"
        "  function(t, k) t[k] = 1 end, function(t, k) rawset(t, k, false) end,\n"
        "  function(t, k) t[k] = nil end, function(t, k) rawset(t, k, nil) end,\n"
        "  function(t) t.name = 2 end, function(t) t[1] = 3 end, function(t) t[2.0] = 4 end,\n"
        "  function(t) t[long .. math.random(2)] = 5 end,\n"
        "  function(t) if small(t) then table.insert(t, 1, 6) end end,\n"
        "  function(t) table.remove(t) end, function(t) table.move(t, 1, 5, 9) end,\n"
        "}\n"
        "for _ = 1, 6000 do\n"
        "  local t, roll = tables[math.random(#tables)], math.random(1000)\n"
        "  for _ = 1, roll <= 5 and 1500 or math.random(0, 3) do\n"
        "    changes[math.random(#changes)](t, pool[math.random(#pool)])\n"
        "  end\n"
        "  if roll % 50 == 1 then collectgarbage() end\n"
        "  if roll % 3 == 0 then check(t, pool[math.random(#pool)])\n"
        "  else for _ = 0, roll % 40 == 1 and #pool or roll % 2 do\n"
        "    local k = check(t) if k ~= nil and roll % 5 < 2 then t[k] = nil end\n"
        "  end end\n"
        "end";
    for (int seed = 1; seed <= 8; seed++)
        record(formatted("math.randomseed(%d) %s%s%s", seed, POOL, MODEL, steps));
}

/* Each would take many minutes, and so pass the scene's time limit, if a call walked the table. */
Test(next, is_quick_on_a_large_table)
{
    static const char *const bodies[] = {
        "for _ = 1, N do assert(next(t) == 'k1') end",
        "for i = N, 1, -1 do t[i] = true assert(next(t) == i) end",
        "local n = 0 while next(t) do t[next(t)] = nil n = n + 1 end assert(n == N)",
        "local n, last = 0, '' for k in next, t do assert(k > last) n, last = n + 1, k end assert(n == N)",
        "setmetatable(t, {}) for i = 1, 3 * N do t[next(t)] = nil t['later' .. i] = true end assert(next(t))",
        "for k in pairs(t) do t[k] = nil end for _ = 1, N do assert(next(t) == nil) end",
    };
    for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++)
        record(formatted("local N, t = 200000, {} for i = 1, N do t['k' .. i] = true end %s", bodies[i]));
}

Test(next, does_not_hoard_removed_keys_or_dead_tables)
{
    static const char *const bodies[] = {
        "local t = {0} next(t) for _ = 1, 500000 do local k = {} t[k] = true t[k] = nil end",
        "local t = {0} for _ = 1, 500000 do local k = {} t[k] = true assert(next(t) == 1) t[k] = nil end",
        "for i = 1, 200000 do assert(next({[i] = true}) == i) end",
    };
    for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++) {
        const outcome *result = run_request(drawing(bodies[i]), (rg_scene_request){.bytes = 4 << 20});
        cr_expect(result->succeeded, "%s\ngave: %s", bodies[i], result->error.message);
    }
}
