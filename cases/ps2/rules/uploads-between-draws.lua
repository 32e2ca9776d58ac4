-- A patch changes later draws only, and memory can be used again in another format.
local packets = require("_packets")
local size = {48, 16}
local start, free = packets.start(size)

---@param x integer
---@param y integer
---@return integer, integer, integer, integer
local function first(x, y) return x * 16, y * 16, 40, 0x80 end

return {
  size = size,
  probes = { {
    color = function(x, y)
      if x >= 32 then return 0, y * 16 + x - 32, 200 end
      if x >= 21 and x < 24 and y >= 6 and y < 9 then return 255, 255, 255 end
      local r, g, b = first(x % 16, y)
      return r, g, b
    end,
  } },
  draw = function()
    local whole = {0, 0, 16, 16}
    gs.send(start .. gs.texture { address = free, size = {16, 16}, pixels = packets.pixels(16, 16, first) })
    gs.send(packets.box { 0, 0, 16, 16, uv = whole })

    -- Nine pixels, over two sends, with the last quadword padded.
    gs.send(gs.set("BITBLTBUF", { dbp = free, dbw = 1 }, "TRXPOS", { dsax = 5, dsay = 6 },
      "TRXREG", { rrw = 3, rrh = 3 }, "TRXDIR", 0) .. gs.tag { flg = "image" } .. ("\255"):rep(16))
    gs.send(gs.tag { flg = "image", nloop = 2 } .. ("\255"):rep(20) .. ("\0"):rep(12))
    gs.send(packets.box { 16, 0, 16, 16, uv = whole })

    gs.send((gs.texture {
      address = free, format = "PSMT8", size = {16, 16},
      pixels = packets.pixels(16, 16, function(x, y) return y * 16 + x end),
      palette = packets.pixels(256, 1, function(index) return 0, index, 200, 0x80 end),
    }))
    gs.send(packets.box { 32, 0, 16, 16, uv = whole })
  end,
}
