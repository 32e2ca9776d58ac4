-- The alpha, premultiplied and add blends on random colours: the exact result, rounded once.

return require("_bands")({"alpha", "premultiplied", "add"}, 16)
