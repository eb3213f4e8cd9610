% net = initnw(net, i)
%
% Spreads the active regions of layer i's neurons over its inputs (Nguyen and Widrow 1990).
function net = initnw(net, i)
  net = shallownet.initialise_by('initnw', net, i);
end
