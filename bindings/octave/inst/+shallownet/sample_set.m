% Samples as the engine learns from them, apart from their weights. X and T are matrices. A sample is
% unknown if a NaN reaches its outputs, and a target is absent if it is NaN or its sample unknown.
function data = sample_set(p, engine, X, T, shape, Pi, Ai)
  if any(strcmp(engine, {'chain', 'competition'}))
    [data.inputs, Pf] = shallownet.feed(p, X, shape, Pi);
    unknown = any(isnan(data.inputs), 1);
  else
    [data, Pf] = shallownet.series(p, X, shape, Pi, Ai);
    unknown = false(1, columns(X));
    if any(isnan([data.inputs(:); data.history(:)]))
      unknown = any(isnan(__shallownet__('simulate_graph', setfield(data, 'wiring', shallownet.wiring(p))).outputs), 1);
      data.history(isnan(data.history)) = 0;
    end
  end
  data.inputs(isnan(data.inputs)) = 0;
  data.targets = shallownet.apply(p.outputs(p.outputConnect), T);
  data.absent = isnan(data.targets) | unknown;
  data.targets(data.absent) = 0;
  data.Pf = Pf;
  data.unknown = unknown;
end
