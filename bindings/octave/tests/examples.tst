% The sample sets.

%!warning <simplefit_dataset gives made-up numbers> simplefit_dataset();
%!error <lacks the data of thyroid_dataset; get them from the UCI> thyroid_dataset();

%!test # each has its shape, can be learnt, and leaves the random numbers alone
%! warning('off', 'shallownet:stand-in', 'local');
%! for each = {'simplefit', 1, 1, 94; 'house', 13, 1, 506; 'bodyfat', 13, 1, 252; 'abalone', 8, 1, 4177; 'glass', 9, 2, 214
%!             'simpleclass', 2, 4, 1000; 'iris', 4, 3, 150; 'wine', 13, 3, 178; 'cancer', 9, 2, 699; 'crab', 6, 2, 200}'
%!   rng(1);
%!   state = rand('state');
%!   [X, T] = feval([each{1} '_dataset']);
%!   assert({rows(X), rows(T), columns(T), rand('state')}, [each(2:4)', {state}]);
%!   [~, tr] = train(fitnet(5), X, T);
%!   assert(tr.best_perf < mean(var(T, 0, 2)) / 2, each{1});
%! end

%!test # the real ones have their published figures
%! [X, T] = iris_dataset();
%! assert(X * T' / 50, [5.006 5.936 6.588; 3.428 2.770 2.974; 1.462 4.260 5.552; 0.246 1.326 2.026], 1e-12);
%! classes = @(name) sum(nthargout(2, [name '_dataset']), 2)';
%! assert([classes('wine'), classes('cancer'), classes('glass'), classes('crab')], [59 71 48, 458 241, 163 51, 100 100]);
%! assert([mean(nthargout(2, @abalone_dataset)), mean(nthargout(2, @house_dataset))], [9.934 22.533], 5e-4);
%! assert(solar_dataset()([1 2]), {58, 62.6});

%!test # the magnet settles where the current holds its weight
%! warning('off', 'shallownet:stand-in', 'local');
%! [X, T] = maglev_dataset();
%! assert(columns(T), 4001);
%! assert(mean(5 * cell2mat(X) .^ 2 ./ cell2mat(T)), 9.8, 0.5);

%!warning <lacks the data of ph_dataset>
%! warning('off', 'Octave:data-file-in-path', 'local');
%! assert(size(load('wine_dataset.mat').wineTargets), [3 178]);
%! try, load('ph_dataset.mat'); end

%!test # they load as files too
%! warning('off', 'shallownet:stand-in', 'local');
%! warning('off', 'Octave:data-file-in-path', 'local');
%! load simplefit_dataset
%! load simplenar_dataset
%! assert({simplefitInputs, simplefitTargets, simplenarTargets}, [nthargout(1:2, @simplefit_dataset), {simplenar_dataset()}]);

%!test
%! letters = prprob();
%! assert({rows(unique(letters', 'rows')), reshape(letters(:, 12), 5, 7)'}, {26, [ones(6, 1), zeros(6, 4); ones(1, 5)]});
