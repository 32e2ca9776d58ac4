-- A seeded mix of the render modes, combiners and formats that games use. Panels: colour, coverage; depth, dz.
return {
  size = {160, 120},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("mix-07.rdp")) end,
}
