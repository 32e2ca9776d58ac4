-- The filter across wrap, mirror and clamp seams.
return {
  size = {128, 96},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("33-filter-seams.rdp")) end,
}
