-- The sprite helper at rest: a palette PNG as it is, then halved, dimmed, translucent and turned clockwise.
local garden = require("_garden")

---@param changes table what differs from a plain toadstool at half size
---@return string
local function small(changes)
  local sprite = { y = 44, width = 32, height = 32, texture_width = 64, texture_height = 64 }
  for key, value in pairs(changes) do sprite[key] = value end
  return gs.sprite(sprite)
end

return {
  size = garden.size,
  probes = {
    -- The large one covers 64..127 by 16..79, texel for pixel.
    { at = {64 + 31, 16 + 20}, color = garden.cap },
    { at = {64 + 30, 16 + 50}, color = {244, 236, 208} },
    { at = {64, 16}, color = garden.grass },
    -- Texel 32, 20 of the small ones. Half of the cap's colour; then the grass plus half the difference.
    { at = {36, 110}, color = garden.cap },
    { at = {76, 110}, color = {110, 30, 25} },
    { at = {116, 110}, color = {154, 102, 63} },
    -- A quarter turn clockwise brings the cap to the right of the centre.
    { at = {162, 116}, color = garden.cap },
  },
  draw = function()
    gs.send(garden.start .. garden.use_toadstool)
    gs.send(gs.sprite { y = -24, width = 64, height = 64 })
    gs.send(small { x = -60 })
    gs.send(small { x = -20, color = {0x40, 0x40, 0x40} })
    gs.send(small { x = 20, color = {0x80, 0x80, 0x80, 0x40} })
    gs.send(small { x = 60, rotation = math.pi / 2 })
  end,
}
