-- Each draw samples what its texture holds by then: an upload, a draw over half of it, and a second such draw.
local packets = require("_packets")
local size = {48, 16}
local start, free = packets.start(size)

return {
  size = size,
  probes = { {
    color = function(x, y)
      if x >= 32 and y < 8 then return 0, 0, 200 end
      if x >= 16 and x % 16 < 8 then return 200, 0, 0 end
      return x % 16 * 16, y * 16, 40
    end,
  } },
  draw = function()
    local whole = {0, 0, 16, 16}
    local to_texture, to_picture = gs.set("FRAME", { fbp = free // 32, fbw = 1 }), gs.set("FRAME", { fbw = 1 })
    local pixels = packets.pixels(16, 16, function(x, y) return x * 16, y * 16, 40, 0x80 end)
    gs.send(start .. gs.texture { address = free, size = {16, 16}, pixels = pixels })
    gs.send(packets.box { 0, 0, 16, 16, uv = whole })
    gs.send(to_texture .. packets.box { 0, 0, 8, 16, color = { r = 200 } })
    gs.send(to_picture .. packets.box { 16, 0, 16, 16, uv = whole })
    gs.send(to_texture .. packets.box { 0, 0, 16, 8, color = { b = 200 } })
    gs.send(to_picture .. packets.box { 32, 0, 16, 16, uv = whole })
  end,
}
