-- Strength 6: scouts, grows as fast as it dares, calls out its peons, and strikes when it is ahead.

local army, economy, intel = require("army"), require("economy"), require("intel")

---@param info PlayerInfo
return function(info)
  intel.update(info)
  economy.run(info)
  army.run(info)
end
