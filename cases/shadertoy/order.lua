-- Passes from files run in order, so a reads d from the step before, and each of the others reads this step's.

return {
  size = {96, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    local function pass(source) return { path = "_glsl/order-buffer.glsl", channels = {source} } end
    gfx.shadertoy { common = { path = "_glsl/order-common.glsl" }, steps = 3,
      a = pass "d", b = pass "a", c = pass "b", d = pass "c",
      image = { path = "_glsl/order-image.glsl", channels = {"a", "b", "c", "d"} } }
  end,
}
