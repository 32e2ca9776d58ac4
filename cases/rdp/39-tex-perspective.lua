-- The perspective divide, filtered so that every bit of S and T shows.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("39-tex-perspective.rdp")) end,
}
