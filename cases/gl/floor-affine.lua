-- An oblique textured plane, affine interpolation.
local texels = {}
for y = 0, 7 do
  for x = 0, 7 do texels[#texels + 1] = string.char(x * 255 // 7, y * 255 // 7, (x + y) % 2 * 160, 255) end
end
local texture = gfx.texture { size = {8, 8}, pixels = table.concat(texels) }
local plane = gfx.mesh { topology = "strip", position = { {-1, 1}, {1, 1}, {-1, -1}, {1, -1} },
  uv = { {0, 0}, {1, 0}, {0, 1}, {1, 1} } }

return {
  size = {128, 96},
  golden_from = "Mesa llvmpipe 22.3.6",
  tolerance = { channel = 0, pixels = 1, reason = "drawn by another rasterizer" },
  draw = function()
    local view = mat.perspective(1, 4 / 3, 0.1, 50) * mat.translate(0, 0, -3.3) * mat.rotate_x(-1) * mat.rotate_z(0.3)
    gfx.draw { mesh = plane, transform = view, texture = texture, interpolation = "affine" }
  end,
}
