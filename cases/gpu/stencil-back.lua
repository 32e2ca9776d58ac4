-- `back` holds only what differs for back faces: winding numbers of a star, then a test that each side takes in its
-- own way.
-- Adds a colour for each bit that is set, so that every stencil value has its own.
local function show_stencil()
  for bit = 0, 7 do
    local color = {0, 0, 0}
    color[bit % 3 + 1] = ({144, 72, 36})[bit // 3 + 1] / 255
    gfx.draw { mesh = gfx.quad(0, 0, gfx.size()), color = color, blend = "add",
      stencil = { compare = "equal", reference = 255, read_mask = 1 << bit } }
  end
end
local star = { {12.0625, 9.4375} }
for i = 0, 7 do
  local angle = i * 3 * 2 * math.pi / 7 + 0.2
  star[i + 2] = {math.floor(30 + 29 * math.sin(angle)) + 0.21875, math.floor(32 - 29 * math.cos(angle)) + 0.125}
end
local front = gfx.quad(64, 4, 12, 56)
local back = gfx.mesh { topology = "fan", position = { {80, 4}, {92, 4}, {92, 60}, {80, 60} } }

return {
  size = {96, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    gfx.draw { mesh = gfx.mesh { topology = "fan", position = star }, color_mask = "",
      stencil = { pass = "decrement_wrap", back = { pass = "increment_wrap" } } }
    for _, mesh in ipairs {front, back} do
      gfx.draw { mesh = mesh, color_mask = "", scissor = {0, 0, 96, 40},
        stencil = { reference = 3, pass = "replace", back = { reference = 6 } } }
      gfx.draw { mesh = mesh, color_mask = "", scissor = {0, 20, 96, 44},
        stencil = { compare = "equal", reference = 2, read_mask = 2, pass = "invert", fail = "increment",
          back = { compare = "not_equal", write_mask = 0x0f } } }
    end
    show_stencil()
  end,
}
