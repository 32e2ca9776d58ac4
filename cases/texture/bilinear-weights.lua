-- Magnified four times, bilinear weights are eighths and the results whole numbers.

return require("_patches") {
  size = {64, 32},
  texture = {8, 8},
  { area = {0, 0, 32, 32}, from = {0, 0}, step = {0.25, 0.25}, sampler = { filter = "linear", wrap = "clamp" } },
  { area = {32, 0, 32, 32}, from = {0, 0}, step = {0.25, 0.25}, sampler = { filter = "linear" } },
}
