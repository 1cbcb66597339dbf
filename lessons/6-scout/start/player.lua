---@param info PlayerInfo
return function(info)
  local scout, peon = info.soldierslist[1], info.peonslist[1]
  if info.time == 0 then
    send(peon.id, { kind = "guard", x = peon.x, y = peon.y })
    send(scout.id, { kind = "move", x = 25, y = 5 })
  end
  for _, square in ipairs(info.seen) do
    mark(square.x, square.y, "found")
  end
end
