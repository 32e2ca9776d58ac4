-- The cave of cases/cave/: a small picture of many passes, shaders and Gouraud-shaded triangles.
-- Its helpers ask for one another by bare names, so this sends them to that folder of the cases.
local require_from_cases = require

---@param name string
function require(name) -- luacheck: ignore 121
  return require_from_cases("cave/" .. name)
end

return require("together")
