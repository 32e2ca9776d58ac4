-- What the sprite cases share: a lawn, the two sprite sheets, and the state that sprites are drawn with.
local garden = { size = {192, 144}, grass = {88, 144, 76}, cap = {220, 60, 50}, shell = {40, 120, 220} }

local setup, free = gs.setup { size = garden.size, color = garden.grass }
local upload_beetle, beetle, after_beetle = gs.texture { path = "beetle.png", address = free }
local upload_toadstool, toadstool = gs.texture { path = "toadstool.png", address = after_beetle, format = "PSMT8" }

-- Transparent texels would write Z, and hide what is drawn behind them later, if the alpha test kept them.
garden.start = setup .. upload_beetle .. upload_toadstool
  .. gs.set("TEST", { ate = true, atst = "greater", aref = 0, zte = true, ztst = "gequal" })
garden.use_beetle = gs.set("TEX0", beetle)
garden.use_toadstool = gs.set("TEX0", toadstool)

return garden
