-- The three-point filter on every direct format.
return {
  size = {128, 96},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("32-filter-3point.rdp")) end,
}
