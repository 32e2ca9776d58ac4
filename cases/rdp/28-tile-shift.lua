-- All sixteen shifts.
return {
  size = {128, 96},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("28-tile-shift.rdp")) end,
}
