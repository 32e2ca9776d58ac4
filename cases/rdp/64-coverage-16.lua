-- Eight samples a pixel, kept in one visible and two hidden bits. Left colour, right coverage.
return {
  size = {160, 60},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("64-coverage-16.rdp")) end,
}
