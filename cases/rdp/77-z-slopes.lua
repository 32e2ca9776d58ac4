-- dz from flat to steep, and edge pixels that pass within dz of the stored depth. Panels: colour, coverage; depth, dz.
return {
  size = {160, 120},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("77-z-slopes.rdp")) end,
}
