% The functions that an input's or output's processFcns may name.
%
%   fixunknowns mapminmax mapstd processpca removeconstantrows removerows
