-- Two cycles: the unclamped first result feeds the second.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("46-combiner-2cycle.rdp")) end,
}
