-- The eight actions, one to a row, on 0, 1, 90 and 255: as fail (left), depth_fail (middle) and pass (right).
-- Adds a colour for each bit that is set, so that every stencil value has its own.
local function show_stencil()
  for bit = 0, 7 do
    local color = {0, 0, 0}
    color[bit % 3 + 1] = ({144, 72, 36})[bit // 3 + 1] / 255
    gfx.draw { mesh = gfx.quad(0, 0, gfx.size()), color = color, blend = "add",
      stencil = { compare = "equal", reference = 255, read_mask = 1 << bit } }
  end
end
local actions = {"keep", "zero", "replace", "increment", "decrement", "increment_wrap", "decrement_wrap", "invert"}

return {
  size = {96, 72},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    gfx.clear { depth = 0.5 }
    for i = 0, 11 do
      gfx.draw { mesh = gfx.quad(i * 8, 0, 8, 72), color_mask = "",
        stencil = { reference = ({0, 1, 90, 255})[i % 4 + 1], pass = "replace" } }
    end
    for row, action in ipairs(actions) do
      for _, key in ipairs {"fail", "depth_fail", "pass"} do
        -- Each key is tried on all three outcomes, and must act on its own alone.
        for column, outcome in ipairs { {"never", 0.8}, {"always", 0.8}, {"always", 0.2} } do
          gfx.draw { mesh = gfx.quad(column * 32 - 32, row * 8, 32, 7, { z = outcome[2] }), color_mask = "",
            depth = "less", depth_write = false,
            stencil = { compare = outcome[1], reference = 51, [key] = action } }
        end
      end
    end
    show_stencil()
  end,
}
