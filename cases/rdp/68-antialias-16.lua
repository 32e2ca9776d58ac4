-- The same at 16 bits. Left colour, right coverage.
return {
  size = {160, 60},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("68-antialias-16.rdp")) end,
}
