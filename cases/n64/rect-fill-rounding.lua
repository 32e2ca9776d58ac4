-- Fill mode rounds corners down and standard mode up; reversed and sub-pixel fills draw nothing.
local black, red, green = {0, 0, 0, 255}, {255, 0, 0, 255}, {0, 255, 0, 255}

---@param y integer
local function row(y)
  rdpq.fill_rectangle(2.5, y + 0.5, 10.5, y + 8.5)
  rdpq.fill_rectangle(14.75, y, 15.5, y + 8)
  rdpq.fill_rectangle(28, y, 20, y + 8)
end

return {
  size = {32, 24},
  probes = {
    { at = {2, 2}, color = red }, { at = {9, 9}, color = red },
    { at = {10, 9}, color = black }, { at = {9, 10}, color = black },
    { at = {2, 14}, color = black }, { at = {3, 13}, color = black },
    { at = {3, 14}, color = green }, { at = {10, 21}, color = green },
    { at = {14, 5}, color = black }, { at = {15, 16}, color = black },
    { at = {24, 5}, color = black }, { at = {24, 16}, color = black },
  },
  draw = function()
    rdpq.set_mode_fill({255, 0, 0, 0})
    row(2)
    rdpq.set_mode_standard()
    rdpq.mode_combiner("FLAT")
    rdpq.set_prim_color(green)
    row(13)
  end,
}
