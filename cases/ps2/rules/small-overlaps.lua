-- Each of many small blended sprites sees the ones before it. Square n is covered n times, adding 20 each time.
local packets = require("_packets")
local SQUARES = 8
local size = {4 * SQUARES, 4}

return {
  size = size,
  probes = { { color = function(x)
    local layers = x // 4 + 1
    return 20 * layers, 10 * layers, 0
  end } },
  draw = function()
    local stream = { (packets.start(size)), gs.set("ALPHA", { a = 0, b = 2, c = 0, d = 1 }) } -- source + frame
    for square = 1, SQUARES do
      local box = { 4 * square - 4, 0, 4, 4, color = { r = 20, g = 10, a = 0x80 }, blend = true }
      for _ = 1, square do
        stream[#stream + 1] = packets.box(box)
      end
    end
    gs.send(table.concat(stream))
  end,
}
