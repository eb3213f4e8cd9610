% One layer, fed through the weights W, as the MEX file takes it.
function described = layer(p, i, W)
  if ~strcmp(p.layers{i}.netInputFcn, 'netsum')
    shallownet.lacking('the netInputFcn ''%s''', p.layers{i}.netInputFcn);
  end
  bias = merge(p.biasConnect(i), p.b{i}, zeros(rows(W), 1));
  described = struct('neurons', [W, bias]', 'transfer', p.layers{i}.transferFcn, 'biased', p.biasConnect(i));
end
