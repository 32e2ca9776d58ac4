-- The divider with every kind of weight, including sums too large for it.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("69-blend-divider.rdp")) end,
}
