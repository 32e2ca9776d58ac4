-- Small, zero and negative W, and quotients that overflow.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("40-tex-perspective-limits.rdp")) end,
}
