---@meta

---Red, green and blue from 0 to 1, or "#rrggbb".
---@alias gfx.PaletteColor number[]|string

---The side of a Bayer matrix. 1 takes the nearest colour.
---@alias gfx.Pattern 1|2|4|8

---@class gfx.GradientStop
---@field at number From 0 to 1, and never less than the stop before.
---@field color gfx.PaletteColor

---@class gfx.GradientMap
---@field stops (gfx.GradientStop|gfx.PaletteColor)[] A bare colour sits where even spacing puts it.
---@field input? "luminance"|"red"|"green"|"blue"|"alpha"
---@field pattern? gfx.Pattern Dithers between the stops' own colours; without it they mix smoothly.
---@field scissor? integer[] x, y, width, height

---Replaces the colours drawn so far by those of a gradient.
---@param map gfx.GradientMap
function gfx.gradient_map(map) end

---@class gfx.Dither
---@field palette gfx.PaletteColor[]|"rgb565"
---@field pattern? gfx.Pattern 4 by default.
---@field scissor? integer[] x, y, width, height

---Dithers the colours drawn so far to a palette.
---@param dither gfx.Dither
function gfx.dither(dither) end
