-- Clip space maps to the viewport, which counts from the top left, ends triangles, and moves nothing else.
local large = gfx.mesh { position = { {-1.713, -1.29}, {1.87, -0.431}, {-0.217, 1.583} },
  color = { {1, 0, 0}, {0, 1, 0}, {0, 0, 1} } }
local where = gfx.shader { fragment_code = [[
#version 450
out vec4 result;
void main() { result = vec4(gl_FragCoord.xy / 128.0, 1, 1); }
]] }

return {
  size = {128, 96},
  golden_from = "Mesa llvmpipe 22.3.6",
  tolerance = { channel = 1, pixels = 0, reason = "rounding differs between rasterizers" },
  draw = function()
    local function draw(viewport, scissor, shader)
      gfx.draw { mesh = large, transform = mat.identity(), viewport = viewport, scissor = scissor, shader = shader }
    end
    gfx.clear { color = {0.2, 0.2, 0.2} }
    draw {4, 6, 51, 37}
    draw({60, 3, 30, 60}, {66, 10, 60, 40})
    draw({9, 51, 45, 40}, nil, where)
    draw {96, 60, 64, 56}
    draw {100, -12, 24, 40}
    gfx.draw { mesh = gfx.quad(62, 72, 20, 16) }
  end,
}
