% wb = formwb(net, b, IW, LW)
%
% The given biases and weights as one column, in the order of getwb.
function wb = formwb(~, b, IW, LW)
  parts = cellfun('vec', [b(:), IW, LW]', 'UniformOutput', false);
  wb = vertcat(zeros(0, 1), parts{:});
end
