-- The alpha test comes first and then the stencil test, which guards the depth; a shader's own depth decides
-- depth_fail. Stencil outlasts a pass on another target.
local show = require "_show"
local far = gfx.shader { fragment_code = "#version 450\nvoid main() { gl_FragDepth = 0.75; }" }
local aside = gfx.target { size = {1, 1} }
local function marks(compare)
  return { compare = compare, reference = 200, fail = "replace", depth_fail = "invert", pass = "increment" }
end
local expected = {100, 200, 155, 101, 201}

return {
  size = {40, 8},
  probes = { { color = function(x) return expected[x // 8 + 1], 0, 51 end } },
  draw = function()
    local function quad(column, z) return gfx.quad(8 * column, 0, 8, 8, { z = z }) end
    gfx.clear { depth = 0.5, stencil = 100 }
    gfx.draw { mesh = quad(0, 0), color = {1, 1, 1, 0}, alpha_test = {}, stencil = marks("never") }
    gfx.draw { mesh = quad(1, 0), alpha_test = {}, stencil = marks("never") }
    gfx.draw { mesh = quad(2, 0), shader = far, depth = "less", stencil = marks("always") }
    gfx.draw { mesh = quad(3, 0.75), stencil = marks("always") }
    gfx.draw { mesh = quad(4, 0.125), depth = "less", stencil = marks("never") }
    gfx.draw { mesh = quad(4, 0.25), depth = "less", stencil = marks("always") }
    gfx.draw_to(aside, gfx.clear, { stencil = 7 })
    show()
  end,
}
