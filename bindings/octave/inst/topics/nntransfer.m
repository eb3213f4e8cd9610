% The functions that a layer's transferFcn may name.
%
%   compet elliotsig hardlim hardlims logsig netinv poslin purelin radbas radbasn satlin satlins
%   softmax tansig tribas
