local util = require("util")
return function(info)
  if info.time == 0 then util.first(nil) end
end
