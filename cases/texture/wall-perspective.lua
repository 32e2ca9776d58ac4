-- Perspective-correct checks shrink with distance and stay straight across the diagonal.

return require("_wall")("perspective", function(across, down)
  local w = 3 / (3 - 2 * across)
  return (w - 1) / 2, 0.5 + (down - 0.5) * w
end)
