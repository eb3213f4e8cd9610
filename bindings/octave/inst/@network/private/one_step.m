% One step of one sample as the engine takes it, in few statements, since scripts loop over such calls.
% Anything else gives an X of [], and is left to shallownet.feed or series, as is anything unknown.
% X == X holds if X has numbers and no NaN, and takes less time than a call.
function [X, history, Pf] = one_step(form, P, Pi, Ai, passes_on)
  history = Pf = [];
  X = matched(P, form.P);
  if form.lag && X == X
    if isempty(Pi)
      Pi = form.Pi.matrix;
    else
      Pi = matched(Pi, form.Pi);
    end
    X = [Pi, X];
    if isempty(Pi)
      X = [];
    end
  end
  if X == X
    if passes_on
      Pf = X(:, 2:end);
      if iscell(P)
        Pf = mat2cell(Pf, form.Pi.heights, form.Pi.widths);
      end
    end
    if form.is_linear
      [keep, offset, gain, base] = form.front{:};
      X = (X(keep, :) - offset) .* gain + base;
    else
      X = shallownet.apply(form.inputs, X);
    end
    if X == X
      if form.is_static
        return
      elseif form.is_chain
        X = X(:, form.taps)(:);
        return
      end
      states = form.Ai.matrix;
      % Text in place of Pi begins the options, so Ai is none.
      if form.recurs && ~isempty(Ai) && ~(ischar(Pi) && ~isempty(Pi))
        states = matched(Ai, form.Ai);
      end
      if ~form.recurs || states == states
        history = [form.padding{1}, X(:, 1:form.lag); form.padding{2}, states];
        X = X(:, form.lag + 1);
        return
      end
    end
  end
  X = [];
end
