-- budget fault: resume cannot catch it
return function(info)
  while true do
    coroutine.resume(coroutine.create(function() while true do end end))
  end
end
