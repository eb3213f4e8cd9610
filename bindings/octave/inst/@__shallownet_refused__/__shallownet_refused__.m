% What load gives in place of something that this package cannot provide. It warns at once, its fields
% can be read, and any other use is an error that gives the reason.
function refused = __shallownet_refused__(fields, reason)
  warning('shallownet:lacking', "%s\n", reason);
  refused = class(struct('fields', fields, 'reason', reason), '__shallownet_refused__');
end
