% plottr(record, goal) is as ploterr, with any rates in a panel beneath.
function plottr(record, varargin)
  shallownet.canvas();
  if rows(record) > 1
    subplot(2, 1, 2);
    plot(0:columns(record) - 1, record(2, :));
    xlabel('Epoch');
    ylabel('Learning rate');
    subplot(2, 1, 1);
  end
  ploterr(record, varargin{:});
end
