---@param info PlayerInfo
return function(info)
  train("soldier")
  if info.soldiers < 6 then return end
  for _, soldier in ipairs(info.soldierslist) do
    send(soldier.id, { kind = "fight", x = game.enemy_home.x, y = game.enemy_home.y })
  end
end
