-- Corners and edges on pixel centres, both windings: the top-left rule decides.

return {
  size = {64, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    local state = 1
    local function pick() state = (state * 1103515245 + 12345) % 2147483648; return (state >> 16) % 15 / 2 end
    for cell = 0, 63 do
      local x, y, corners = cell % 8 * 8, cell // 8 * 8, {}
      for i = 1, 3 do corners[i] = {x + pick(), y + pick()} end
      gfx.draw { mesh = gfx.mesh { position = corners } }
    end
  end,
}
