-- The cave's light and shade through a dithered gradient of six colours, over a key of the gradient.
local beams = require("_beams")
local cavern = require("_cavern")
local heads = require("_heads")
local view = require("_view")

local stops = {
  { at = 0.04, color = "#0d0a1f" },
  { at = 0.14, color = "#2e1f4f" },
  { at = 0.28, color = "#7a3560" },
  { at = 0.44, color = "#cf5d50" },
  { at = 0.6, color = "#f5a95c" },
  { at = 0.8, color = "#fff3c4" },
}
local greys = gfx.texture { size = {256, 1}, pixels = function(x) return x, x, x, 255 end }

return {
  size = view.size,
  pixel_aspect = view.pixel_aspect,
  probes = {
    { at = {0, 216}, color = {13, 10, 31, 255} }, -- black is below the first stop
    { at = {153, 216}, color = {245, 169, 92, 255} }, -- on the fifth
    { at = {178, 216}, color = {255, 243, 196, 255} }, -- halfway to the sixth, a checkerboard
    { at = {178, 217}, color = {245, 169, 92, 255} },
    { at = {255, 223}, color = {255, 243, 196, 255} }, -- white is above the last
  },
  draw = function()
    local shot = { time = 1 }
    cavern.draw(shot)
    heads.draw(shot)
    beams.draw(view.transform, shot.time)
    gfx.draw { mesh = gfx.quad(0, 216, 256, 8), texture = greys }
    gfx.gradient_map { stops = stops, pattern = 4 }
  end,
}
