-- Negative coordinates repeat by rounding down, not toward zero: no doubled texel at 0.

return require("_patches") {
  size = {96, 48},
  texture = {4, 4},
  { area = {0, 0, 48, 48}, from = {-8, -8}, step = {0.25, 0.25} },
  { area = {48, 0, 48, 48}, from = {-8, -8}, step = {0.25, 0.25}, sampler = { filter = "linear" } },
}
