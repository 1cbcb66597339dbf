-- Trains and gives orders at random.
return function(info)
  train(math.random(2) == 1 and "peon" or "soldier")
  for _, peon in ipairs(info.peonslist) do
    if math.random(6) == 1 then send(peon.id, { kind = "any", tag = math.random(2) }) end
  end
end
