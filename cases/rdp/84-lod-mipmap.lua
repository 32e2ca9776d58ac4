-- Mipmap selection and the mix of two levels.
return {
  size = {128, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("84-lod-mipmap.rdp")) end,
}
