---@param info UnitInfo
return function(info)
  for _, dir in ipairs(DIRECTIONS) do
    local sq = info.env[dir]
    if sq and not sq.fixed and not sq.mobile then return build(dir, "farm") end
  end
end
