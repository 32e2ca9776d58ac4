-- Colours dithered to RGB565 on the left, and rounded to it on the right.
local ramp = require("_ramp")

return {
  size = {256, 64},
  probes = {
    { at = {0, 0}, color = {0, 0, 255, 255} }, -- what RGB565 can hold stays, at rank 0
    { at = {0, 3}, color = {0, 12, 255, 255} }, -- and at rank 15
    { at = {4, 0}, color = {8, 0, 255, 255} }, -- 4 and 251 lie halfway between levels: rank 0 goes up
    { at = {4, 1}, color = {0, 4, 247, 255} }, -- and rank 12 down
    { at = {200, 25}, color = {198, 101, 57, 255} }, -- the nearest levels to (200, 100, 55)
  },
  draw = function()
    ramp.colors()
    gfx.dither { palette = "rgb565", scissor = {0, 0, 128, 64} }
    gfx.dither { palette = "rgb565", pattern = 1, scissor = {128, 0, 128, 64} }
  end,
}
