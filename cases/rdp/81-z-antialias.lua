-- Anti-aliased meshes in depth at 32 bits: the two dz values shift the blend weights.
-- Panels: colour, coverage; depth, dz.
return {
  size = {160, 120},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("81-z-antialias.rdp")) end,
}
