% setdemorandstream(seed) seeds the random numbers, as rng does.
function setdemorandstream(seed)
  rng(seed);
end
