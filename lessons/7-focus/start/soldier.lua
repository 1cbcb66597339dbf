---@param info UnitInfo
return function(info)
  for _, dir in ipairs(DIRECTIONS) do
    local square = info.env[dir]
    if square and square.mobile and square.mobile.enemy then return fight(dir) end
  end
end
