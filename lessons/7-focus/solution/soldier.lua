---@param info UnitInfo
return function(info)
  local target_dir, min_health = nil, math.huge
  for _, dir in ipairs(DIRECTIONS) do
    local square = info.env[dir]
    if square and square.mobile and square.mobile.enemy and square.mobile.health < min_health then
      target_dir, min_health = dir, square.mobile.health
    end
  end
  if target_dir then return fight(target_dir) end
end
