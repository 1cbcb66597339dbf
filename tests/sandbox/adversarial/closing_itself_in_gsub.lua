-- error at line 4: cannot close the running coroutine
return function(info)
  coroutine.wrap(function()
    string.gsub("ab", "b", function() coroutine.close() end)
  end)()
end
