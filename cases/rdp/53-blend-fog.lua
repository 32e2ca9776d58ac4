-- Fog from shade alpha in the first cycle, opaque or translucent in the second.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("53-blend-fog.rdp")) end,
}
