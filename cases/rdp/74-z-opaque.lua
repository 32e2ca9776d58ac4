-- Intersecting triangles with the depth test. Panels: colour, coverage; depth, dz.
return {
  size = {160, 120},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("74-z-opaque.rdp")) end,
}
