-- One to one, both filters copy exactly; half a texel along, bilinear gives the mean of its neighbours.
local linear = { filter = "linear" }

return require("_patches") {
  size = {64, 32},
  texture = {16, 16},
  { area = {0, 0, 16, 16}, from = {0, 0}, step = {1, 1} },
  { area = {16, 0, 16, 16}, from = {0.4, 0.4}, step = {1, 1} },
  { area = {32, 0, 16, 16}, from = {-0.4, -0.4}, step = {1, 1} },
  { area = {48, 0, 16, 16}, from = {0.6, -0.6}, step = {1, 1} },
  { area = {0, 16, 16, 16}, from = {0, 0}, step = {1, 1}, sampler = linear },
  { area = {16, 16, 16, 16}, from = {0.5, 0}, step = {1, 1}, sampler = linear },
  { area = {32, 16, 16, 16}, from = {0, 0.5}, step = {1, 1}, sampler = linear },
  { area = {48, 16, 16, 16}, from = {16.5, 16.5}, step = {-1, -1}, sampler = linear },
}
