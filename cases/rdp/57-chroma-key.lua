-- Chroma keying: the distance from a key colour becomes alpha.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("57-chroma-key.rdp")) end,
}
