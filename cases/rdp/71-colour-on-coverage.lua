-- Translucent meshes that change colour only when coverage wraps, so seams blend once. Left colour, right coverage.
return {
  size = {160, 60},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("71-colour-on-coverage.rdp")) end,
}
