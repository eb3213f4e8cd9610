% k = pickic()
%
% Asks whether to start from random (1) or preset (2) weights. With nobody to ask, it is 2.
function k = pickic(varargin)
  k = 2;
  % A script run by `octave file` has its file's name as the program's.
  at_prompt = strncmp(program_name(), 'octave', 6) && ~any(strncmp(argv(), '--eval', 6));
  if at_prompt && (isguirunning() || isunix() && system('test -t 0') == 0)
    k = menu('Starting weights', 'Random', 'Preset');
  end
end
