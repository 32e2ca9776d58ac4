-- Values that land exactly on an integer keep it: colour, UV and S/Q in thirds of a step, rising and falling.
local packets = require("_packets")
local size = {48, 32}
local start, free = packets.start(size)
local ramp = gs.texture {
  address = free, size = {32, 1}, pixels = packets.pixels(32, 1, function(x) return x * 8, 255 - x * 8, 0, 0x80 end),
}

return {
  size = size,
  probes = { {
    color = function(x, y)
      if y < 8 then return x * 5 // 3, 200 + -x * 5 // 3, 0 end
      local texel = y < 16 and x // 3 or y < 24 and 16 + -x // 3 or 32 * x // (48 + x)
      return texel * 8, 255 - texel * 8, 0
    end,
  } },
  draw = function()
    gs.send(start .. ramp)
    local left, right = { g = 200 }, { r = 80, g = 120 }
    gs.send(gs.tag { nloop = 4, prim = { type = "triangle_strip", iip = true }, regs = {"RGBAQ", "XYZ2"} }
      .. gs.packed("RGBAQ", left, "XYZ2", { x = 0, y = 0 }, "RGBAQ", left, "XYZ2", { x = 0, y = 8 })
      .. gs.packed("RGBAQ", right, "XYZ2", { x = 48, y = 0 }, "RGBAQ", right, "XYZ2", { x = 48, y = 8 }))
    gs.send(packets.box { 0, 8, 48, 8, uv = {0, 0, 16, 0} } .. packets.box { 0, 16, 48, 8, uv = {16, 0, 0, 0} })

    -- S runs from 0 to 1 and Q from 1 to 2, so S / Q is x / (48 + x).
    local strip = gs.tag { nloop = 4, prim = { type = "triangle_strip", tme = true }, regs = {"ST", "RGBAQ", "XYZ2"} }
    for corner = 0, 3 do
      local s = corner // 2
      strip = strip .. gs.packed("ST", { s = s, q = 1 + s }, "RGBAQ", { r = 0x80, g = 0x80 },
        "XYZ2", { x = 48 * s, y = 24 + corner % 2 * 8 })
    end
    gs.send(strip)
  end,
}
