-- What the player sees, sorted once a turn, and what it concludes about the enemy.

local intel = {
  resources = {}, ---@type Seen[]
  units = {}, ---@type Seen[] the enemy's
  buildings = {}, ---@type Seen[] the enemy's
  ---@type "greedy"|"armed"|nil whether the enemy's first savings went into a barracks
  opening = nil,
}

local VERDICT_MS = 15000 -- an enemy with no barracks by then is greedy

---@param info PlayerInfo
function intel.update(info)
  local resources, units, buildings, sees_hall = {}, {}, {}, false
  for _, sq in ipairs(info.seen) do
    local fixed = sq.fixed
    if sq.mobile and sq.mobile.enemy then units[#units + 1] = sq end
    if fixed and fixed.enemy then
      buildings[#buildings + 1] = sq
      sees_hall = sees_hall or fixed.kind == "hall"
      if fixed.kind == "barracks" then intel.opening = intel.opening or "armed" end
    elseif fixed and fixed.amount then
      resources[#resources + 1] = sq
    end
  end
  if sees_hall and info.time >= VERDICT_MS then intel.opening = intel.opening or "greedy" end
  intel.resources, intel.units, intel.buildings = resources, units, buildings
end

local LONGEST_SEARCH = 150

---The nearest of `places`, with a lot between equals. A long list is sampled, to stay in budget.
---@param places Point[]
---@param from Point
---@return Point?
---@return number steps
function intel.nearest(places, from)
  local found, least, equals = nil, math.huge, 0
  local stride = #places // LONGEST_SEARCH + 1
  for i = math.random(stride), #places, stride do
    local steps = distance(from.x, from.y, places[i].x, places[i].y)
    if steps < least then least, equals = steps, 0 end
    if steps == least then
      equals = equals + 1
      if math.random(equals) == 1 then found = places[i] end
    end
  end
  return found, least
end

return intel
