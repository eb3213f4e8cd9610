% savemodel(net, file, inputNames, targetNames)
%
% Writes a network as a shallownet model, with which the shallownet command can predict, and which
% it can export. The names are those of a table's columns, by default x1, x2, ... and y1, y2, ....
function savemodel(net, file, inputNames = {}, targetNames = {})
  request = shallownet.model(shallownet.unwrap(net), inputNames, targetNames);
  request.file = tilde_expand(file);
  __shallownet__('save', request);
end
