---@param info UnitInfo
return function(info)
  for _, dir in ipairs(DIRECTIONS) do
    local square = info.env[dir]
    if square and square.fixed and square.fixed.kind == "resource" then return collect(dir) end
  end
  return wait(1000)
end
