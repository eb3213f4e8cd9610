% Calls action with each port and its own rows of X, whose number is in its field height.
function X = by_port(action, ports, height, X)
  if ~isempty(ports)
    X = vertcat(cellfun(action, ports(:), mat2cell(X, shallownet.each(ports, height)), 'UniformOutput', false){:});
  end
end
