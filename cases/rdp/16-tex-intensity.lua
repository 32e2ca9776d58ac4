-- I4, I8, IA4, IA8 and IA16, and their alpha.
return {
  size = {160, 64},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("16-tex-intensity.rdp")) end,
}
