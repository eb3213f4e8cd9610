% h = plotresponse(T, Y)
% h = plotresponse(T1, name1, T2, name2, ..., Y)
%
% Plots the first row of a sequence's outputs and targets by time, and the errors beneath.
function varargout = plotresponse(varargin)
  if nargin > 3 && strcmpi(varargin(end - 1), 'outputIndex')
    [row, varargin] = deal(varargin{end}, varargin(1:end - 2));
  else
    row = 1;
  end
  table = shallownet.groups(varargin(1:end - 1), 1);
  lines = cellfun(@shallownet.sequence, [varargin(end); table(:, 1)], 'UniformOutput', false);
  lines = cell2mat(cellfun(@(each) each(row, :), lines, 'UniformOutput', false));
  [Y, T] = deal(lines(1, :), lines(2:end, :));
  varargout(1:nargout) = {shallownet.canvas()};
  subplot(3, 1, [1 2]);
  plot(1:numel(Y), Y, 'k-', 1:numel(Y), T', '.');
  xlim([0, numel(Y) + 1]);
  legend([{'Outputs'}; strtrim(strcat(table(:, 2), {' Targets'}))]);
  ylabel('Output and target');
  title('Response');
  subplot(3, 1, 3);
  plot(1:numel(Y), (T - Y)', '.-');
  xlim([0, numel(Y) + 1]);
  xlabel('Time');
  ylabel('Error');
end
