-- 50 times over on the PlayStation 2: draw a shaded fan into a 128x128 texture, then blend that into the picture.
local size = {640, 448}
local side, rounds = 128, 50

local setup, free = gs.setup { size = size }
local width, side_log2 = (side + 63) // 64, math.floor(math.log(side, 2) + 0.5)
local packets = {
  setup,
  gs.set("FRAME_2", { fbp = free // 32, fbw = width }, "SCISSOR_2", { x1 = side - 1, y1 = side - 1 },
    "TEX0", { tbp0 = free, tbw = width, tw = side_log2, th = side_log2, tcc = 1 },
    "TEX1", { mmag = "linear", mmin = "linear" }, "CLAMP", { wms = "clamp", wmt = "clamp" }),
}
for i = 0, rounds - 1 do
  packets[#packets + 1] = gs.set("PRIM", { type = "triangle_fan", iip = true, ctxt = 1 },
    "RGBAQ", { r = 255, g = i * 5 % 256, a = 128 }, "XYZ2", { x = 0, y = 0 },
    "RGBAQ", { g = 255, b = i * 5 % 256, a = 96 }, "XYZ2", { x = side, y = 0 },
    "RGBAQ", { b = 255, r = i * 5 % 256, a = 32 }, "XYZ2", { x = side, y = side },
    "RGBAQ", { r = 255, g = 255, a = 96 }, "XYZ2", { x = 0, y = side })
  packets[#packets + 1] = gs.sprite {
    x = i * 7919 % 280 - 140, y = i * 104729 % 89 - 44, z = i, width = side, height = side, rotation = i * 0.1,
  }
end
local stream = table.concat(packets)

return {
  size = size,
  draw = function() gs.send(stream) end,
}
