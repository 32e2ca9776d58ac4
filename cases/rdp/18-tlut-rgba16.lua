-- CI8 and CI4 through an RGBA16 palette.
return {
  size = {102, 64},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("18-tlut-rgba16.rdp")) end,
}
