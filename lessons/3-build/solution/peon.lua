---@param info UnitInfo
return function(info)
  if info.last == "too_poor" then return collect("w") end
  for _, dir in ipairs(DIRECTIONS) do
    local square = info.env[dir]
    if square and not square.fixed and not square.mobile then return build(dir, "farm") end
  end
end
