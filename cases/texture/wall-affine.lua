-- Affine checks keep their width, and bend at the diagonal.

return require("_wall")("affine", function(across, down)
  local upper = down < 1 - across * 2 / 3
  return across, upper and down - across / 3 or 3 * down + across - 2
end)
