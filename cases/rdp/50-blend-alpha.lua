-- Ordinary translucency over a gradient.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("50-blend-alpha.rdp")) end,
}
