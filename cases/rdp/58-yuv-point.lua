-- YUV16 converted in one cycle, with usual and random coefficients, loaded as tile and block.
return {
  size = {96, 64},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("58-yuv-point.rdp")) end,
}
