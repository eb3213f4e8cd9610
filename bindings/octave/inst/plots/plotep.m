% h = plotep(w, b, e, h)
%
% Marks a weight, a bias and their error on the picture that plotes drew. Given the h of the call
% before, it leaves a trail from there.
function varargout = plotep(w, b, e, old = [])
  targets = [findobj(gcf(), 'tag', 'error surface'); findobj(gcf(), 'tag', 'error contour')];
  if isempty(targets)
    targets = gca();
  end
  old = old(ishghandle(old));
  handles = zeros(size(targets));
  for k = 1:numel(targets)
    place = {'xdata', w(1), 'ydata', b(1), 'zdata', e(1)}(1:4 + 2 * strcmp(get(targets(k), 'tag'), 'error surface'));
    if numel(old) == numel(targets) && strcmp(get(old(k), 'type'), 'line')
      trail = cellfun(@(name, value) [get(old(k), name)(end), value], place(1:2:end), place(2:2:end), 'UniformOutput', false);
      trail = [place(1:2:end); trail];
      set(old(k), trail{:}, 'marker', '.', 'linestyle', '-');
    end
    handles(k) = line(targets(k), place{:}, 'marker', 'o', 'color', 'r', 'markerfacecolor', 'r', 'linestyle', 'none');
  end
  varargout(1:nargout) = {handles};
end
