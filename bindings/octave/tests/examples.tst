% The stand-ins for the sample data sets.

%!warning <iris_dataset gives made-up numbers> iris_dataset();

%!test # each has its shape, can be learnt, and leaves the random numbers alone
%! warning('off', 'shallownet:stand-in', 'local');
%! for each = {'simplefit', 1, 1, 94; 'house', 13, 1, 506; 'bodyfat', 13, 1, 252; 'engine', 2, 2, 1199; 'abalone', 8, 1, 4177
%!             'simpleclass', 2, 4, 1000; 'iris', 4, 3, 150; 'wine', 13, 3, 178; 'cancer', 9, 2, 699; 'crab', 6, 2, 200
%!             'chemical', 8, 1, 498; 'cho', 21, 3, 264; 'building', 14, 3, 4208; 'glass', 9, 2, 214; 'thyroid', 21, 3, 7200}'
%!   rng(1);
%!   state = rand('state');
%!   [X, T] = feval([each{1} '_dataset']);
%!   assert({rows(X), rows(T), columns(T), rand('state')}, [each(2:4)', {state}]);
%!   [~, tr] = train(fitnet(5), X, T);
%!   assert(tr.best_tperf < mean(var(T, 0, 2)) / 4, each{1});
%! end

%!test
%! warning('off', 'shallownet:stand-in', 'local');
%! steps = @(name) columns(feval([name '_dataset']));
%! assert(cellfun(steps, {'maglev', 'ph', 'valve', 'exchanger', 'chickenpox', 'solar'}), [4001 2001 1801 4000 498 2899]);

%!warning <wine_dataset gives made-up numbers>
%! warning('off', 'Octave:data-file-in-path', 'local');
%! assert(size(load('wine_dataset.mat').wineTargets), [3 178]);

%!test # they load as files too
%! warning('off', 'shallownet:stand-in', 'local');
%! warning('off', 'Octave:data-file-in-path', 'local');
%! load simplefit_dataset
%! load simplenar_dataset
%! assert({simplefitInputs, simplefitTargets, simplenarTargets}, [nthargout(1:2, @simplefit_dataset), {simplenar_dataset()}]);

%!test
%! letters = prprob();
%! assert({rows(unique(letters', 'rows')), reshape(letters(:, 12), 5, 7)'}, {26, [ones(6, 1), zeros(6, 4); ones(1, 5)]});
