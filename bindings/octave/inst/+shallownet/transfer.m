% A fact about a layer's transfer function: the range of its 'output', where it is 'active', whether
% it 'steps', or whether the engine's 'fast' kernels have it.
function value = transfer(name, fact)
  persistent known = catalogue();
  try
    value = known.(name).(fact);
  catch
    shallownet.lacking('the transferFcn ''%s''; it has %s', name, strjoin(fieldnames(known)', ', '));
  end
end

function known = catalogue()
  table = {'purelin',  [-Inf Inf], [-Inf Inf]
           'tansig',   [-1 1],     [-2 2]
           'logsig',   [0 1],      [-4 4]
           'poslin',   [0 Inf],    [0 Inf]
           'satlin',   [0 1],      [0 1]
           'satlins',  [-1 1],     [-1 1]
           'radbas',   [0 1],      [-2 2]
           'softmax',  [0 1],      [-Inf Inf]
           'hardlim',  [0 1],      [0 0]
           'hardlims', [-1 1],     [0 0]
           'compet',   [0 1],      [0 0]
           'tribas',   [0 1],      [-1 1]
           'elliotsig', [-1 1],    [-2 2]
           'radbasn',  [0 1],      [-2 2]
           'netinv',   [-Inf Inf], [-Inf Inf]};
  slow = {'tribas', 'elliotsig', 'radbasn', 'netinv'};
  for row = table'
    known.(row{1}) = struct('output', row{2}, 'active', row{3}, 'steps', ~any(row{3}), 'fast', ~any(strcmp(row{1}, slow)));
  end
end
