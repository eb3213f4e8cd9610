% refused.field reads a field, and refused(X) is an error.
function varargout = subsref(refused, index)
  if index(1).type(1) ~= '.'
    shallownet.unwrap(refused);
  end
  varargout = {subsref(refused.fields, index)};
end
