-- Texture rectangles with fractional corners and steps of both signs.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("30-texrect-scaled.rdp")) end,
}
