-- The second blender cycle sees the next pixel's shade alpha.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("quirk-2cycle-shade-alpha.rdp")) end,
}
