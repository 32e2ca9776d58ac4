-- Clamping, which a mask of 0 also turns on.
return {
  size = {128, 96},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("26-tile-clamp.rdp")) end,
}
