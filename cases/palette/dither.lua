-- Colours dithered to the eight corners of the colour cube, and greys to four of them, given out of order.
local ramp = require("_ramp")

local corners = { "#000000", "#ff0000", "#00ff00", "#ffff00", "#0000ff", "#ff00ff", "#00ffff", "#ffffff" }
local greys = { "#aaaaaa", "#000000", "#ffffff", "#555555" }

return {
  size = {256, 96},
  probes = {
    { at = {0, 0}, color = {0, 0, 255, 255} }, -- a colour of the palette stays
    { at = {64, 0}, color = {255, 0, 0, 255} }, -- a quarter of the way from blue to red: rank 0 is red
    { at = {65, 0}, color = {0, 0, 255, 255} }, -- and rank 32 blue
    { at = {85, 64}, color = {85, 85, 85, 255} },
    { at = {104, 66}, color = {170, 170, 170, 255} }, -- 19/85 of the way from 85 to 170: rank 3 of 16 goes up
    { at = {105, 65}, color = {85, 85, 85, 255} }, -- and rank 4 does not
    { at = {152, 65}, color = {170, 170, 170, 255} }, -- 67/85 of the way: rank 12 goes up
    { at = {152, 67}, color = {85, 85, 85, 255} }, -- and rank 15 does not
    { at = {127, 88}, color = {85, 85, 85, 255} }, -- without a pattern, the nearest
    { at = {128, 88}, color = {170, 170, 170, 255} },
  },
  draw = function()
    ramp.colors()
    gfx.dither { palette = corners, pattern = 8 }
    gfx.dither { palette = greys, scissor = ramp.band(64, 16) }
    gfx.dither { palette = greys, pattern = 1, scissor = ramp.band(80, 16) }
  end,
}
