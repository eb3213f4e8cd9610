% The functions that net.performFcn may name.
%
%   crossentropy mae mse msereg msne sae sse
