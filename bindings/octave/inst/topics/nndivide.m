% The functions that net.divideFcn may name.
%
%   divideblock divideind divideint dividerand dividetrain
