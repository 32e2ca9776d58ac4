-- Anti-aliased meshes: inner edges blend by coverage through the divider. Left colour, right coverage.
return {
  size = {160, 60},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("67-antialias-32.rdp")) end,
}
