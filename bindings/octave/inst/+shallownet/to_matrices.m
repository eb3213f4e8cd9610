% The weights and biases of a chain, as version 2 gives them: W1, b1, W2, ....
function matrices = to_matrices(net)
  p = shallownet.unwrap(net);
  matrices = [shallownet.chain(p); p.b'](:)';
end
