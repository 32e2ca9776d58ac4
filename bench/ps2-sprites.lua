-- 5,000 rotated, tinted, translucent 32x32 sprites as PlayStation 2 packets: bilinear, blended and depth-tested.
local size = {640, 448}

local texels = {}
for y = 0, 127 do
  for x = 0, 127 do
    local alpha = 32 + (x * y >> 4) % 96
    texels[#texels + 1] = string.char((x * 7 ~ y * 3) & 255, (x + y) * 2 & 255, (x ~ y) * 4 & 255, alpha)
  end
end

local setup, free = gs.setup { size = size }
local packets = {
  setup,
  (gs.texture { address = free, size = {128, 128}, pixels = table.concat(texels) }),
  gs.set("TEX1", { mmag = "linear", mmin = "linear" }, "CLAMP", { wms = "clamp", wmt = "clamp" }),
}
for i = 0, 4999 do
  packets[#packets + 1] = gs.sprite {
    x = i * 7919 % 640 - 320, y = i * 104729 % 447 - 224, z = i, width = 32, height = 32, rotation = i * 0.1,
    u = i % 4 * 32, v = i // 4 % 4 * 32, color = {128, 64 + i % 5 * 16, 64 + i % 3 * 32, 115},
  }
end
local stream = table.concat(packets)

return {
  size = size,
  draw = function() gs.send(stream) end,
}
