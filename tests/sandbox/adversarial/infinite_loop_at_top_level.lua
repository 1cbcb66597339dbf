-- load error: the top level exceeds its budget
while true do end
return function(info) end
