-- The exact floats that reads give, shown as their upper three bytes: odd halves, sRGB, and the rounding of mipmaps.
local case = { uniforms = { u = 0.5, lod = 0 }, code = [[
uniform sampler2D image;
uniform float u, lod;
void main() { result = vec4(unpackUnorm4x8(floatBitsToUint(textureLod(image, vec2(u, 0.5), lod).r)).abg, 1); }
]] }
local function add(value, cell, format, packing, reds, filter)
  local texels = {}
  for i, red in ipairs(reds) do texels[i] = string.pack(packing, red) end
  local texture = gfx.texture { size = {#reds, 1}, format = format, pixels = table.concat(texels) }
  cell.image = { texture = texture, sampler = { filter = filter, mipmap = "nearest", wrap = "clamp" } }
  cell.color = {string.pack(">f", value):byte(1, 3)}
  case[#case + 1] = cell
end
local HALF, FLOAT, BYTE = "<I2xxxxxx", "<f" .. ("x"):rep(12), "Bxxx"

for _, row in ipairs { {0x0001, 2^-24}, {0x03ff, 1023 * 2^-24}, {0x8400, -2^-14}, {0x7bff, 65504}, {0x8000, -0.0},
  {0x7c00, math.huge}, {0xfc00, -math.huge} } do
  add(row[2], {}, "rgba16f", HALF, {row[1]})
end
-- Means that lie between two halves go to the even one.
add(1, { lod = 1 }, "rgba16f", HALF, {0x3c00, 0x3c01})
add(1 + 2^-9, { lod = 1 }, "rgba16f", HALF, {0x3c01, 0x3c02})
add(2^-23, { lod = 1 }, "rgba16f", HALF, {0x0001, 0x0002})
-- Three texels have equal shares of the one below them.
add(5, { lod = 1 }, "rgba32f", FLOAT, {1, 2, 12})
-- Weights are far finer than 1/256, yet a centre that floats cannot hold takes nothing from its neighbours.
add(1, { u = 0.25 + 2^-13 }, "rgba32f", FLOAT, {0, 4096}, "linear")
for i = 0, 6 do
  add(i % 2 * 1e6, { u = (i + 0.5) / 7 }, "rgba32f", FLOAT, {0, 1e6, 0, 1e6, 0, 1e6, 0}, "linear")
end
add(0.375, { u = 0.375 }, "depth", "<f", {0.25, 0.75}, "linear")
for _, byte in ipairs {0, 1, 10, 11, 128, 255} do
  local c = byte / 255
  local decoded = c <= 0.04045 and c / 12.92 or ((c + 0.055) / 1.055) ^ 2.4
  add(math.floor(decoded * 65535 + 0.5) / 65535, {}, "srgb8", BYTE, {byte})
end
add(0.5, {}, "srgb8", BYTE, {0, 255}, "linear")
add(32768 / 65535, { lod = 1 }, "srgb8", BYTE, {0, 255})
return require("_cells")(case)
