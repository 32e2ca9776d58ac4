-- A scene of one-pixel cells. Each runs a shader with uniforms of its own, and has a probe.

---@param case { code: string, within?: integer, uniforms: table, [integer]: { color: number[], [string]: any } }
---@return table
return function(case)
  local columns = 16
  local shader = gfx.shader { fragment_code = "#version 450\nout vec4 result;\n" .. case.code }
  local probes = {}
  for i, cell in ipairs(case) do
    probes[i] = { area = {(i - 1) % columns, (i - 1) // columns, 1, 1}, within = case.within,
      color = function() return table.unpack(cell.color) end }
  end
  return {
    size = {columns, (#case + columns - 1) // columns},
    probes = probes,
    draw = function()
      for i, cell in ipairs(case) do
        local uniforms = {}
        for name, value in pairs(case.uniforms) do uniforms[name] = value end
        for name, value in pairs(cell) do uniforms[name] = name ~= "color" and value or nil end
        gfx.draw { mesh = gfx.quad(table.unpack(probes[i].area)), shader = shader, uniforms = uniforms }
      end
    end,
  }
end
