-- Large triangles that start far outside fractional scissors, also at negative x and y.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("09-tri-scissor.rdp")) end,
}
