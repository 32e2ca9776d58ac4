-- A constant alpha, addition that overflows, a formula of one pass, and one of two.
local behind, prim, fog, blend = {40, 120, 200}, {200, 160, 120, 192}, {255, 0, 80, 64}, {0, 255, 0, 0}

-- Weights count 32nds.
local function mix(p, a, q, b)
  local color = {}
  for i = 1, 3 do color[i] = (p[i] * a + q[i] * b) // 32 % 256 end
  return color
end

local blenders = {
  { {"MULTIPLY_CONST"}, mix(prim, 8, behind, 24) },
  { {"ADDITIVE"}, mix(prim, 24, behind, 32) },
  { {{"BLEND_RGB", "IN_ALPHA", "MEMORY_RGB", "INV_MUX_ALPHA"}}, mix(blend, 24, behind, 8) },
  { {{"FOG_RGB", "FOG_ALPHA", "IN_RGB", "INV_MUX_ALPHA"}, {"CYCLE1_RGB", "IN_ALPHA", "MEMORY_RGB", "INV_MUX_ALPHA"}},
    mix(mix(fog, 8, prim, 24), 24, behind, 8) },
}
local probes = { { area = {0, 8, 32, 4}, color = behind } }
for i, blender in ipairs(blenders) do probes[i + 1] = { area = {8 * i - 8, 0, 8, 8}, color = blender[2] } end

return {
  size = {32, 12},
  probes = probes,
  draw = function()
    rdpq.clear({behind[1], behind[2], behind[3], 255})
    rdpq.mode_combiner("FLAT")
    rdpq.set_prim_color(prim)
    rdpq.set_fog_color(fog)
    rdpq.set_blend_color(blend)
    for i, blender in ipairs(blenders) do
      rdpq.mode_blender(table.unpack(blender[1]))
      rdpq.fill_rectangle(8 * i - 8, 0, 8 * i, 8)
    end
  end,
}
