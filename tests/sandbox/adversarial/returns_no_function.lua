-- load error
local function brain(info) return "n" end
