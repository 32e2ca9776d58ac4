-- The colour ramps from one interleaved buffer of floats and bytes, with packed indices.
local vertices = {}
for corner = 0, 3 do
  local right, down = corner & 1, corner >> 1
  vertices[corner + 1] = string.pack("<BBBxff", right * 255, down * 255, (1 - right) * 255, right * 85, down * 17)
end
local mesh = gfx.mesh {
  vertices = table.concat(vertices),
  stride = 12,
  layout = { color = { format = "unorm8x3" }, position = { format = "float2", offset = 4 } },
  indices = { bytes = string.pack("<I2I2I2I2I2I2", 0, 2, 1, 1, 2, 3), format = "uint16" },
}

return {
  size = {85, 17},
  same_as = "../color/ramps.lua",
  draw = function() gfx.draw { mesh = mesh } end,
}
