-- LOD in 1-cycle mode looks along the span only, and into the next row at its end.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("quirk-1cycle-lod.rdp")) end,
}
