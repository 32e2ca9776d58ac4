-- YUV16 filtered in the first cycle and converted in the second.
return {
  size = {96, 64},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("59-yuv-filtered.rdp")) end,
}
