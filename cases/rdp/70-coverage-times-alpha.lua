-- Cut-outs: alpha scales coverage, and coverage can replace alpha. Left colour, right coverage.
return {
  size = {192, 64},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("70-coverage-times-alpha.rdp")) end,
}
