-- Q reaches a vertex only through RGBAQ, every tag resets it to 1, and a sprite uses its second vertex's.
local packets = require("_packets")
local size = {32, 32}
local start, free = packets.start(size)
local ramp = gs.texture {
  address = free, size = {32, 1}, pixels = packets.pixels(32, 1, function(x) return x * 8, 0, 255 - x * 8, 0x80 end),
}
local grey = { r = 0x80, g = 0x80, b = 0x80 }

--- S from 0 to 1 across a row, after whatever set Q.
---@param row integer
---@param between string? comes between the two vertices
---@return string
local function sprite(row, between)
  return gs.set("PRIM", { type = "sprite", tme = true }, "ST", {}, "XYZ2", { y = row * 8 }) .. (between or "")
    .. gs.set("ST", { s = 1 }, "XYZ2", { x = 32, y = row * 8 + 8 })
end

return {
  size = size,
  probes = { {
    color = function(x, y)
      local texel = x // ({2, 1, 1, 4})[y // 8 + 1]
      return texel * 8, 0, 255 - texel * 8
    end,
  } },
  draw = function()
    local st, rgbaq = gs.packed("ST", { q = 2 }), gs.packed("RGBAQ", grey)
    gs.send(start .. ramp)
    gs.send(gs.tag { regs = {"ST", "RGBAQ"} } .. st .. rgbaq .. sprite(0))
    gs.send(gs.tag { regs = {"RGBAQ", "ST"} } .. rgbaq .. st .. sprite(1))
    gs.send(gs.tag { regs = {"ST"} } .. st .. gs.tag { regs = {"RGBAQ"} } .. rgbaq .. sprite(2))
    gs.send(sprite(3, gs.set("RGBAQ", { r = 0x80, g = 0x80, b = 0x80, q = 4 })))
  end,
}
