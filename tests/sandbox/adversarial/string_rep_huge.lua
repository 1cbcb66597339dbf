-- budget or out-of-memory fault, and no forfeit: nothing is retained
return function(info)
  local s = ("x"):rep(1 << 30)
end
