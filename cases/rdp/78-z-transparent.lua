-- Translucent triangles tested against an opaque mesh. Panels: colour, coverage; depth, dz.
return {
  size = {160, 120},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("78-z-transparent.rdp")) end,
}
