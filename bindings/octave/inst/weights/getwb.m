% wb = getwb(net)
%
% All weights and biases as a column: for each layer its biases, input weights and layer weights.
function wb = getwb(net)
  p = shallownet.unwrap(net);
  wb = formwb(net, p.b, p.IW, p.LW);
end
