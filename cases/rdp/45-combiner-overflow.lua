-- Random combiners, whose sums leave 0 to 255 and wrap.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("45-combiner-overflow.rdp")) end,
}
