-- Short palette loads at offsets, replacing parts of a palette.
return {
  size = {96, 64},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("21-tlut-partial.rdp")) end,
}
