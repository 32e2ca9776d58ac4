-- Decals in, near and off the plane of a surface, and over empty depth. Panels: colour, coverage; depth, dz.
return {
  size = {160, 120},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("79-z-decal.rdp")) end,
}
