-- Drawn one to one, a bilinear texture is an exact copy; with reversed u, an exact mirror.
local texels = {}
for y = 0, 3 do
  for x = 0, 7 do texels[#texels + 1] = string.char(x * 255 // 7, y * 255 // 3, (x + y) % 2 * 160, 255) end
end
local texture = gfx.texture { size = {8, 4}, pixels = table.concat(texels) }
local copy = gfx.mesh { topology = "strip", position = { {0, 0}, {8, 0}, {0, 4}, {8, 4} },
  uv = { {0, 0}, {1, 0}, {0, 1}, {1, 1} } }
local mirror = gfx.mesh { topology = "strip", position = { {8, 0}, {16, 0}, {8, 4}, {16, 4} },
  uv = { {1, 0}, {0, 0}, {1, 1}, {0, 1} } }

return {
  size = {16, 4},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    gfx.draw { mesh = copy, texture = texture, sampler = { filter = "linear" } }
    gfx.draw { mesh = mirror, texture = texture, sampler = { filter = "linear" } }
  end,
}
