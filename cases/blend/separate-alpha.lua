-- Alpha blends by a rule of its own.

return require("_bands")({
  { source = "one", destination = "zero", alpha = { source = "zero", destination = "one" } },
  { source = "dst_color", destination = "zero", alpha = { equation = "max" } },
  { source = "one", destination = "one", equation = "min", alpha = { equation = "reverse_subtract" } },
  { source = "src_alpha", destination = "one_minus_src_alpha", alpha = { source = "one_minus_dst_alpha" } },
}, 4)
