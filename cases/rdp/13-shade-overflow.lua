-- Colours that leave 0 to 255, steep gradients, and spans cut by the scissor.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("13-shade-overflow.rdp")) end,
}
