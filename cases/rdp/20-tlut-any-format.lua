-- With the palette on, I4, IA8 and RGBA16 texels are indices too.
return {
  size = {102, 64},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("20-tlut-any-format.rdp")) end,
}
