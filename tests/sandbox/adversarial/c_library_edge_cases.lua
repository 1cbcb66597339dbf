-- same hash in every run and on every platform: no result depends on the C library
return function()
  print(math.frexp(math.huge))
  print(math.frexp(0 / 0))
  print(("%q %a %A"):format(5e-324, 0.1, 1e-310), tonumber("0x1.00000000000008000000001p0"))
  print(("i\200"):upper():byte(1, 2))
end
