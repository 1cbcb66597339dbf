---@param info PlayerInfo
return function(info)
  train("soldier")
  for _, soldier in ipairs(info.soldierslist) do
    send(soldier.id, { kind = "fight", x = game.enemy_home.x, y = game.enemy_home.y })
  end
end
