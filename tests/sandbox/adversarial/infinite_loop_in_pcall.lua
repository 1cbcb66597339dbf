-- budget fault: pcall cannot catch it
return function(info)
  while true do
    pcall(function() while true do end end)
  end
end
