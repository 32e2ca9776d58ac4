-- Top: the eight alpha comparisons. Middle: the four AFAIL modes probed by a far bar. Bottom: frame alpha.
return {
  size = {160, 120},
  golden_from = "PCSX2 software renderer",
  draw = function() gs.send(read_file("alpha-test.bin")) end,
}
