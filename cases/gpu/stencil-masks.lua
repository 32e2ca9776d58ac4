-- write_mask, read_mask and clears; a discarded fragment changes nothing, and a target has a stencil of its own.
-- Adds a colour for each bit that is set, so that every stencil value has its own.
local function show_stencil()
  for bit = 0, 7 do
    local color = {0, 0, 0}
    color[bit % 3 + 1] = ({144, 72, 36})[bit // 3 + 1] / 255
    gfx.draw { mesh = gfx.quad(0, 0, gfx.size()), color = color, blend = "add",
      stencil = { compare = "equal", reference = 255, read_mask = 1 << bit } }
  end
end
local stripes = gfx.shader { fragment_code = [[
#version 450
out vec4 result;
void main() {
  if (int(gl_FragCoord.x) % 8 < 3) discard;
  result = vec4(1);
}
]] }
local side = gfx.target { size = {24, 24} }

return {
  size = {96, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    local function mark(x, y, w, h, stencil, shader)
      gfx.draw { mesh = gfx.quad(x, y, w, h), color_mask = "", stencil = stencil, shader = shader }
    end
    gfx.clear { stencil = 0x5a }
    mark(4, 4, 40, 24, { reference = 0xc7, pass = "replace", write_mask = 0x0f })
    mark(24, 14, 44, 28, { pass = "invert", write_mask = 0xc3 })
    mark(0, 34, 64, 12, { pass = "increment_wrap", write_mask = 0x01 })
    mark(0, 20, 96, 4, { compare = "equal", reference = 0x36, read_mask = 0x06, pass = "zero", fail = "decrement" })
    mark(4, 50, 60, 10, { reference = 0x21, pass = "replace" }, stripes)
    gfx.draw_to(side, function()
      mark(4, 4, 12, 16, { pass = "increment" })
      mark(8, 8, 14, 8, { pass = "decrement_wrap" })
      show_stencil()
    end)
    gfx.clear { color = {0, 0, 0}, depth = 1 }
    show_stencil()
    gfx.draw { mesh = gfx.quad(70, 36, 24, 24), texture = side }
  end,
}
