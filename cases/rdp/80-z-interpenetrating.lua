-- Interpenetrating mode scales coverage where surfaces cross. Panels: colour, coverage; depth, dz.
return {
  size = {160, 120},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("80-z-interpenetrating.rdp")) end,
}
