-- Paints each pixel's stencil value as its red byte, over a dark blue.
return function()
  gfx.clear { color = {0, 0, 0.2} }
  for bit = 0, 7 do
    gfx.draw { mesh = gfx.quad(0, 0, gfx.size()), color = {(1 << bit) / 255, 0, 0}, blend = "add",
      stencil = { compare = "equal", reference = 255, read_mask = 1 << bit } }
  end
end
