-- The four-texel average at texel centres (mid_texel).
return {
  size = {128, 96},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("34-filter-average.rdp")) end,
}
