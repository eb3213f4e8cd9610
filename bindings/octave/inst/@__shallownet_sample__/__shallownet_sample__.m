% What a sample set's file holds in place of a variable: the name of the set's function, and which of
% its results is meant. See loadobj.
function sample = __shallownet_sample__(name = '', place = 1)
  sample = class(struct('name', name, 'place', place), '__shallownet_sample__');
end
