-- Every bit of Lua's maths as texels: the picture changes if one differs on any machine.
local functions = {
  math.sin, math.cos, math.tan, math.asin, math.acos, math.atan, math.exp, math.log, math.sqrt,
  function(x) return x ^ 1.7 end,
  function() return math.random() end,
}
local bytes = {}
for _, compute in ipairs(functions) do
  for i = 1, 32 do bytes[#bytes + 1] = string.pack("<d", compute(i / 32)) end
end
local texture = gfx.texture { size = {64, #functions}, pixels = table.concat(bytes) }

return {
  size = {64, #functions},
  probes = {
    -- The last column pair of the sixth row is atan(1) = pi / 4, which is 0x3fe921fb54442d18.
    { at = {62, 5}, color = {0x18, 0x2d, 0x44, 0x54} }, { at = {63, 5}, color = {0xfb, 0x21, 0xe9, 0x3f} },
  },
  draw = function() gfx.draw { mesh = gfx.quad(0, 0, 64, #functions), texture = texture } end,
}
