-- A fragment shader from the text that follows its version and its output.
return function(code)
  return gfx.shader { fragment_code = "#version 450\nout vec4 result;\n" .. code }
end
