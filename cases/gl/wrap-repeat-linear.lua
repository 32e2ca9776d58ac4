-- Coordinates from -1 to 2, repeat addressing, linear filter.
local texels = {}
for y = 0, 3 do
  for x = 0, 3 do texels[#texels + 1] = string.char(x * 255 // 3, y * 255 // 3, (x + y) % 2 * 160, 255) end
end
local texture = gfx.texture { size = {4, 4}, pixels = table.concat(texels) }
local full = gfx.mesh { topology = "strip", position = { {0, 0}, {48, 0}, {0, 48}, {48, 48} },
  uv = { {-1, -1}, {2, -1}, {-1, 2}, {2, 2} } }

return {
  size = {48, 48},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    gfx.draw { mesh = full, texture = texture, sampler = { filter = "linear", wrap = "repeat" } }
  end,
}
