-- Runs away: each unit keeps moving from one corner to another.

---@param info PlayerInfo
return function(info)
  for _, list in ipairs({ info.peonslist, info.soldierslist }) do
    for _, unit in ipairs(list) do
      if unit.doing == "wait" then
        local x, y = 2 + math.random(0, 1) * (game.width - 3), 2 + math.random(0, 1) * (game.height - 3)
        send(unit.id, { kind = "move", x = x, y = y })
      end
    end
  end
end
