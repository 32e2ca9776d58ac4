---@meta

---Red, green and blue from 0 to 1, or "#rrggbb".
---@alias rastergate.PaletteColor number[]|string

---The side of a Bayer matrix. 1 takes the nearest colour.
---@alias rastergate.Pattern 1|2|4|8

---@class rastergate.GradientStop
---@field at number From 0 to 1, and never less than the stop before.
---@field color rastergate.PaletteColor

---@class rastergate.GradientMap
---@field stops (rastergate.GradientStop|rastergate.PaletteColor)[] A bare colour sits where even spacing puts it.
---@field input? "luminance"|"red"|"green"|"blue"|"alpha"
---@field pattern? rastergate.Pattern Dithers between the stops' own colours; without it they mix smoothly.
---@field scissor? integer[] x, y, width, height

---Replaces the colours drawn so far by those of a gradient.
---@param map rastergate.GradientMap
function gfx.gradient_map(map) end

---@class rastergate.Dither
---@field palette rastergate.PaletteColor[]|"rgb565"
---@field pattern? rastergate.Pattern 4 by default.
---@field scissor? integer[] x, y, width, height

---Dithers the colours drawn so far to a palette.
---@param dither rastergate.Dither
function gfx.dither(dither) end
