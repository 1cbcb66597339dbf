-- Sums up the eight squares around a unit.

---@class View
---@field unit Direction? the weakest enemy unit
---@field building Direction? an enemy building
---@field resource Direction?
---@field plot Direction? an empty square

local compass = {} ---@type Direction[] in an order of this unit's own
for count = 1, 8 do table.insert(compass, math.random(count), DIRECTIONS[count]) end

---@param info UnitInfo
---@return View
return function(info)
  local view, weakest = {}, math.huge
  for _, dir in ipairs(compass) do
    local sq = info.env[dir]
    local fixed, mobile = sq and sq.fixed, sq and sq.mobile
    if mobile and mobile.enemy and mobile.health < weakest then view.unit, weakest = dir, mobile.health end
    if fixed and fixed.enemy then view.building = dir end
    if fixed and fixed.kind == "resource" then view.resource = dir end
    if sq and not fixed and not mobile then view.plot = dir end
  end
  return view
end
