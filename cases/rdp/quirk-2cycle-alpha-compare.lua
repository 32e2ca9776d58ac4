-- In two cycles the threshold sees the next pixel's first-cycle alpha.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("quirk-2cycle-alpha-compare.rdp")) end,
}
