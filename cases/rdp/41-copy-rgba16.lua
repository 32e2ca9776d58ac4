-- Copy mode, four pixels a step.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("41-copy-rgba16.rdp")) end,
}
