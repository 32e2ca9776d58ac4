-- The flipped texture rectangle, where S runs down and T across.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("31-texrect-flip.rdp")) end,
}
