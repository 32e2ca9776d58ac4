-- Block loads with dxt 0, with inexact and wrong dxt, from an offset, and with a pitch.
return {
  size = {96, 64},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("24-load-block-dxt.rdp")) end,
}
