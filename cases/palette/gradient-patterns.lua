-- A gradient of three colours, dithered with Bayer patterns of side 1, 2, 4 and 8.
local ramp = require("_ramp")

local stops = { { at = 0.2, color = "#202060" }, { at = 0.6, color = "#e05040" }, { at = 1, color = "#fff0c0" } }
local dark, middle = {32, 32, 96, 255}, {224, 80, 64, 255}

return {
  size = {256, 64},
  probes = {
    { at = {0, 48}, color = dark }, -- below the first stop, even at rank 0
    { at = {101, 0}, color = dark }, -- without a pattern, the nearer stop
    { at = {103, 0}, color = middle },
    { at = {76, 16}, color = middle }, -- a quarter of the way, only rank 0 of 4 rounds up
    { at = {77, 16}, color = dark },
    { at = {76, 17}, color = dark },
    { at = {77, 17}, color = dark },
    { at = {76, 34}, color = middle }, -- rank 3 of 16 does
    { at = {77, 33}, color = dark }, -- and rank 4 does not
    { at = {56, 48}, color = middle }, -- 5/102 of the way, three ranks of 64 do: this is 0
    { at = {56, 52}, color = dark }, -- and this is 3
  },
  draw = function()
    for i, side in ipairs { 1, 2, 4, 8 } do
      gfx.gradient_map { stops = stops, pattern = side, scissor = ramp.band(16 * i - 16, 16) }
    end
  end,
}
