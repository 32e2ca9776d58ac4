-- The alpha threshold in 1-cycle mode, also at 0 and 255.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("49-alpha-compare.rdp")) end,
}
