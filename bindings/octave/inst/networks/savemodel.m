% savemodel(net, file, inputNames, targetNames)
%
% Writes a network as a shallownet model, with which the shallownet command can predict, and which
% it can export. The names are those of a table's columns, by default x1, x2, ... and y1, y2, ....
% If a NARX network's input names end with its target names, the model takes a measured target where
% the table has one, and feeds back its own prediction where it has none.
function savemodel(net, file, inputNames = {}, targetNames = {})
  request = shallownet.model(shallownet.unwrap(net), inputNames, targetNames);
  request.file = tilde_expand(file);
  __shallownet__('save', request);
end
