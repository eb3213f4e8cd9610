% Octave's missing_function_hook while the package is loaded. It says so if an undefined name is one
% of the toolbox's, and otherwise leaves the answer to Octave.
function text = __shallownet_lacks__(name)
  list = fileread(fullfile(fileparts(mfilename('fullpath')), 'lacking.txt'));
  if any(strcmp(name, ostrsplit(list, " \n", true))) || ~isempty(regexp(name, '^[a-z]+_dataset$', 'once'))
    text = sprintf('shallownet lacks the toolbox''s ''%s''', name);
  else
    text = __unimplemented__(name);
  end
end
