% Inputs and targets from a formula, in the shape of a sample set that is made up in the toolbox too.
% They are the same at every call, and leave the script's random numbers alone.
function [X, T] = stand_in(name, kind, varargin)
  warning('shallownet:stand-in', '%s gives made-up numbers of the right shape, not the toolbox''s data', name);
  [X, T] = feval(kind, varargin{:});
end

function values = uniform(height, width, stream)
  values = mod(1e4 * sin(reshape(1:height * width, height, width) .^ 1.5 + stream), 1);
end

function values = normal(varargin)
  values = sqrt(2) * erfinv(1.998 * uniform(varargin{:}) - 0.999);
end

function [X, T] = curve()
  X = linspace(0, 10, 94);
  T = 5 + 3 * sin(0.9 * X) + 1.5 * sin(2.1 * X - 1);
end

function [X, T] = corners()
  classes = 1 + floor(4 * uniform(1, 1000, 1));
  [X, T] = deal([0 1 0 1; 0 0 1 1](:, classes) + 0.13 * normal(2, 1000, 2), full(ind2vec(classes)));
end

% y'' = -9.8 + 15 / 3 * i^2 / y - 12 / 3 * y', by steps of 0.01 s, under currents held for random times.
function [X, T] = levitation(count)
  ends = cumsum(5 + floor(200 * uniform(1, count, 3) .^ 2));
  X = 0.5 + 3.5 * uniform(1, count + 1, 4)(1 + lookup(ends, 1:count));
  [T, height, speed] = deal(zeros(1, count), 1, 0);
  for t = 1:count
    T(t) = height;
    speed += 0.01 * (5 * X(t) ^ 2 / height - 4 * speed - 9.8);
    height += 0.01 * speed;
  end
  [X, T] = deal(con2seq(X), con2seq(T));
end

% A system driven by its input, in which memory is the share of its own past.
function [X, T] = driven(count, memory)
  [X, T] = deal(uniform(1, count + 2, 9), zeros(1, count + 2));
  for t = 3:count + 2
    T(t) = memory * tanh(T(t - 1) - 0.4 * T(t - 2)) + 0.6 * X(t - 1) + 0.5 * X(t - 1) * X(t - 2);
  end
  [X, T] = deal(con2seq(X(3:end)), con2seq(T(3:end)));
end

% A self-sustained oscillation.
function [T, unused] = oscillation(count)
  [T, unused] = deal([0.3 0.7], {});
  for t = 3:count
    T(t) = 1.9 * tanh(T(t - 1)) - 1.08 * T(t - 2) / (1 + 0.1 * T(t - 2) ^ 2);
  end
  T = con2seq(0.5 + 0.3 * T);
end
