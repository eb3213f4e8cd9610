% The fields of a radial basis network of the engine's design, and its errors as it gained neurons.
function [p, perf] = radial(name, design, P, T, spread, goal = 0, most = 0)
  [P, T] = deal(shallownet.sequence(P), shallownet.sequence(T));
  if columns(P) ~= columns(T) || isempty(P) || isempty(T)
    error('shallownet:input', 'there are %d input columns but %d target columns; give a column for each sample', ...
          columns(P), columns(T));
  elseif ~(isnumeric(spread) && isscalar(spread) && spread > 0)
    error('shallownet:input', 'the spread must be one number above 0');
  end
  found = __shallownet__('radial', struct('design', design, 'inputs', P, 'targets', T, 'spread', min(double(spread), realmax), ...
                                          'goal', double(goal), 'most', double(most)));
  p = shallownet.chained(name, [columns(found.hidden), rows(T)], {'radbas', 'purelin'}, 'initwb', '');
  [p.layers{1}.netInputFcn, p.inputWeights{1}.weightFcn] = deal('netprod', 'dist');
  p = shallownet.store(shallownet.configure(p, {P}, {[]}), 'chain', [found.hidden(:); found.output(:)]);
  [p.initFcn, perf] = deal('', found.perf);
end
