-- Gradient maps of a grey ramp: outside its stops a gradient holds its end colours, and never inverts.
local ramp = require("_ramp")

local rainbow = {}
for i = 0, 51 do
  rainbow[i + 1] = { i % 2, i / 51, 1 - i / 51 }
end

return {
  size = {256, 64},
  probes = {
    { at = {0, 8}, color = {20, 0, 100, 255} }, -- below the first stop
    { at = {50, 8}, color = {20, 0, 100, 255} },
    { at = {51, 8}, color = {20, 0, 100, 255} }, -- on it
    { at = {68, 8}, color = {90, 20, 80, 255} }, -- a third of the way to the second
    { at = {153, 8}, color = {240, 150, 120, 255} }, -- halfway from the second to the third
    { at = {255, 8}, color = {250, 240, 200, 255} }, -- above the last
    { at = {127, 24}, color = {0, 0, 254, 255} }, -- two stops at one place make an edge
    { at = {128, 24}, color = {255, 255, 1, 255} }, -- each is 1/255 of a span away from it
    { at = {85, 40}, color = {255, 85, 170, 255} }, -- the 18th of 52 evenly spaced stops
    { at = {0, 56}, color = {0, 153, 102, 255} }, -- a single stop
    { at = {255, 56}, color = {0, 153, 102, 255} },
  },
  draw = function()
    gfx.gradient_map {
      scissor = ramp.band(0, 16),
      stops = { { at = 0.2, color = "#140064" }, { at = 0.4, color = "#e63c28" }, { at = 0.8, color = "#faf0c8" } },
    }
    gfx.gradient_map {
      scissor = ramp.band(16, 16),
      stops = { "#000000", { at = 0.5, color = "#0000ff" }, { at = 0.5, color = "#ffff00" }, "#ffffff" },
    }
    gfx.gradient_map { scissor = ramp.band(32, 16), stops = rainbow }
    gfx.gradient_map { scissor = ramp.band(48, 16), stops = { { at = 0.5, color = {0, 0.6, 0.4} } } }
  end,
}
