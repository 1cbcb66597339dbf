-- no fault: units are isolated
return function(info)
  for _, t in ipairs{math, string, table, game, game.rules, _G} do
    assert(t.owner == nil or t.owner == info.id, "another unit's value")
    t.owner = info.id
  end
end
