-- Coverage kept in the alpha byte of a 32-bit image. Left colour, right coverage.
return {
  size = {160, 60},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("65-coverage-32.rdp")) end,
}
