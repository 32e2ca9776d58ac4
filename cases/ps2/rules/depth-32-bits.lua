-- Z keeps all 32 bits: a slope of one unit a pixel, at four heights, meets a flat Z under GEQUAL and GREATER.
local packets = require("_packets")
local size = {64, 64}
local heights = {0, 0x00ffffe0, 0x7fffffe0, 0xffffffbf}

return {
  size = size,
  probes = { {
    color = function(x, y)
      if x >= 32 + y // 8 % 2 then return 255, 200, 0 end
      return 0, 60, 160
    end,
  } },
  draw = function()
    gs.send((packets.start(size)))
    for row = 0, 7 do
      local z, y = heights[row // 2 + 1], row * 8
      gs.send(gs.set("TEST", { zte = true, ztst = "always" }))
      gs.send(packets.box { 0, y, 64, 8, z = z + 32, color = { g = 60, b = 160 } })
      gs.send(gs.set("TEST", { zte = true, ztst = row % 2 == 0 and "gequal" or "greater" },
        "PRIM", { type = "triangle_strip" }, "RGBAQ", { r = 255, g = 200 },
        "XYZ2", { x = 0, y = y, z = z }, "XYZ2", { x = 0, y = y + 8, z = z },
        "XYZ2", { x = 64, y = y, z = z + 64 }, "XYZ2", { x = 64, y = y + 8, z = z + 64 }))
    end
  end,
}
