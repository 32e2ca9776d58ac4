-- Every switch set at random, leaving out only noise and the quirks. Panels: colour, coverage; depth, dz.
return {
  size = {160, 120},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("89-random-state.rdp")) end,
}
