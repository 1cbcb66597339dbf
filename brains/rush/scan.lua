-- The one way in which this team's units look around.

local ways = { table.unpack(DIRECTIONS) }
for i = 8, 2, -1 do
  local j = math.random(i)
  ways[i], ways[j] = ways[j], ways[i]
end

---The direction of the neighbouring square that costs least. A square with no cost is left out.
---@param info UnitInfo
---@param cost fun(sq: Square): integer?
---@return Direction?
return function(info, cost)
  local env, best, least = info.env, nil, math.maxinteger
  for i = 1, 8 do
    local sq = env[ways[i]]
    local value = sq and cost(sq)
    if value and value < least then best, least = ways[i], value end
  end
  return best
end
