-- Left: one pass mixes two colours by a texture. Right: two passes mix two textures, and then tint them.
local ramp = rdpq.sprite_load("textures/ramp.png", "RGBA32")
local prim, env = {250, 40, 0, 64}, {10, 200, 90, 255}

local function formula(a, b, c, d)
  return ((a - b) * c + 128) // 256 + d
end

local function each_channel(channel)
  return channel(1), channel(2), channel(3)
end

return {
  size = {32, 16},
  probes = {
    { area = {0, 0, 16, 16}, color = function(x, y)
      local texel = {16 * x, 16 * y, 128}
      return each_channel(function(i) return formula(prim[i], env[i], texel[i], env[i]) end)
    end },
    { area = {16, 0, 16, 16}, color = function(x, y)
      local i, j = x - 16, y
      local first, second = {16 * i, 16 * j, 128}, {16 * (i // 4), 16 * (j // 2), 128}
      return each_channel(function(n)
        local mixed = formula(second[n], first[n], prim[4], first[n])
        return formula(mixed, second[n], env[n], second[n])
      end)
    end },
  },
  draw = function()
    rdpq.set_prim_color(prim)
    rdpq.set_env_color(env)
    rdpq.tex_multi_begin()
    rdpq.tex_upload(0, ramp)
    rdpq.tex_upload(1, ramp, { s = {scale_log = 2}, t = {scale_log = 1} })
    rdpq.tex_multi_end()
    rdpq.mode_combiner({"PRIM", "ENV", "TEX0", "ENV"}, {0, 0, 0, 1})
    rdpq.texture_rectangle(0, 0, 0, 16, 16, 0, 0)
    rdpq.mode_combiner({"TEX1", "TEX0", "PRIM_ALPHA", "TEX0"}, {0, 0, 0, 1},
                       {"COMBINED", "TEX1", "ENV", "TEX1"}, {0, 0, 0, "COMBINED"})
    rdpq.texture_rectangle(0, 16, 0, 32, 16, 0, 0)
  end,
}
