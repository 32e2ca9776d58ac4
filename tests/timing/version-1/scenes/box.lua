-- The scene that the stored figures were measured on.
return {
  size = {64, 32},
  draw = function()
    rdpq.set_mode_fill {255, 0, 0, 255}
    rdpq.fill_rectangle(0, 0, 64, 32)
  end,
}
