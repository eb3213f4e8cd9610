% A sample set's inputs, and its last column as targets: a row for each class, if it has classes.
function [X, T] = samples(name, has_classes = false)
  X = dlmread(fullfile(fileparts(fileparts(mfilename('fullpath'))), 'samples', [name '.csv']), ',', 1, 0)';
  [X, T] = deal(X(1:end - 1, :), X(end, :));
  if has_classes
    T = full(ind2vec(T));
  end
end
